import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { findChromium, softwareGraphicsFlags } from '../../src-main/web/chromium';
import { cliPath, scratchFolder } from './cli';

/** Starts the built `galatea serve` and opens it in Chromium. `home` holds its settings and projects. */
export async function openStudio({
  width = 1280,
  height = 720,
  home = scratchFolder(),
  webgpu = true,
  args = [] as string[],
  env = {} as Record<string, string>,
  browserFlags = [] as string[],
} = {}) {
  const projects = join(home, 'projects');
  const server = spawn(process.execPath, [cliPath, 'serve', '--port', '0', ...args], {
    env: {
      ...process.env,
      GALATEA_DATA: join(home, 'data'),
      GALATEA_PROJECTS: projects,
      GALATEA_DISCOVER: 'none',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const stopServer = async () => {
    process.off('exit', stopServer);
    server.kill('SIGKILL');
    await exited;
  };
  process.once('exit', stopServer);
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  if (typeof url !== 'string') throw new Error('The server did not start. Has "npm run build" been run?');

  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...(webgpu ? softwareGraphicsFlags : []), ...browserFlags],
  });
  const page = await (
    await browser.newContext({ viewport: { width, height }, colorScheme: 'dark' })
  ).newPage();
  page.setDefaultTimeout(90_000);
  /** Whatever the page threw or logged as an error. */
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url);
  await page
    .getByRole('menubar')
    .waitFor()
    .catch((error) => {
      throw new Error(`The studio did not open: ${errors.join('\n')}`, { cause: error });
    });

  return {
    page,
    url,
    home,
    projects,
    errors,
    stopServer,
    /** Ends host and browser without warning either, as a crash would. */
    async close() {
      await stopServer();
      await browser.close();
    },
  };
}

export type Studio = Awaited<ReturnType<typeof openStudio>>;
