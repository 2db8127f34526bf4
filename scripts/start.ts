import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

const DOWNLOAD_LIMIT_MS = 300_000;
/** Electron that fails sooner than this never opened its window. */
const STARTUP_MS = 10_000;

const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const args = process.argv.slice(2);

/** Runs the desktop studio to its end, or says why it could not start. */
async function runDesktop(): Promise<string | undefined> {
  if (!hasDisplay) return 'there is no display';

  // Asking for Electron's path downloads it the first time.
  const { status, stdout } = spawnSync(process.execPath, ['-p', "require('electron')"], {
    encoding: 'utf8',
    timeout: DOWNLOAD_LIMIT_MS,
  });
  if (status !== 0) return 'Electron’s binary could not be downloaded';

  const started = Date.now();
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  const electron = spawn(stdout.trim().split('\n').at(-1)!, ['.', ...args], {
    env,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  let complaint = '';
  electron.stderr.on('data', (text) => (complaint = String(text).trim().split('\n')[0]));
  const [code] = await once(electron, 'close').catch((error: Error) => [(complaint = error.message)]);
  if (code !== 0 && Date.now() - started < STARTUP_MS)
    return `Electron stopped at once (${complaint || code})`;
}

const reason = await runDesktop();
if (reason) {
  console.error(`The desktop studio cannot start: ${reason}. Serving the browser studio instead.`);
  process.argv = [...process.argv.slice(0, 2), 'serve', ...(hasDisplay ? ['--open'] : []), ...args];
  await import(new URL('../out/main/cli.js', import.meta.url).href);
}
