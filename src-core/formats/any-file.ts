import { InputError } from '../input-error';
import type { Pattern } from '../pattern/pattern';
import { extensionOf } from './file-name';
import { readGarmentCode } from './garment-code';
import { meshFormats, readPolygonObjects } from './mesh-file';
import type { NamedMesh } from './named-mesh';
import { readProject, type Project } from './project';

export type FileContents =
  | { kind: 'pattern'; pattern: Pattern }
  | { kind: 'mesh'; objects: NamedMesh[] }
  | ({ kind: 'project' } & Project);

/** Reads a file of any format that Galatea knows, by its extension. */
export async function readAnyFile(bytes: Uint8Array, fileName: string): Promise<FileContents> {
  const extension = extensionOf(fileName);
  if (extension === 'galatea') return { kind: 'project', ...readProject(bytes, fileName) };
  if (extension === 'json')
    return { kind: 'pattern', pattern: readGarmentCode(new TextDecoder().decode(bytes), fileName) };
  if (meshFormats.some((format) => format === extension)) {
    return { kind: 'mesh', objects: await readPolygonObjects(bytes, fileName) };
  }
  throw new InputError(
    fileName,
    'Galatea reads .galatea projects, GarmentCode .json patterns, and .obj, .ply, .stl and .glb meshes',
  );
}
