import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { WORKING_CENTRE } from '../links/inverse3';
import { Handle } from './handle';

const ID = '1A2B';

export interface EmulatedService {
  url: string;
  handle: Handle;
  /** The wireless grip, in the service's own frame. */
  grip: { orientation: Record<'x' | 'y' | 'z' | 'w', number>; buttons: Record<'a' | 'b' | 'c', boolean> };
  close(): Promise<void>;
}

/** Haply's local service with one device, on a free port of the loopback. */
export async function emulateInverseService(handle = new Handle()): Promise<EmulatedService> {
  const grip = { orientation: { x: 0, y: 0, z: 0, w: 1 }, buttons: { a: false, b: false, c: false } };
  const state = (): string => {
    const { x, y, z } = handle.position;
    const position = { x, y: WORKING_CENTRE.y - z, z: WORKING_CENTRE.z + y };
    return JSON.stringify({
      inverse3: [
        { device_id: ID, state: { cursor_position: position, cursor_velocity: { x: 0, y: 0, z: 0 } } },
      ],
      verse_grip: [],
      wireless_verse_grip: [{ state: grip }],
    });
  };
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    socket.send(state());
    socket.on('message', (data) => {
      const [device] = JSON.parse(String(data)).inverse3;
      const force = device.device_id === ID && device.commands.set_cursor_force?.values;
      if (force) handle.command(force.x, force.z, 0 - force.y);
      socket.send(state());
    });
  });
  await once(server, 'listening');
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    handle,
    grip,
    async close() {
      for (const socket of server.clients) socket.terminate();
      await new Promise((closed) => server.close(closed));
    },
  };
}
