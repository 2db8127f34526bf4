import type { Pose } from '../body/body';
import type { Voice } from '../face/speech-schema';
import type { Vector } from '../geometry/mesh';
import type { Footing } from '../motion/posture';
import type { Side } from '../motion/rig';
import type { Thing } from './schema';

/** Everything here is plain data that survives JSON. A state is never changed: each tick makes the next. */

export const TICKS_A_SECOND = 30;
export const TICK = 1 / TICKS_A_SECOND;
/** An actor takes up a circle of floor of this radius. */
export const BODY_RADIUS = 0.22;

/** Where the walker is when the foot is under it. The rig adds the foot's own distance from the middle. */
export interface Print extends Footing {
  /** From 0 for a step on the spot to 1 for a stride. */
  striding: number;
}

/** It stands on `to`, or is on its way there from `from`. */
export interface Foot {
  from: Print;
  to: Print;
  /** From 0 to 1: how far its heel rises as it leaves, and its toes as it lands. */
  push: number;
  strike: number;
}

export interface Gait {
  /** The share of a cycle since the left heel struck. */
  phase: number;
  /** From 0 when standing to 1 when stepping. */
  stepping: number;
  /** Left, then right. */
  feet: [Foot, Foot];
}

export interface Hand {
  /** The palm, or the head of a racket, in the actor's own frame: to its left, above the floor, ahead. */
  at: Vector;
  /** From 0, where the arm hangs and swings, to 1, where it is at `at`. */
  reach: number;
  /** From the palm to `at`. */
  tool: number;
  holds?: string;
  /** Half the width of what it holds, by which the palm stands aside. */
  girth?: number;
}

/** To the left of the heading, and above the horizon. */
export interface Bearing {
  yaw: number;
  pitch: number;
}

/** With the seconds that each takes. */
export const gestureSeconds = { wave: 3, point: 3, nod: 1.2, shake: 1.4, bow: 2, shrug: 1.6, cheer: 2.2 };
export type StageGesture = keyof typeof gestureSeconds;

export interface ActorState extends Footing {
  id: string;
  name: string;
  character: string;
  stature: number;
  /** Over the floor, as x and z. */
  velocity: [number, number];
  /** In radians a second, to the left. */
  turning: number;
  /** It follows from the way walked, so a client may work it out with `stepGait` in place of being sent it. */
  gait: Gait;
  gaze: Bearing & { fieldOfView: number };
  /** It trails the gaze. */
  head: Bearing;
  hands: Record<Side, Hand>;
  gesture?: { name: StageGesture; start: number };
  speech?: { text: string; start: number; duration: number };
  /** A participant's whole pose, as if it stood at the origin. It is drawn in place of the gait, the gaze and the hands. */
  tracked?: Pose;
}

export interface ThingState extends Omit<Thing, 'sound' | 'media'> {
  velocity: Vector;
  /** The one actor that has it. */
  holder?: string;
}

export interface SoundEvent {
  /** The thing or the actor that made it. */
  source: string;
  /** One of `toneKinds`, or `speech`, `step`, `bounce` or `stroke`. */
  kind: string;
  position: Vector;
  start: number;
  duration: number;
  /** In decibels, at one metre. */
  level: number;
  text?: string;
  voice?: Voice;
}

export interface WorldState {
  time: number;
  actors: ActorState[];
  things: ThingState[];
  /** Those that began in this tick. */
  sounds: SoundEvent[];
}

/** What an actor means to do in one tick. An empty one stands still. Points are in the scene's frame. */
export interface Intention {
  /** In metres a second, as x and z. Without `face` it turns that way and walks forwards; with it, it may sidestep. */
  walk?: readonly [number, number];
  /** The heading to turn to. */
  face?: number;
  /** Puts it there at once, as a tracker does, unless something is in the way. */
  place?: Footing;
  look?: Readonly<Vector>;
  /** Narrower than its own, to see more finely. */
  fieldOfView?: number;
  reach?: Partial<Record<Side, Readonly<Vector>>>;
  /** The id of a thing to take, if the hand is at it and nobody has it; or null, to let go. */
  hold?: Partial<Record<Side, string | null>>;
  /** The velocity to give a ball that meets its racket. */
  strike?: Readonly<Vector>;
  /** These two start something that then runs to its end. */
  gesture?: StageGesture;
  say?: string;
}

export const isPortable = ({ role }: Pick<Thing, 'role'>): boolean =>
  role === 'item' || role === 'ball' || role === 'racket';
export const isBarrier = ({ role }: { role: string }): boolean => role === 'obstacle' || role === 'surface';

/** A point of an actor's own frame, in the scene's. */
export function fromActor({ x, z, heading }: Footing, [left, up, ahead]: Readonly<Vector>): Vector {
  const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
  return [x + left * cosine + ahead * sine, up, z - left * sine + ahead * cosine];
}

export function toActor({ x, z, heading }: Footing, point: Readonly<Vector>): Vector {
  const [sine, cosine, east, south] = [Math.sin(heading), Math.cos(heading), point[0] - x, point[2] - z];
  return [east * cosine - south * sine, point[1], east * sine + south * cosine];
}

export const eyeOf = ({ x, z, stature }: Pick<ActorState, 'x' | 'z' | 'stature'>): Vector => [
  x,
  0.935 * stature,
  z,
];

export const distanceBetween = (a: Readonly<Vector>, b: Readonly<Vector>): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
