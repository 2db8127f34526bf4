import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repository } from './platform';

export const cliPath = join(repository, 'out/main/cli.js');

const scratchRoot = mkdtempSync(join(tmpdir(), 'galatea-test-'));
process.once('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new, empty folder that goes when the process does. */
export const scratchFolder = () => mkdtempSync(join(scratchRoot, 'run-'));

/** Runs the built command line. */
export function galatea(args: string[], cwd?: string) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [cliPath, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}
