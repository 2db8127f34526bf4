import { dirname, resolve } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../../src-core/input-error';
import { openCatalogue, parseCatalogue, sampleCatalogue } from '../../src-core/shop/catalogue';
import { wholeNumber } from '../cli/parsers';
import { readBytes } from '../host/disk';
import { builtRoot, createNodePlatform } from '../platform';
import { findChromium } from '../web/chromium';
import { certificateOf, parseAddress, parseToken, readText } from '../web/flags';
import type { StudioServer } from '../web/server';
import { startShop } from './server';

export interface ShopFlags {
  shop?: string | true;
  remote?: boolean;
  embed?: string[];
  token?: string;
  listen?: string;
  cert?: string;
  key?: string;
  jobs?: number;
}

const MOST_JOBS = 16;

function parseOrigin(text: string, earlier: string[] = []): string[] {
  const origin = URL.canParse(text) ? new URL(text).origin : '';
  if (!/^https?:\/\/[a-z\d.-]+(:\d+)?$/.test(origin) || text.replace(/\/$/, '').toLowerCase() !== origin)
    throw new InputError(`--embed ${text}`, 'give a site’s origin and no more, as in https://shop.example');
  return [...earlier, origin];
}

const parseJobs = wholeNumber('--jobs', 1, MOST_JOBS);

/** Those that `serve` takes beside `--shop`, and only with it. */
export const shopOptions = [
  new Option('--remote', 'simulate and draw here, and send shoppers pictures and movies'),
  new Option('--jobs <count>', 'how many of those fittings run at once').argParser(parseJobs),
  new Option('--embed <origin>', 'a site that may embed the shop; may repeat').argParser(parseOrigin),
  new Option('--token <text>', 'keeps the shop’s address from launch to launch').argParser(parseToken),
  new Option('--listen <address>', 'serve the shop beyond loopback, over HTTPS').argParser(parseAddress),
  new Option('--cert <file>', 'the shop’s certificate chain, in PEM; without it one is made'),
  new Option('--key <file>', 'that certificate’s private key, in PEM'),
];

export async function serveShop(flags: ShopFlags, port: number): Promise<StudioServer> {
  const { shop, remote, jobs, token, listen: address, embed: embedders } = flags;
  if (jobs && !remote) throw new InputError('--jobs', 'it goes with --remote');
  if (remote && !findChromium())
    throw new InputError(
      '--remote',
      'it draws with Chromium, Chrome or Edge; install one, or name it in GALATEA_CHROMIUM',
    );
  const certificate = await certificateOf(flags);
  const path = typeof shop === 'string' ? shop : '';
  const catalogue = await openCatalogue(
    path ? parseCatalogue(await readText(path), path) : sampleCatalogue(),
    path,
    (file) => readBytes(resolve(dirname(path), file)),
    createNodePlatform(),
  );
  return startShop({
    root: builtRoot,
    catalogue,
    port,
    address,
    certificate,
    token,
    embedders,
    remote,
    jobs,
  });
}
