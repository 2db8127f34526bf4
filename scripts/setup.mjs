// Installs and builds whatever is missing or out of date. Plain JavaScript, since it runs before any install.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, statSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command, env = process.env) {
  // Standard output is left to the command that follows, which may print JSON.
  const { status } = spawnSync(command, { shell: true, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// During `npm install --global git+…`, npm links its temporary clone into the place that it is about to
// unpack to, and so would leave only a dangling link. Put back the folder that it moved aside, which already
// holds our dependencies.
if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_) {
  const library = process.platform === 'win32' ? '' : 'lib';
  const target = join(process.env.npm_config_global_prefix, library, 'node_modules/galatea');
  if (existsSync(target) && realpathSync(target) === realpathSync('.')) {
    unlinkSync(target);
    const aside = readdirSync(dirname(target)).find((name) => name.startsWith('.galatea-'));
    if (aside) renameSync(join(dirname(target), aside), target);
    else mkdirSync(target);
  }
}

// As npm's `prepare`, this runs inside an install, which must not be started again.
const installed = modified('node_modules/electron-vite') > 0;
const current = modified('node_modules/.package-lock.json') + 5000 > modified('package-lock.json');
if (!installed || (!current && process.env.npm_lifecycle_event !== 'prepare')) {
  console.error('Installing dependencies');
  // An install from a git address hands its own settings down, and these two would send ours elsewhere.
  const { npm_config_global: _global, npm_config_prefix: _prefix, ...env } = process.env;
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', env);
}

const sources = ['assets', 'native-devices', 'scripts', 'src-core', 'src-main', 'src-preload', 'src-renderer']
  .flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ])
  .concat('package.json', 'package-lock.json', 'electron.vite.config.ts');
const built = modified('out/.built');
if (sources.some((path) => modified(path) > built)) {
  console.error('Building');
  run('node --import tsx scripts/build.ts');
}
