import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import type { PhoneSetup } from '../../src-core/augmented/settings';
import { InputError } from '../../src-core/input-error';
import { pathAfter } from './secret-path';
import { respondWith, staticFile, type StaticResponse } from './static-files';

/** RFC 1918's ranges, those of homes and offices first. */
const PRIVATE_RANGES = [/^192\.168\./, /^10\./, /^172\.(1[6-9]|2\d|3[01])\./];
const PAGE_ENTRIES = ['phone.html', 'workers/tracking.ts'];
const DAY_MS = 86_400_000;

/** Where a link may listen: at this computer's addresses on private networks, or at `GALATEA_PHONE_ADDRESS` alone. */
export function phoneAddresses(interfaces = networkInterfaces): string[] {
  if (process.env.GALATEA_PHONE_ADDRESS) return [process.env.GALATEA_PHONE_ADDRESS];
  const all = Object.values(interfaces()).flatMap((each = []) => each.map(({ address }) => address));
  return PRIVATE_RANGES.flatMap((range) => all.filter((address) => range.test(address)));
}

/** An entry of the manifest that Vite writes. Imports are other entries' keys. */
interface Chunk {
  file: string;
  imports?: string[];
  dynamicImports?: string[];
  css?: string[];
  assets?: string[];
}

/** The paths of all that the phone's page loads, and of nothing else in the studio. */
async function pageFiles(root: string): Promise<Set<string>> {
  const manifest: Record<string, Chunk> = JSON.parse(
    await readFile(join(root, 'renderer/manifest.json'), 'utf8'),
  );
  const [keys, files] = [new Set(PAGE_ENTRIES), new Set<string>()];
  for (const key of keys) {
    const { file, imports = [], dynamicImports = [], css = [], assets = [] } = manifest[key];
    for (const each of [...imports, ...dynamicImports]) keys.add(each);
    for (const each of [file, ...css, ...assets]) files.add(`/${each}`);
  }
  return files;
}

/** A browser gives the camera only to HTTPS. The key is made for one link, and never stored. */
async function certify(address: string): Promise<{ key: string; cert: string }> {
  const { generate } = await import('selfsigned');
  const made = await generate([{ name: 'commonName', value: 'Galatea studio' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // A phone's clock may be behind.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + 30 * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: address }] },
    ],
  });
  return { key: made.private, cert: made.cert };
}

/** Serves one page and one character to whoever has its token. It only answers reads, and has no way to the host. */
export class PhoneLink {
  private server?: Server;
  private shown = new Map<string, StaticResponse['body']>();

  /** @param root The `out` folder. */
  constructor(private readonly root: string) {}

  show(glb: Uint8Array, setup: PhoneSetup): void {
    this.shown.set('/character.glb', glb.slice()).set('/setup.json', JSON.stringify(setup));
  }

  /** Gives the link, whose token is new. */
  async start(address: string): Promise<string> {
    if (!phoneAddresses().includes(address))
      throw new InputError(address, 'it is not this computer’s address on a local network');
    this.closeServer();
    const [files, prefix] = [await pageFiles(this.root), `/${randomBytes(16).toString('hex')}`];

    const answer = async ({ method, url = '' }: IncomingMessage): Promise<StaticResponse> => {
      const path = method === 'GET' ? pathAfter(prefix, url) : undefined;
      if (!path) return { status: 403, headers: {}, body: 'Scan the code that the studio shows.' };
      if (path === '/') return staticFile(this.root, '/phone.html');
      return files.has(path) ? staticFile(this.root, path) : respondWith(path, this.shown.get(path));
    };
    const server = createServer(await certify(address), async (request, response) => {
      const { status, headers, body } = await answer(request);
      response.writeHead(status, headers).end(body);
    });
    await once(server.listen(0, address), 'listening').catch((error: Error) => {
      throw new InputError(address, `the link could not be opened: ${error.message}`);
    });
    this.server = server;
    return `https://${address}:${(server.address() as AddressInfo).port}${prefix}/`;
  }

  stop(): void {
    this.shown.clear();
    this.closeServer();
  }

  /** Does not wait: a browser may sit on a connection that it has opened and never used. */
  private closeServer(): void {
    this.server?.close().closeAllConnections();
    this.server = undefined;
  }
}
