import type { WindowNews } from '../src-core/haptics/channel';
import { HAPTIC_CHANNEL } from '../src-core/host/bridge';
import { decodeFrame, encodeFrame } from '../src-core/host/frames';
import type { Port } from '../src-core/platform';

/** What a closed channel says last. To a simulation, which finds no report in it, it says that the stylus has gone. */
const CLOSED: WindowNews = { type: 'status', status: { held: false, forceOn: false } };

/** On the desktop a port travels up from a worker to the page, and from there through the preload to the host. */
export function handOn(port: MessagePort): void {
  self.postMessage(HAPTIC_CHANNEL, { transfer: [port] });
}

function desktopChannel(): Port {
  const { port1, port2 } = new MessageChannel();
  handOn(port2);
  return {
    post: (message) => port1.postMessage(message),
    listen: (receive) => void (port1.onmessage = ({ data }) => receive(data)),
  };
}

function socketChannel(url: string): Port {
  const socket = new WebSocket(url);
  const waiting: unknown[] = [];
  const post = (message: unknown): void => {
    if (socket.readyState === WebSocket.CONNECTING) waiting.push(message);
    else if (socket.readyState === WebSocket.OPEN) socket.send(encodeFrame(message));
  };
  socket.onopen = () => waiting.splice(0).forEach(post);
  return {
    post,
    listen(receive) {
      socket.onmessage = ({ data }) => receive(decodeFrame(data));
      socket.onclose = () => receive(CLOSED);
    },
  };
}

/** For the window and for its workers alike. Once it is open, nothing on it passes through the window's thread. */
export function openHapticChannel(studioUrl: string): Port {
  return studioUrl.startsWith('http')
    ? socketChannel(studioUrl.replace(/^http/, 'ws') + HAPTIC_CHANNEL)
    : desktopChannel();
}
