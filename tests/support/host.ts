import { once } from 'node:events';
import { WebSocket } from 'ws';
import { decodeFrame, encodeFrame } from '../../src-core/host/frames';
import { connect } from '../../src-core/rpc';

/** Connects to a studio server's host as its page would. */
export async function connectAsPage(url: string, options = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}host`, options);
  await once(socket, 'open');
  const host = connect({
    post: (message) => socket.send(encodeFrame(message)),
    listen: (receive) =>
      socket.on('message', (data, binary) => receive(decodeFrame(binary ? data : String(data)))),
  });
  return { host, socket };
}
