import { Vector3 } from 'three';
import type { TriangleMesh } from './mesh';
import { faceCount, faceVertices, triangleCount, vertexPoint, type PolygonMesh } from './polygon-mesh';

export interface Triangulation extends TriangleMesh {
  /** For each entry of `triangles`, the mesh's corner. */
  corners: Uint32Array;
  /** Each triangle's face. A face of n corners has n - 2 triangles, in the order of the faces. */
  faces: Uint32Array;
}

/**
 * Cuts a polygon into triangles, as indices into `points`, by clipping the ear with the shortest cut each time.
 * Cuts that `isBarred` are made only when no other is left.
 */
export function clipEars(points: Vector3[], isBarred?: (from: number, to: number) => boolean): number[] {
  const count = points.length;
  const [normal, u, v] = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 2; i < count; i++) {
    normal.add(u.subVectors(points[i - 1], points[0]).cross(v.subVectors(points[i], points[0])));
  }
  normal.normalize();
  const turn = (a: number, b: number, c: number): number =>
    u.subVectors(points[b], points[a]).cross(v.subVectors(points[c], points[a])).dot(normal);
  const next = points.map((_, i) => (i + 1) % count);
  const previous = points.map((_, i) => (i + count - 1) % count);
  const span = points.reduce((sum, point, i) => sum + point.distanceTo(points[next[i]]), 0) || 1;
  const isConvex = (i: number): boolean =>
    turn(previous[i], i, next[i]) > 1e-4 * points[previous[i]].distanceToSquared(points[next[i]]);
  const blockers = new Set(points.map((_, i) => i).filter((i) => !isConvex(i)));

  const costOf = (b: number): number => {
    const [a, c] = [previous[b], next[b]];
    const length = points[a].distanceTo(points[c]) / span;
    if (isBarred?.(a, c)) return 3 + length;
    if (!isConvex(b)) return 2 + length;
    const slack = -1e-5 * points[a].distanceToSquared(points[c]);
    for (const p of blockers) {
      if (p === a || p === c) continue;
      if (turn(a, b, p) >= slack && turn(b, c, p) >= slack && turn(c, a, p) >= slack) return 1 + length;
    }
    return length;
  };

  const costs = points.map((_, i) => costOf(i));
  const triangles: number[] = [];
  for (let left = count; left > 2; left--) {
    let ear = 0;
    for (let i = 1; i < count; i++) if (costs[i] < costs[ear]) ear = i;
    const [before, after] = [previous[ear], next[ear]];
    triangles.push(before, ear, after);
    [next[before], previous[after], costs[ear]] = [after, before, Infinity];
    blockers.delete(ear);
    for (const side of [before, after]) if (isConvex(side)) blockers.delete(side);
    for (const side of [before, after]) costs[side] = costOf(side);
  }
  return triangles;
}

const [side, diagonal, first, second, origin] = Array.from({ length: 5 }, () => new Vector3());

/** How well a quad parts along the diagonal from its corner `from`: the cosine of the fold there. */
function flatness({ positions, corners }: PolygonMesh, start: number, from: number): number {
  const load = (target: Vector3, step: number): Vector3 =>
    target.fromArray(positions, corners[start + ((from + step) % 4)] * 3).sub(origin);
  origin.fromArray(positions, corners[start + from] * 3);
  load(diagonal, 2);
  first.crossVectors(load(side, 1), diagonal);
  second.crossVectors(diagonal, load(side, 3));
  const [a, b] = [first.length(), second.length()];
  return Math.min(a, b) <= 1e-4 * Math.max(a, b) ? -1 : first.dot(second) / (a * b);
}

/** A quad is cut from its first corner, as other programs cut it, unless that would fold it over. */
export function quadCut(mesh: PolygonMesh, start: number): 0 | 1 {
  const usual = flatness(mesh, start, 0);
  return usual > 0 || usual >= flatness(mesh, start, 1) ? 0 : 1;
}

const QUAD_CUTS = [
  [0, 1, 2, 0, 2, 3],
  [1, 2, 3, 1, 3, 0],
];
const WHOLE = [0, 1, 2];

export function triangulate(mesh: PolygonMesh): Triangulation {
  const faces = new Uint32Array(triangleCount(mesh));
  const corners = new Uint32Array(faces.length * 3);
  let filled = 0;
  for (let face = 0; face < faceCount(mesh); face++) {
    const start = mesh.faceStarts[face];
    const size = mesh.faceStarts[face + 1] - start;
    const cut =
      size === 3
        ? WHOLE
        : size === 4
          ? QUAD_CUTS[quadCut(mesh, start)]
          : clipEars(Array.from(faceVertices(mesh, face), (vertex) => vertexPoint(mesh, vertex)));
    for (let k = 0; k < cut.length; k += 3) faces[(filled + k) / 3] = face;
    for (const corner of cut) corners[filled++] = start + corner;
  }
  const triangles = corners.map((corner) => mesh.corners[corner]);
  return { positions: mesh.positions, triangles, corners, faces };
}
