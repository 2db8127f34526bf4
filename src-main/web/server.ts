import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { hapticHub } from '../../native-devices/haptics/hub';
import { HAPTIC_CHANNEL } from '../../src-core/host/bridge';
import { decodeFrame, encodeFrame } from '../../src-core/host/frames';
import type { Port } from '../../src-core/platform';
import { attachWindow, type HostOptions } from '../host/host';
import { pathAfter } from '../host/secret-path';
import { isLoopbackName, listen } from './listening';
import { sendFile } from './send-file';

export interface ServerOptions {
  /** The `out` folder. */
  root: string;
  port: number;
  /** Without one, only the studio's own files are served. */
  host?: HostOptions;
}

export interface StudioServer {
  /** Holds this launch's token. */
  url: string;
  close(): Promise<void>;
}

const MOST_MESSAGE_BYTES = 2 ** 30;

function socketPort(socket: WebSocket): Port {
  return {
    post: (message) => socket.send(encodeFrame(message)),
    listen(receive) {
      socket.on('message', (data: Buffer, binary) => {
        try {
          receive(decodeFrame(binary ? data : data.toString()));
        } catch {
          socket.close(1007, 'That is not a message');
        }
      });
    },
  };
}

/** Serves the studio on loopback, under a path that only the launcher knows. */
export async function startServer(options: ServerOptions): Promise<StudioServer> {
  const prefix = `/${randomBytes(16).toString('hex')}`;

  /** The path within the studio, or nothing for a request that may come from another site. */
  function admit({ headers, url = '' }: IncomingMessage): string | undefined {
    // The name is what a rebinding attack cannot fake.
    if (!isLoopbackName(headers.host ?? '')) return undefined;
    if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return undefined;
    return pathAfter(prefix, url);
  }

  const server = createServer(async (request, response) => {
    const path = admit(request);
    if (path === undefined) {
      response.writeHead(403).end('Open the full address that "galatea serve" printed.');
    } else if (path === '') {
      response.writeHead(302, { Location: `${prefix}/` }).end();
    } else {
      await sendFile(options.root, path, response);
    }
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MOST_MESSAGE_BYTES });
  server.on('upgrade', (request, stream, head) => {
    const { host } = options;
    stream.on('error', () => stream.destroy());
    const path = admit(request);
    const haptic = path === `/${HAPTIC_CHANNEL}`;
    if (!host || (path !== '/host' && !haptic)) return void stream.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      if (haptic) return void socket.on('close', hapticHub.attach(socketPort(socket)));
      const window = attachWindow(socketPort(socket), host);
      socket.on('close', () => window.detach().catch(console.error));
    });
  });

  const port = await listen(server, options.port, '127.0.0.1');

  return {
    url: `http://127.0.0.1:${port}${prefix}/`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
