import { chmodSync, cpSync, rmSync } from 'node:fs';
import { build } from 'electron-vite';
import './build-assets';

await build({ logLevel: 'warn' });
rmSync('out/assets', { recursive: true, force: true });
cpSync('.generated/assets', 'out/assets', { recursive: true });
chmodSync('out/main/cli.js', 0o755);
