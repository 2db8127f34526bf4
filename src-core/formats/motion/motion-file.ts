import { Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import { InputError } from '../../input-error';
import type { Capture } from '../../motion/capture/schema';
import { createCapture } from '../../motion/capture/survey';
import { extensionOf, stemOf } from '../file-name';
import { parseGlb } from '../glb-reader';
import { decodeText } from '../patterns/text';
import { readBvh } from './bvh-reader';
import { gltfClips } from './gltf-clips';

export const motionExtensions = ['bvh', 'glb', 'gltf'];

export interface ImportedMotion {
  clips: { name: string; capture: Capture }[];
  warnings: string[];
}

/** Files that a .gltf names, by the address that it gives for each. */
export type Companions = Record<string, Uint8Array<ArrayBuffer>>;

const gltfJson = (bytes: Uint8Array): GLTF.IGLTF => JSON.parse(decodeText(bytes));

/** The buffers that a .gltf keeps in other files. A broken one names none, and is refused when it is read. */
export function companionNames(bytes: Uint8Array): string[] {
  try {
    return (gltfJson(bytes).buffers ?? []).flatMap(({ uri }) => (uri && !uri.startsWith('data:') ? uri : []));
  } catch {
    return [];
  }
}

/** Without meshes, pictures and what they need, none of which a clip does. */
function parseGltf(bytes: Uint8Array, fileName: string, resources: Companions): Promise<Document> {
  const absent = companionNames(bytes).find((name) => !Object.hasOwn(resources, name));
  if (absent)
    throw new InputError(fileName, `its data is in another file, ${absent}; export it as one .glb file`);
  const json = { ...gltfJson(bytes), images: [], textures: [], materials: [], extensionsRequired: [] };
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({ json, resources });
}

/** The animations of a GLB or glTF file, of which there may be none. */
export async function readGltfClips(
  bytes: Uint8Array,
  fileName: string,
  companions: Companions = {},
): Promise<ImportedMotion['clips']> {
  try {
    const document = await (extensionOf(fileName) === 'glb'
      ? parseGlb(bytes, fileName)
      : parseGltf(bytes, fileName, companions));
    return gltfClips(document, fileName).map(({ name, motion }, index, all) => ({
      name: name || stemOf(fileName) + (all.length > 1 ? ` ${index + 1}` : ''),
      capture: createCapture(motion),
    }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(fileName, `it cannot be read as glTF: ${(error as Error).message}`);
  }
}

export async function readMotionFile(
  bytes: Uint8Array,
  fileName: string,
  companions?: Companions,
): Promise<ImportedMotion> {
  if (extensionOf(fileName) === 'bvh') {
    const { motion, warnings } = readBvh(bytes, fileName);
    return { clips: [{ name: stemOf(fileName), capture: createCapture(motion) }], warnings };
  }
  const clips = await readGltfClips(bytes, fileName, companions);
  if (!clips.length) throw new InputError(fileName, 'it holds no animation of a skeleton');
  return { clips, warnings: [] };
}
