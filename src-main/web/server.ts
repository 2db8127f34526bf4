import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../../src-core/input-error';
import { staticFile } from '../host/static-files';

export interface ServerOptions {
  /** The `out` folder. */
  root: string;
  port: number;
}

export interface StudioServer {
  /** Holds this launch's token. */
  url: string;
  close(): Promise<void>;
}

/** Serves the studio on loopback, under a path that only the launcher knows. */
export async function startServer(options: ServerOptions): Promise<StudioServer> {
  const prefix = Buffer.from(`/${randomBytes(16).toString('hex')}`);

  /** The path within the studio, or nothing for a request that may come from another site. */
  function admit({ headers, url = '' }: IncomingMessage): string | undefined {
    // The port may differ behind a tunnel; the name is what a rebinding attack cannot fake.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '')) return undefined;
    if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return undefined;
    const given = Buffer.from(url).subarray(0, prefix.length);
    if (given.length !== prefix.length || !timingSafeEqual(given, prefix)) return undefined;
    return url.slice(prefix.length).split('?')[0];
  }

  const server = createServer(async (request, response) => {
    const path = admit(request);
    if (path === undefined) {
      response.writeHead(403).end('Open the full address that "galatea serve" printed.');
    } else if (path === '') {
      response.writeHead(302, { Location: `${prefix}/` }).end();
    } else {
      const { status, headers, body } = await staticFile(options.root, path);
      response.writeHead(status, headers).end(body);
    }
  });

  await once(server.listen(options.port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is in use; --port 0 picks a free one' : error.message;
    throw new InputError(`port ${options.port}`, reason);
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}/`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
