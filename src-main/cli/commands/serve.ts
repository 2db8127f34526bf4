import { spawn } from 'node:child_process';
import { Command } from 'commander';
import { InputError } from '../../../src-core/input-error';
import { builtRoot } from '../../platform';
import { startServer } from '../../web/server';
import { warn } from '../output';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InputError('--port', `"${text}" is not a port from 0 to 65535`);
}

function openBrowser(url: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => warn('no browser could be opened; open the address yourself'))
    .unref();
}

export const serveCommand = new Command('serve')
  .description('run the studio for a browser, and print its address')
  .option('--port <number>', '0 picks a free one', parsePort, 0)
  .option('--open', 'open the address in the default browser')
  .action(async (options: { port: number; open?: boolean }) => {
    const { url } = await startServer({ root: builtRoot, port: options.port });
    console.log(url);
    if (options.open) openBrowser(url);
  });
