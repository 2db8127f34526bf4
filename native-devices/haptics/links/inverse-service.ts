import { on, once } from 'node:events';
import { Quaternion } from 'three';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { deviceLimits, type Hand } from '../../../src-core/haptics/device';
import { deviceError, type FoundDevice } from '../../driver';
import type { HapticLink } from '../link';
import { WORKING_CENTRE } from './inverse3';

const serviceUrl = (): string => process.env.GALATEA_INVERSE_SERVICE ?? 'ws://localhost:10001';
const SILENCE_MS = 1000;

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const grips = z
  .array(
    z.object({
      state: z.object({
        orientation: point.extend({ w: z.number() }).optional(),
        button: z.coerce.boolean().optional(),
        buttons: z.record(z.string(), z.coerce.boolean()).optional(),
      }),
    }),
  )
  .catch([]);
const stateSchema = z.object({
  inverse3: z
    .array(
      z.object({ device_id: z.string(), state: z.object({ cursor_position: point }).partial().optional() }),
    )
    .catch([]),
  wireless_verse_grip: grips,
  verse_grip: grips,
});
type ServiceState = z.infer<typeof stateSchema>;

/** The service sends one state when we connect, and then one for each message. */
function connect(): { socket: WebSocket; next(): Promise<ServiceState> } {
  const socket = new WebSocket(serviceUrl());
  const messages = on(socket, 'message', { close: ['close'] } as object);
  socket.on('error', () => {});
  return {
    socket,
    async next() {
      const timer = setTimeout(() => socket.terminate(), SILENCE_MS);
      const { done, value } = await messages.next().catch(() => ({ done: true, value: [] }));
      clearTimeout(timer);
      if (done) throw deviceError('ETIMEDOUT', `Haply’s Inverse Service does not answer at ${serviceUrl()}`);
      return stateSchema.parse(JSON.parse(String(value[0])));
    },
  };
}

/** A service that is not running simply has no devices. */
export async function findInverseDevices(): Promise<FoundDevice[]> {
  const { socket, next } = connect();
  const state = await next().catch(() => undefined);
  socket.terminate();
  return (state?.inverse3 ?? []).map(({ device_id: id }) => ({ address: id, name: `Haply Inverse3 ${id}` }));
}

function readHand(state: ServiceState, id: string, hand: Hand): void {
  const position = state.inverse3.find((each) => each.device_id === id)?.state?.cursor_position;
  if (!position) throw deviceError('ENOENT', `The Inverse Service no longer has the device ${id}`);
  hand.position.set(position.x, position.z - WORKING_CENTRE.z, WORKING_CENTRE.y - position.y);
  const grip = (state.wireless_verse_grip[0] ?? state.verse_grip[0])?.state;
  const turn = grip?.orientation ?? new Quaternion();
  hand.orientation.set(turn.x, turn.z, -turn.y, turn.w).normalize();
  const { a = grip?.button, b, c } = grip?.buttons ?? {};
  hand.buttons = (a ? 1 : 0) | (b ? 2 : 0) | (c ? 4 : 0);
}

export async function openInverseService(id: string): Promise<HapticLink> {
  const { socket, next } = connect();
  const send = (x: number, y: number, z: number): void =>
    socket.send(
      JSON.stringify({
        inverse3: [{ device_id: id, commands: { set_cursor_force: { values: { x, y, z } } } }],
      }),
    );
  if (!(await next()).inverse3.some((each) => each.device_id === id)) {
    socket.terminate();
    throw deviceError('ENOENT', `The Inverse Service has no device ${id}`);
  }

  return {
    device: { name: `Haply Inverse3 ${id}`, limits: deviceLimits.inverse3 },
    async run(servo, pacer) {
      const { hand, effort } = servo;
      while (!servo.stopping) {
        pacer.wait();
        send(effort.force.x, 0 - effort.force.z, effort.force.y);
        readHand(await next(), id, hand);
        pacer.stamp(hand);
        servo.tick();
      }
    },
    async close() {
      if (socket.readyState !== WebSocket.OPEN) return;
      send(0, 0, 0);
      socket.close();
      await once(socket, 'close', { signal: AbortSignal.timeout(SILENCE_MS) });
    },
  };
}
