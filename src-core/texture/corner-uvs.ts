// UVs for each corner of a working mesh's triangles, with v running down the picture.
import type { SkinLevel } from '../body/template/skin-levels';
import { quadsOf } from '../geometry/subdivision';
import { storedMesh, type PagedMesh } from '../sculpt/paged-mesh';
import type { WorkingMesh } from '../sculpt/working-mesh';

export function freeMeshUvs(mesh: WorkingMesh, paged: PagedMesh): Float32Array {
  const { corners, faceStarts, uvs } = storedMesh(paged);
  const found = new Float32Array(mesh.triangleCount * 6);
  for (let face = 0; face < mesh.faceCount; face++) {
    for (let at = 3 * mesh.firstTriangle(face); at < 3 * mesh.firstTriangle(face + 1); at++) {
      const corner = corners.indexOf(mesh.triangles[at], faceStarts[face]);
      found[2 * at] = uvs![2 * corner];
      found[2 * at + 1] = 1 - uvs![2 * corner + 1];
    }
  }
  return found;
}

/** `order` gives the level's vertex for each of the working mesh's. */
export function figureUvs(mesh: WorkingMesh, order: Uint32Array, { quads, layout }: SkinLevel): Float32Array {
  const split = quadsOf(layout.triangles);
  // The level's corners at each vertex, as linked lists.
  const [first, next] = [new Int32Array(order.length).fill(-1), new Int32Array(quads.length)];
  quads.forEach((vertex, corner) => {
    next[corner] = first[vertex];
    first[vertex] = corner;
  });
  const cornerOf = (quad: number, vertex: number): number => {
    for (let corner = quad; corner < quad + 4; corner++) if (quads[corner] === vertex) return corner;
    return -1;
  };

  const found = new Float32Array(mesh.triangleCount * 6);
  for (let at = 0; at < 3 * mesh.triangleCount; at += 3) {
    const [a, b, c] = [
      order[mesh.triangles[at]],
      order[mesh.triangles[at + 1]],
      order[mesh.triangles[at + 2]],
    ];
    let corner = first[a];
    while (cornerOf(corner & ~3, b) < 0 || cornerOf(corner & ~3, c) < 0) corner = next[corner];
    [a, b, c].forEach((vertex, side) => {
      const wedge = split[cornerOf(corner & ~3, vertex)];
      found[2 * (at + side)] = layout.uvs[2 * wedge];
      found[2 * (at + side) + 1] = layout.uvs[2 * wedge + 1];
    });
  }
  return found;
}
