import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface LocalServer {
  path: string;
  clients: Set<Socket>;
  close(): Promise<void>;
}

/** A socket in a private temporary folder, since a socket's path must be short; on Windows, a pipe. */
export async function serveLocally(onClient: (client: Socket) => void): Promise<LocalServer> {
  const folder = await mkdtemp(join(tmpdir(), 'galatea-'));
  const path =
    process.platform === 'win32'
      ? `\\\\.\\pipe\\galatea-${randomBytes(8).toString('hex')}`
      : join(folder, 'socket');
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client.on('error', () => {}).on('close', () => clients.delete(client)));
    onClient(client);
  });
  await once(server.listen(path), 'listening');
  return {
    path,
    clients,
    async close() {
      server.close();
      for (const client of clients) client.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
