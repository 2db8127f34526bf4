import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { progressIn } from '../../src-core/document/page-answer';
import { InputError } from '../../src-core/input-error';
import { builtRoot } from '../platform';
import { findChromium } from './chromium';

export interface PageWatcher {
  /** Hears the page's `tellProgress`, in Chromium. */
  progress?(share: number): void;
  /** Ends the browser, and so the work. */
  signal?: AbortSignal;
}

/** Only a checkout has Electron, and only once its binary has been downloaded. */
function findElectron(): string | undefined {
  const folder = join(builtRoot, '../node_modules/electron');
  const pointer = join(folder, 'path.txt');
  return existsSync(pointer) ? join(folder, 'dist', readFileSync(pointer, 'utf8').trim()) : undefined;
}

async function inChromium(
  executablePath: string,
  url: string,
  script: string,
  { progress, signal }: PageWatcher,
): Promise<string> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath }).catch((error: Error) => {
    throw new InputError(executablePath, `the browser did not start: ${error.message.split('\n')[0]}`);
  });
  const close = (): Promise<void> => browser.close();
  signal?.addEventListener('abort', close);
  try {
    signal?.throwIfAborted();
    const page = await browser.newPage();
    page.on('console', (message) => {
      const share = progressIn(message.text());
      if (share !== undefined) progress?.(share);
    });
    await page.goto(url, { timeout: 0 });
    return await page.evaluate<string>(script);
  } finally {
    signal?.removeEventListener('abort', close);
    await close();
  }
}

async function inElectron(
  executable: string,
  url: string,
  script: string,
  { signal }: PageWatcher,
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'galatea-'));
  const [scriptFile, resultFile] = [join(folder, 'script.js'), join(folder, 'result')];
  try {
    await writeFile(scriptFile, script);
    // An editor's terminal may set this, and Electron would then be plain Node.
    const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
    // On Windows, Electron refuses to start if any argument follows an address.
    const words = [join(builtRoot, 'main/electron-render.js'), scriptFile, resultFile, url];
    await promisify(execFile)(executable, words, { env, signal });
    return await readFile(resultFile, 'utf8');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opens a page unseen, in the user's Chromium or else in Electron, and gives the text that a script there yields. */
export function runPage(url: string, script: string, watcher: PageWatcher = {}): Promise<string> {
  const browser = findChromium();
  if (browser) return inChromium(browser, url, script, watcher);
  const electron = findElectron();
  if (electron) return inElectron(electron, url, script, watcher);
  throw new InputError(
    'render',
    'it draws with Chromium, Chrome or Edge; install one, or name it in GALATEA_CHROMIUM',
  );
}
