import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { meshRecipe, type BodyRecipe } from '../../src-core/body/recipe';
import { readAnyFile, type FileContents } from '../../src-core/formats/any-file';
import { extensionOf } from '../../src-core/formats/file-name';
import { strandExtensions, strandUnits, type StrandUnit } from '../../src-core/formats/hair/strand-file';
import { readMesh } from '../../src-core/formats/mesh-file';
import { fileUnits, type FileUnit } from '../../src-core/formats/patterns/imported';
import { readProject } from '../../src-core/formats/project';
import { InputError } from '../../src-core/input-error';
import { readBytes } from '../host/disk';
import { warn } from './output';

export const ANY_FILE =
  'a .galatea project; a .dxf, .svg or GarmentCode .json pattern; an .obj, .ply, .stl or .glb mesh; .hair or .tfx strands';

export interface InputOptions {
  unit?: FileUnit | StrandUnit;
  up?: 'y' | 'z';
  rules?: string;
}

export function unitOption(): Option {
  return new Option(
    '--unit <unit>',
    'what the numbers in a DXF, SVG or strand file are, whatever it says',
  ).choices(Object.keys({ ...fileUnits, ...strandUnits }));
}

export function upOption(): Option {
  return new Option('--up <axis>', 'a strand file’s vertical (default: guessed)').choices(['y', 'z']);
}

export async function readBody(path: string): Promise<BodyRecipe> {
  const bytes = await readBytes(path);
  if (extensionOf(path) !== 'galatea') return meshRecipe(await readMesh(bytes, path));
  const [character] = readProject(bytes, path).scene.characters;
  if (!character) throw new InputError(path, 'the project holds no character');
  return character.body;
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
  const { unit, up } = options;
  const units = Object.keys(strandExtensions.includes(extensionOf(path)) ? strandUnits : fileUnits);
  if (unit && !units.includes(unit))
    throw new InputError(`--unit ${unit}`, `${path} can be in ${units.join(', ')}`);
  const contents = await readAnyFile(
    await readBytes(path),
    path,
    { unit: unit as FileUnit, rules },
    { unit: unit as StrandUnit, up },
  );
  if (contents.kind === 'hair' && (contents.unit !== (unit ?? 'm') || contents.up !== (up ?? 'y')))
    warn(`${path} was read as if with --unit ${contents.unit} --up ${contents.up}, which is a guess`);
  if (contents.kind !== 'pattern') return contents;
  for (const warning of contents.warnings) warn(`${path}: ${warning}`);
  if (contents.likelyUnit) warn(`to read it so, add --unit ${contents.likelyUnit}`);
  if (contents.needsRules)
    warn(`${path} names grade rules; for its other sizes, give their table with --rules`);
  return contents;
}
