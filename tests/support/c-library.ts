import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import koffi from 'koffi';
import { scratchFolder } from './cli';

export const hasCompiler = spawnSync('cc', ['--version']).status === 0;

/** Compiles one of the stand-ins in `haptic-libraries`, and loads it. */
export function buildLibrary(name: string) {
  const path = join(scratchFolder(), `${name}.so`);
  const source = join(import.meta.dirname, 'haptic-libraries', `${name}.c`);
  execFileSync('cc', ['-shared', '-fPIC', '-pthread', '-Wall', '-Werror', '-o', path, source]);
  return { path, library: koffi.load(path) };
}
