import { InputError } from '../input-error';

import { extensionOf } from './file-name';

import { readStrandFile, strandExtensions, type ImportedStrands, type StrandFrame } from './hair/strand-file';
import { meshFormats, readPolygonObjects } from './mesh-file';
import type { NamedMesh } from './named-mesh';
import type { ImportedPattern, ReadOptions } from './patterns/imported';
import { patternExtensions, readPatternFile } from './patterns/read';
import { readProject, type Project } from './project';

export type FileContents =
  | ({ kind: 'pattern' } & ImportedPattern)
  | { kind: 'mesh'; objects: NamedMesh[] }
  | ({ kind: 'hair' } & ImportedStrands)
  | ({ kind: 'project' } & Project);

/** Reads a file of any format that Galatea knows, by its extension. */
export async function readAnyFile(
  bytes: Uint8Array,
  fileName: string,
  options?: ReadOptions,
  frame?: Partial<StrandFrame>,
): Promise<FileContents> {
  const extension = extensionOf(fileName);
  if (extension === 'galatea') return { kind: 'project', ...readProject(bytes, fileName) };
  if (patternExtensions.includes(extension))
    return { kind: 'pattern', ...(await readPatternFile(bytes, fileName, options)) };
  if (strandExtensions.includes(extension))
    return { kind: 'hair', ...readStrandFile(bytes, fileName, frame) };
  if (meshFormats.some((format) => format === extension)) {
    return { kind: 'mesh', objects: await readPolygonObjects(bytes, fileName) };
  }
  throw new InputError(
    fileName,
    'Galatea reads .galatea projects, patterns in .dxf, .svg and GarmentCode .json, .obj, .ply, .stl and .glb meshes, and .hair and .tfx strands',
  );
}
