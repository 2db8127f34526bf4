import { Vector3 } from 'three';
import type { TriangleMesh, Vector } from './mesh';

export interface Plane {
  origin: Vector;
  normal: Vector;
}

function pointBetween(positions: Float32Array, a: number, b: number, share: number): Vector {
  return [
    positions[a] + share * (positions[b] - positions[a]),
    positions[a + 1] + share * (positions[b + 1] - positions[a + 1]),
    positions[a + 2] + share * (positions[b + 2] - positions[a + 2]),
  ];
}

/** Where a plane cuts a mesh: the points of each connected piece of the cut, in no particular order. */
export function sectionPieces({ positions, triangles }: TriangleMesh, { origin, normal }: Plane): Vector[][] {
  const count = positions.length / 3;
  const [nx, ny, nz] = normal;
  const offset = nx * origin[0] + ny * origin[1] + nz * origin[2];
  const heightOf = (v: number): number =>
    nx * positions[v * 3] + ny * positions[v * 3 + 1] + nz * positions[v * 3 + 2] - offset;

  const points: Vector[] = [];
  const parents: number[] = [];
  const pointOfEdge = new Map<number, number>();
  const root = (point: number): number => {
    while (parents[point] !== point) point = parents[point] = parents[parents[point]];
    return point;
  };
  const cut = (a: number, b: number): number => {
    const edge = Math.min(a, b) * count + Math.max(a, b);
    const known = pointOfEdge.get(edge);
    if (known !== undefined) return known;
    const point =
      points.push(pointBetween(positions, 3 * a, 3 * b, heightOf(a) / (heightOf(a) - heightOf(b)))) - 1;
    parents.push(point);
    pointOfEdge.set(edge, point);
    return point;
  };

  for (let t = 0; t < triangles.length; t += 3) {
    const a = triangles[t];
    const b = triangles[t + 1];
    const c = triangles[t + 2];
    const aAbove = heightOf(a) > 0;
    const bAbove = heightOf(b) > 0;
    const cAbove = heightOf(c) > 0;
    if (aAbove === bAbove && bAbove === cAbove) continue;
    const first = aAbove === bAbove ? cut(a, c) : cut(a, b);
    const second = bAbove === cAbove ? cut(a, c) : cut(b, c);
    parents[root(first)] = root(second);
  }

  const pieces = new Map<number, Vector[]>();
  points.forEach((point, index) => {
    const piece = pieces.get(root(index));
    if (piece) piece.push(point);
    else pieces.set(root(index), [point]);
  });
  return [...pieces.values()];
}

/** The convex hull of points that lie in one plane, in order, by Andrew's monotone chain. */
export function planarHull(points: readonly Vector[], normal: Vector): Vector[] {
  const axis = new Vector3(...normal).normalize();
  const across = (Math.abs(axis.x) < 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0)).cross(axis);
  const along = axis.clone().cross(across);
  const flat = points
    .map((point) => ({
      point,
      u: across.x * point[0] + across.y * point[1] + across.z * point[2],
      v: along.x * point[0] + along.y * point[1] + along.z * point[2],
    }))
    .sort((a, b) => a.u - b.u || a.v - b.v);
  const chain = (sorted: typeof flat): Vector[] => {
    const kept: typeof flat = [];
    for (const next of sorted) {
      while (kept.length >= 2) {
        const a = kept[kept.length - 2];
        const b = kept[kept.length - 1];
        if ((b.u - a.u) * (next.v - a.v) - (b.v - a.v) * (next.u - a.u) > 0) break;
        kept.pop();
      }
      kept.push(next);
    }
    return kept.slice(0, -1).map(({ point }) => point);
  };
  return [...chain(flat), ...chain(flat.toReversed())];
}
