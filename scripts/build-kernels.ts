import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const target = '.generated/assets/kernels';
const flags =
  '-O3 --noAssert --runtime stub --enable simd,threads --importMemory --debug --disableWarning 112';
const memory = '--initialMemory 4 --maximumMemory 32768';
// `--debug` only keeps the functions' names, for the profiler.
// A page that is not cross-origin isolated has no shared memory, and a module must say which kind it takes.
const modules = [
  { subject: 'cloth', name: 'cloth.wasm', extra: ['--sharedMemory'] },
  { subject: 'cloth', name: 'cloth-unshared.wasm', extra: [] },
  { subject: 'hair', name: 'hair.wasm', extra: [] },
  { subject: 'face', name: 'face.wasm', extra: [] },
];

/**
 * Every function without a loop is inlined, which the optimiser would not do by itself. The decorator that asks
 * for it is not TypeScript, so it is added here and the sources stay fit for the formatter and the linter.
 */
function readKernel(path: string): string | null {
  if (!existsSync(path)) return null;
  return readFileSync(path, 'utf8').replace(/^(export )?function [^]*?^}/gm, (declaration) =>
    /\b(for|while) \(/.test(declaration) ? declaration : `@inline ${declaration}`,
  );
}

mkdirSync(target, { recursive: true });
for (const { subject, name, extra } of modules) {
  const source = `src-core/${subject}/kernels`;
  const inputs = [import.meta.filename, ...readdirSync(source).map((file) => join(source, file))];
  const changed = Math.max(...inputs.map((path) => statSync(path).mtimeMs));
  const output = join(target, name);
  if (existsSync(output) && statSync(output).mtimeMs > changed) continue;
  const { main } = await import('assemblyscript/asc');
  const { error } = await main(
    [join(source, `${subject}.as.ts`), '-o', output, ...flags.split(' '), ...memory.split(' '), ...extra],
    { stderr: process.stderr, readFile: readKernel },
  );
  if (error) throw error;
}
