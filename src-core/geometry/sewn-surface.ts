import type { TriangleMesh } from './mesh';
import { gather, vertexNormals } from './normals';

/** For each vertex, the lowest-numbered one that a chain of the given pairs joins it to. */
export function joinedVertices(count: number, pairs: ArrayLike<number>): Uint32Array {
  const parents = Uint32Array.from({ length: count }, (_, vertex) => vertex);
  const root = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (let i = 0; i < pairs.length; i += 2) {
    const [a, b] = [root(pairs[i]), root(pairs[i + 1])];
    parents[Math.max(a, b)] = Math.min(a, b);
  }
  return parents.map((_, vertex) => root(vertex));
}

/** Normals that run smoothly across seams, given `joinedVertices` of the stitches. */
export function sewnNormals({ positions, triangles }: TriangleMesh, joined: Uint32Array): Float32Array {
  return gather(
    vertexNormals({ positions, triangles: triangles.map((vertex) => joined[vertex]) }),
    joined,
    3,
  );
}
