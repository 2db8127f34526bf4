import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import { matchMaker } from '@colyseus/core';
import { parseJson } from '../../src-core/formats/json';
import { InputError } from '../../src-core/input-error';
import { recent } from '../../src-core/recent';
import { Allowance, type Rate } from '../../src-core/room/allowance';
import { MOST_CHARACTER_BYTES, tooLarge } from '../../src-core/room/character-check';
import type { Meeting } from '../../src-core/room/meeting';
import { arrivalSchema } from '../../src-core/room/protocol';
import { validated } from '../../src-core/validated';
import { pageFiles } from '../host/page-files';
import { respondWith, staticFile, type StaticResponse } from '../host/static-files';
import { bodyOf, json, refusal } from '../web/guest-server';
import { keptFiles } from '../web/kept-files';
import type { Cast } from './cast';
import { seconds } from './transport';

export const UNINVITED = {
  status: 403,
  headers: {},
  body: 'This invitation is wrong, or its room has closed.',
};

const PAGE = 'room.html';
/** The second makes a GLB of a guest's character, in their own browser. */
const ENTRIES = [PAGE, 'workers/formats.ts', 'workers/microphone.ts', 'workers/speech.ts'];
const MOST_ARRIVAL_BYTES = 4096;
/** Arrivals from one address, and characters from one guest. */
const RATES: Record<string, Rate> = { join: [2, 100], character: [0.1, 4] };
const MOST_COUNTED = 4096;

/** A room is listed by its token's hash, so that the token is kept nowhere. */
export const roomIdOf = (token: string): string => createHash('sha256').update(token).digest('base64url');

export interface Hosted {
  root: string;
  roomId: string;
  meeting: Meeting;
  cast: Cast;
  /** From `guestScene`, as a project file. */
  scene: Uint8Array;
}

/** All that an invitation reaches over HTTP. Colyseus's own routes are not served, so a guest cannot make or list rooms. */
export async function roomRoutes(
  hosted: Hosted,
): Promise<(request: IncomingMessage) => Promise<StaticResponse>> {
  const { root, meeting, cast } = hosted;
  const [files, sendFile] = [await pageFiles(root, ENTRIES), keptFiles(root)];
  const allowances = recent<Allowance>(MOST_COUNTED);

  function tooOften(route: string, who = ''): StaticResponse | undefined {
    const allowance = allowances(`${route} ${who}`, () => new Allowance(RATES[route]));
    if (allowance.spend(seconds())) return undefined;
    return refusal(429, { place: 'The room', reason: 'it has been asked too often; wait a little' });
  }

  async function join(request: IncomingMessage, roomId: string, origin?: string): Promise<StaticResponse> {
    const [place, body] = ['Your arrival', await bodyOf(request, MOST_ARRIVAL_BYTES)];
    if (!body) return refusal(413, { place, reason: `it is longer than ${MOST_ARRIVAL_BYTES} bytes` });
    const arrival = validated(arrivalSchema, parseJson(body.toString(), place), place);
    const seat = await matchMaker.joinById(roomId, arrival).catch(() => undefined);
    return seat ? json({ seat, origin }) : refusal(503, { place: 'The room', reason: 'it has no seat free' });
  }

  async function dress(request: IncomingMessage): Promise<StaticResponse> {
    const id = meeting.idOf(String(request.headers['x-guest-key']));
    if (!id) return refusal(401, { place: 'Your character', reason: 'join the room first' });
    const refused = tooOften('character', id);
    if (refused) return refused;
    const glb = await bodyOf(request, MOST_CHARACTER_BYTES);
    if (!glb) return refusal(413, tooLarge('Your character'));
    if (meeting.has(id)) meeting.dress(id, cast.bring(id, glb));
    return json({});
  }

  async function read(request: IncomingMessage, path: string): Promise<StaticResponse> {
    if (path === '/') return staticFile(root, `/${PAGE}`);
    if (files.has(path) || path.startsWith('/assets/')) return sendFile(request, path);
    const [, character] = /^\/characters\/([^/]+)\.glb$/.exec(path) ?? [];
    const held = character
      ? await cast.glbOf(unescape(character))
      : path === '/scene.galatea'
        ? hosted.scene
        : undefined;
    return respondWith(path, held as Uint8Array<ArrayBuffer> | undefined);
  }

  async function answer(request: IncomingMessage): Promise<StaticResponse> {
    const [, token, path = ''] = /^\/([\w-]{8,128})(\/[^?]*)?(?:\?|$)/.exec(request.url ?? '') ?? [];
    const roomId = roomIdOf(token ?? '');
    // Another process that shares our Redis may have it.
    const origin: string | undefined =
      token && roomId !== hosted.roomId
        ? (await matchMaker.getRoomById(roomId))?.metadata?.origin
        : undefined;
    if (roomId !== hosted.roomId && !origin) return UNINVITED;
    const posted = request.method === 'POST' ? path : undefined;
    if (posted === '/join')
      return tooOften('join', request.socket.remoteAddress) ?? join(request, roomId, origin);
    if (origin || !path)
      return { status: 307, headers: { Location: `${origin ?? ''}/${token}${path || '/'}` }, body: '' };
    if (posted === '/character') return dress(request);
    return request.method === 'GET'
      ? read(request, path)
      : { status: 405, headers: { Allow: 'GET' }, body: '' };
  }

  return (request) =>
    answer(request).catch((error: unknown) => {
      if (error instanceof InputError) return refusal(400, error);
      throw error;
    });
}
