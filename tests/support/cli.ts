import { execFile } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repository } from './platform';

export const cliPath = join(repository, 'out/main/cli.js');

/** A new, empty folder that goes when the test run ends. */
export const scratchFolder = () => mkdtempSync(join(process.env.GALATEA_SCRATCH ?? tmpdir(), 'galatea-'));

/** Runs the built command line. */
export function galatea(args: string[], cwd?: string) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [cliPath, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}
