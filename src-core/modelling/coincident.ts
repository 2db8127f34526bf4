import { gather } from '../geometry/normals';
import { faceCount, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { vertexChannels } from './draft';

/** Drops each corner whose vertex the one before it has too, and the faces that are then no more than a line. */
export function withoutRepeats(mesh: PolygonMesh): PolygonMesh {
  const { corners, faceStarts } = mesh;
  const kept = new Uint32Array(corners.length);
  const starts = [0];
  for (let face = 0; face < faceCount(mesh); face++) {
    const [first, last] = [faceStarts[face], faceStarts[face + 1] - 1];
    let filled = starts.at(-1)!;
    for (let at = first; at <= last; at++) {
      if (corners[at] !== corners[at < last ? at + 1 : first]) kept[filled++] = at;
    }
    if (filled > starts.at(-1)! + 2) starts.push(filled);
  }
  if (starts.at(-1) === corners.length) return mesh;
  const order = kept.subarray(0, starts.at(-1));
  return {
    ...mesh,
    faceStarts: Uint32Array.from(starts),
    corners: order.map((corner) => corners[corner]),
    ...(mesh.uvs && { uvs: gather(mesh.uvs, order, 2) }),
  };
}

/** Makes one of the vertices that are at exactly the same place, as files part them along seams. */
export function weldCoincident(mesh: PolygonMesh): PolygonMesh {
  // Adding zero makes -0 into 0, so that equal places have equal bits.
  const bits = new Int32Array(mesh.positions.map((value) => value + 0).buffer);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * vertexCount(mesh) + 2))).fill(-1);
  const sources: number[] = [];
  const numbers = new Uint32Array(vertexCount(mesh)).map((_, vertex) => {
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) {
      hash = Math.imul(hash ^ bits[vertex * 3 + axis], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] < 0) return (slots[slot] = sources.push(vertex) - 1);
      const [a, b] = [vertex * 3, sources[slots[slot]] * 3];
      if (bits[a] === bits[b] && bits[a + 1] === bits[b + 1] && bits[a + 2] === bits[b + 2])
        return slots[slot];
    }
  });
  const welded = { ...mesh, corners: mesh.corners.map((vertex) => numbers[vertex]) };
  for (const [name, width] of vertexChannels)
    if (mesh[name]) welded[name] = gather(mesh[name], sources, width);
  return withoutRepeats(welded);
}
