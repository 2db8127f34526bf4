import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unescape } from 'node:querystring';
import { Option } from 'commander';
import { defaultRecipe, meshRecipe, type BodyRecipe } from '../../src-core/body/recipe';
import { createCharacter, createScene, type Scene } from '../../src-core/document/scene';
import { readAnyFile, type FileContents } from '../../src-core/formats/any-file';
import { extensionOf, stemOf } from '../../src-core/formats/file-name';
import { companionNames, type Companions } from '../../src-core/formats/gltf-document';
import { strandExtensions, strandUnits, type StrandUnit } from '../../src-core/formats/hair/strand-file';
import { measurementExtensions } from '../../src-core/formats/measurements/extensions';
import { tapeUnits } from '../../src-core/formats/measurements/values';
import { readMesh } from '../../src-core/formats/mesh-file';
import { fileUnits, type FileUnit } from '../../src-core/formats/patterns/imported';
import { readProject } from '../../src-core/formats/project';
import { InputError } from '../../src-core/input-error';
import { importScan } from '../../src-core/scan/import-scan';
import type { RiggedScan } from '../../src-core/scan/rig-scan';
import { readBytes } from '../host/disk';
import { warn } from './output';

export const ANY_FILE =
  'a .galatea project; .csv, .vit, .smis or .yaml measurements; a .dxf, .svg or GarmentCode .json pattern; an .obj, .ply, .stl, .glb or .fbx mesh; .bvh or .gltf motion; .hair or .tfx strands';

export interface InputOptions {
  unit?: FileUnit | StrandUnit;
  up?: 'y' | 'z';
  rules?: string;
}

export function unitOption(): Option {
  return new Option(
    '--unit <unit>',
    'what the numbers in a DXF, SVG, strand or measurement file are, whatever it says',
  ).choices(Object.keys({ ...fileUnits, ...strandUnits }));
}

export function upOption(): Option {
  return new Option('--up <axis>', 'a strand file’s vertical (default: guessed)').choices(['y', 'z']);
}

/** A project whose first character is to be worked on, with its clothes, hair and props; a plain mesh; or the default figure. */
export async function readScene(path?: string): Promise<Scene> {
  if (!path) return createScene([createCharacter('Figure', defaultRecipe())]);
  if (extensionOf(path) === 'galatea') return readProjectScene(path);
  const mesh = await readMesh(await readBytes(path), path);
  return createScene([createCharacter(stemOf(basename(path)), meshRecipe(mesh))]);
}

/** Of a project that has a character. */
export async function readProjectScene(path: string): Promise<Scene> {
  const { scene } = readProject(await readBytes(path), path);
  if (!scene.characters.length) throw new InputError(path, 'the project holds no character');
  return scene;
}

export async function readBody(path: string): Promise<BodyRecipe> {
  return (await readScene(path)).characters[0].body;
}

/** A mesh file as a rigged body. What was done to it goes to standard error. */
export async function readScan(path: string): Promise<RiggedScan> {
  const rigged = await importScan(await readBytes(path), path);
  if (rigged.changes.length) warn(`${path} was ${rigged.changes.join(', ')}`);
  return rigged;
}

export function rulesOption(): Option {
  return new Option('--rules <file>', 'a DXF file’s grade rule table (default: the .rul file beside it)');
}

/** The buffers of a .gltf file. They are looked for beside it, and nowhere else. */
async function readCompanions(bytes: Uint8Array, path: string): Promise<Companions> {
  const companions: Companions = {};
  for (const name of companionNames(bytes))
    companions[name] = new Uint8Array(await readBytes(join(dirname(path), basename(unescape(name)))));
  return companions;
}

/** Reads a file of any kind, and passes on what its reader has to say. */
export async function readInput(path: string, options: InputOptions = {}): Promise<FileContents> {
  const beside = ['.rul', '.RUL']
    .map((ending) => path.replace(/\.(dxf|aam)$/i, ending))
    .find((each) => each !== path && existsSync(each));
  const table = options.rules ?? beside;
  const rules = table === undefined ? undefined : { name: table, bytes: await readBytes(table) };
  const { unit, up } = options;
  const extension = extensionOf(path);
  const units = Object.keys(
    strandExtensions.includes(extension)
      ? strandUnits
      : measurementExtensions.includes(extension)
        ? tapeUnits
        : fileUnits,
  );
  if (unit && !units.includes(unit))
    throw new InputError(`--unit ${unit}`, `${path} can be in ${units.join(', ')}`);
  const bytes = await readBytes(path);
  const contents = await readAnyFile(
    bytes,
    path,
    { unit: unit as FileUnit, rules },
    { unit: unit as StrandUnit, up },
    extensionOf(path) === 'gltf' ? await readCompanions(bytes, path) : {},
  );
  if (contents.kind === 'hair' && (contents.unit !== (unit ?? 'm') || contents.up !== (up ?? 'y')))
    warn(`${path} was read as if with --unit ${contents.unit} --up ${contents.up}, which is a guess`);
  for (const warning of ('warnings' in contents && contents.warnings) || []) warn(`${path}: ${warning}`);
  if (contents.kind !== 'pattern') return contents;
  if (contents.likelyUnit) warn(`to read it so, add --unit ${contents.likelyUnit}`);
  if (contents.needsRules)
    warn(`${path} names grade rules; for its other sizes, give their table with --rules`);
  return contents;
}
