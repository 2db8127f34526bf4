import { chmodSync, cpSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { build } from 'electron-vite';

const started = new Date();
rmSync('out', { recursive: true, force: true });
await import('./build-assets');
await build({ logLevel: 'warn' });
await build({ logLevel: 'warn', mode: 'studio', ignoreConfigWarning: true });
cpSync('.generated/assets', 'out/assets', { recursive: true });
chmodSync('out/main/cli.js', 0o755);

// setup.mjs builds again when any source is newer than this.
writeFileSync('out/.built', '');
utimesSync('out/.built', started, started);
