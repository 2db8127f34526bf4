import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { readAnyFile, type FileContents } from '../../src-core/formats/any-file';
import { fileUnits, type FileUnit } from '../../src-core/formats/patterns/imported';
import { readBytes } from '../host/disk';
import { warn } from './output';

export const ANY_FILE =
  'a .galatea project; a .dxf, .svg or GarmentCode .json pattern; an .obj, .ply, .stl or .glb mesh';

export interface InputOptions {
  unit?: FileUnit;
  rules?: string;
}

export function unitOption(): Option {
  return new Option('--unit <unit>', 'what the numbers in a DXF or SVG file are, whatever it says').choices(
    Object.keys(fileUnits),
  );
}

export function rulesOption(): Option {
  return new Option('--rules <file>', 'a DXF file’s grade rule table (default: the .rul file beside it)');
}

/** Reads a file of any kind, and passes on what its reader has to say. */
export async function readInput(path: string, options: InputOptions = {}): Promise<FileContents> {
  const beside = ['.rul', '.RUL']
    .map((ending) => path.replace(/\.(dxf|aam)$/i, ending))
    .find((each) => each !== path && existsSync(each));
  const table = options.rules ?? beside;
  const rules = table === undefined ? undefined : { name: table, bytes: await readBytes(table) };
  const contents = await readAnyFile(await readBytes(path), path, { unit: options.unit, rules });
  if (contents.kind !== 'pattern') return contents;
  for (const warning of contents.warnings) warn(`${path}: ${warning}`);
  if (contents.likelyUnit) warn(`to read it so, add --unit ${contents.likelyUnit}`);
  if (contents.needsRules)
    warn(`${path} names grade rules; for its other sizes, give their table with --rules`);
  return contents;
}
