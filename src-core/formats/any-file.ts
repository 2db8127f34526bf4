import { InputError } from '../input-error';

import { extensionOf } from './file-name';
import type { Companions } from './gltf-document';

import { readStrandFile, strandExtensions, type ImportedStrands, type StrandFrame } from './hair/strand-file';
import { measurementExtensions } from './measurements/extensions';
import { readMeasurements, type ImportedPeople } from './measurements/file';
import type { TapeUnit } from './measurements/values';
import { meshExtensions, readPolygonObjects } from './mesh-file';
import { motionExtensions, readGltfClips, readMotionFile, type ImportedMotion } from './motion/motion-file';
import type { NamedMesh } from './named-mesh';
import type { ImportedPattern, ReadOptions } from './patterns/imported';
import { patternExtensions, readPatternFile } from './patterns/read';
import { readProject, type Project } from './project';

export type FileContents =
  | ({ kind: 'pattern' } & ImportedPattern)
  | ({ kind: 'mesh'; objects: NamedMesh[] } & Partial<ImportedMotion>)
  | ({ kind: 'motion' } & ImportedMotion)
  | ({ kind: 'measurements' } & ImportedPeople)
  | ({ kind: 'hair' } & ImportedStrands)
  | ({ kind: 'project' } & Project);

/** A GLB file is a mesh, which may also hold clips, unless clips are all that it holds. A bad clip does not spoil a mesh. */
async function readGlbContents(bytes: Uint8Array, fileName: string): Promise<FileContents> {
  const [mesh, motion] = await Promise.allSettled([
    readPolygonObjects(bytes, fileName),
    readGltfClips(bytes, fileName),
  ]);
  const found: ImportedMotion =
    motion.status === 'fulfilled'
      ? { clips: motion.value, warnings: [] }
      : { clips: [], warnings: [(motion.reason as InputError).message.replace(`${fileName}: `, '')] };
  if (mesh.status === 'fulfilled') return { kind: 'mesh', objects: mesh.value, ...found };
  if (!found.clips.length) throw motion.status === 'rejected' ? motion.reason : mesh.reason;
  return { kind: 'motion', ...found };
}

/** Reads a file of any format that Galatea knows, by its extension. */
export async function readAnyFile(
  bytes: Uint8Array,
  fileName: string,
  options?: ReadOptions,
  frame?: Partial<StrandFrame>,
  companions?: Companions,
): Promise<FileContents> {
  const extension = extensionOf(fileName);
  if (extension === 'galatea') return { kind: 'project', ...readProject(bytes, fileName) };
  if (measurementExtensions.includes(extension))
    return { kind: 'measurements', ...readMeasurements(bytes, fileName, options?.unit as TapeUnit) };
  if (patternExtensions.includes(extension))
    return { kind: 'pattern', ...(await readPatternFile(bytes, fileName, options)) };
  if (strandExtensions.includes(extension))
    return { kind: 'hair', ...readStrandFile(bytes, fileName, frame) };
  if (extension === 'glb') return readGlbContents(bytes, fileName);
  if (motionExtensions.includes(extension))
    return { kind: 'motion', ...(await readMotionFile(bytes, fileName, companions)) };
  if (meshExtensions.includes(extension)) {
    return { kind: 'mesh', objects: await readPolygonObjects(bytes, fileName) };
  }
  throw new InputError(
    fileName,
    'Galatea reads .galatea projects, measurements in .csv, .vit, .smis and .yaml, patterns in .dxf, .svg and GarmentCode .json, .obj, .ply, .stl, .glb and .fbx meshes, .bvh and .gltf motion, and .hair and .tfx strands',
  );
}
