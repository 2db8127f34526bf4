import { z } from 'zod';
import { bytesSchema } from '../document/schema';
import { nameSchema, steeringSchema, type ActorKind } from './protocol';

/** What a studio's window may ask of its host about rooms. The host holds the connection, which the window's policy forbids. */
export const roomRequests = {
  /** A project file of a `roomScene`; at one of `phoneAddresses`, or with null on loopback. Gives the invitation. */
  hostRoom: z.tuple([bytesSchema, z.string().max(64).nullable()]),
  closeRoom: z.tuple([]),
  /** With an invitation, a name and a character’s GLB. Gives the address of this guest's own page. */
  joinRoom: z.tuple([z.string().max(1000), nameSchema, bytesSchema]),
  leaveRoom: z.tuple([]),
  /** Opens that page in the system's browser, which a desktop window cannot do itself. */
  openRoomPage: z.tuple([]),
  wearInRoom: z.tuple([bytesSchema]),
  steerInRoom: z.tuple([steeringSchema]),
  /** Takes the nearest thing, or lets go. */
  graspInRoom: z.tuple([z.union([z.boolean(), z.literal('toggle')])]),
  roomStatus: z.tuple([]),
};

export interface RoomStatus {
  /** Why the hosted room, or the place in one, has been lost. */
  hostingEnded?: string;
  visitEnded?: string;
  people: { id: string; name: string; kind: ActorKind; away: boolean }[];
}

interface Answers {
  hostRoom: string;
  joinRoom: string;
  roomStatus: RoomStatus;
}

export type RoomFunctions = {
  [Name in keyof typeof roomRequests]: (
    ...request: z.infer<(typeof roomRequests)[Name]>
  ) => Promise<Name extends keyof Answers ? Answers[Name] : void>;
};
