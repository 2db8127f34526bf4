import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';
import { extensionOf } from './file-name';
import { readGlb } from './glb-reader';
import { readObj, type ObjObject } from './obj';

export const meshFormats = ['obj', 'glb'] as const;

/** The named meshes in an OBJ or GLB file, in the file's own frame. */
export async function readMeshObjects(bytes: Uint8Array, fileName: string): Promise<ObjObject[]> {
  const format = extensionOf(fileName);
  if (format === 'glb') return readGlb(bytes, fileName);
  if (format === 'obj') return readObj(new TextDecoder().decode(bytes), fileName);
  throw new InputError(fileName, 'a mesh must be an .obj or a .glb file');
}

/** One surface in which vertices at the same place are one, as files split them along texture seams. */
export function weldMeshes(meshes: readonly TriangleMesh[]): TriangleMesh {
  const known = new Map<string, number>();
  const positions: number[] = [];
  const triangles: number[] = [];
  for (const mesh of meshes) {
    const welded = Uint32Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
      const place = mesh.positions.subarray(vertex * 3, vertex * 3 + 3);
      const key = place.join();
      if (!known.has(key)) known.set(key, positions.push(...place) / 3 - 1);
      return known.get(key)!;
    });
    for (let t = 0; t < mesh.triangles.length; t += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => welded[mesh.triangles[t + corner]]);
      if (a !== b && b !== c && c !== a) triangles.push(a, b, c);
    }
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}

export async function readMesh(bytes: Uint8Array, fileName: string): Promise<TriangleMesh> {
  return bodySurface(await readMeshObjects(bytes, fileName), fileName);
}

/** A file as one welded surface. Of a file with an object called `body`, as we write them, only that. */
export function bodySurface(objects: readonly ObjObject[], fileName: string): TriangleMesh {
  const bodies = objects.filter(({ name }) => name === 'body');
  const mesh = weldMeshes(bodies.length ? bodies : objects);
  if (!mesh.triangles.length) throw new InputError(fileName, 'all of its faces have collapsed to lines');
  return mesh;
}
