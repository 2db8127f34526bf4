import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Option } from 'commander';
import { extensionOf } from '../../src-core/formats/file-name';
import { InputError } from '../../src-core/input-error';
import { writeAtomically } from '../host/disk';

/** Gives `options.output`, a list of paths. */
export function outputOption(formats: readonly string[]): Option {
  return new Option('-o, --output <file>', `where to write; may repeat (${listFormats(formats)})`).argParser(
    (path: string, earlier: string[] = []) => [...earlier, checkOutput(path, formats)],
  );
}

/** Gives `options.json`. */
export function jsonOption(): Option {
  return new Option('--json', 'print one JSON object, in SI units');
}

function listFormats(formats: readonly string[]): string {
  return formats.map((format) => `.${format}`).join(', ');
}

/** Refuses a path before any work is done for it. */
export function checkOutput(path: string, formats: readonly string[]): string {
  if (!formats.includes(extensionOf(path))) {
    throw new InputError(path, `the extension picks the format, and must be one of ${listFormats(formats)}`);
  }
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(path, `the folder ${dirname(path)} does not exist`);
  }
  return path;
}

/** Encodes every output first and then writes them all, so that a failure writes nothing. */
export async function writeOutputs(
  paths: readonly string[],
  encode: (format: string, path: string) => Promise<Uint8Array | string> | Uint8Array | string,
): Promise<void> {
  const files = [];
  for (const path of paths) files.push({ path, bytes: await encode(extensionOf(path), path) });
  await writeAtomically(...files);
}

/** The result, on standard output: one JSON object with `--json`, else lines for people. */
export function printResult(options: { json?: boolean }, result: object, lines: string[]): void {
  console.log(options.json ? JSON.stringify(result) : lines.join('\n'));
}

export function warn(message: string): void {
  console.error(`galatea: warning: ${message}`);
}

/** Reports on standard error: in place on a terminal, and elsewhere one line for each new stage. */
export function progressReporter(): { report(stage: string, fraction?: number): void; done(): void } {
  let last = '';
  return {
    report(stage, fraction) {
      const percent = fraction === undefined ? '' : ` ${Math.round(fraction * 100)}%`;
      if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${stage}${percent}`);
      else if (stage !== last) console.error(stage);
      last = stage;
    },
    done() {
      if (process.stderr.isTTY && last) process.stderr.write('\r\x1b[K');
    },
  };
}
