import { DisjointSets } from './disjoint-sets';

/** Triangles that share no vertex across their sharp edges. */
export interface Sharpened {
  triangles: Uint32Array;
  /** For each vertex, the one that it is a copy of. The copies follow the originals. */
  sources: Uint32Array;
}

export function sharpen(
  triangles: Uint32Array,
  count: number,
  edges: { from: number; to: number }[],
): Sharpened {
  const sharp = new Set(edges.flatMap(({ from, to }) => [from * count + to, to * count + from]));
  const touched = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
  const corners = [...triangles.keys()].filter(
    (corner) => touched.has(triangles[corner]) || touched.has(triangles[next(corner)]),
  );
  const sides = new Map(
    corners.map((corner) => [triangles[corner] * count + triangles[next(corner)], corner]),
  );
  const wedges = new DisjointSets(triangles.length);
  for (const [side, corner] of sides) {
    const twin = sides.get(triangles[next(corner)] * count + triangles[corner]);
    if (twin !== undefined && !sharp.has(side)) wedges.join(corner, next(twin));
  }

  const sources = Array.from({ length: count }, (_, vertex) => vertex);
  const [numbers, used] = [new Map<number, number>(), new Set<number>()];
  const renumbered = triangles.map((vertex, corner) => {
    if (!touched.has(vertex)) return vertex;
    const wedge = wedges.find(corner);
    if (!numbers.has(wedge)) numbers.set(wedge, used.has(vertex) ? sources.push(vertex) - 1 : vertex);
    used.add(vertex);
    return numbers.get(wedge)!;
  });
  return { triangles: renumbered, sources: Uint32Array.from(sources) };
}
