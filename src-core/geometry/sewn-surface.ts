import { DisjointSets } from './disjoint-sets';
import type { TriangleMesh } from './mesh';
import { gather, vertexNormals } from './normals';

/** For each vertex, the lowest-numbered one that a chain of the given pairs joins it to. */
export function joinedVertices(count: number, pairs: ArrayLike<number>): Uint32Array {
  const sets = new DisjointSets(count);
  for (let end = 0; end < pairs.length; end += 2) sets.join(pairs[end], pairs[end + 1]);
  return new Uint32Array(count).map((_, vertex) => sets.find(vertex));
}

/** Normals that run smoothly across seams, given `joinedVertices` of the stitches. */
export function sewnNormals({ positions, triangles }: TriangleMesh, joined: Uint32Array): Float32Array {
  return gather(
    vertexNormals({ positions, triangles: triangles.map((vertex) => joined[vertex]) }),
    joined,
    3,
  );
}
