import { Matrix3, Matrix4, Vector3 } from 'three';
import type { Crease } from '../../cloth/solver';
import { DisjointSets } from '../../geometry/disjoint-sets';
import type { ClothMap } from '../../pattern/cloth-map';

/** Folds sharper than the first of these start folded, to no more than the second. */
const SHARP = (100 * Math.PI) / 180;
const SHARPEST = (163 * Math.PI) / 180;

/** One flat panel, with its vertices counted from its own first. */
export interface Sheet {
  flat: Vector3[];
  triangles: Uint32Array;
  creases: Crease[];
  sewn: Set<number>;
}

export function panelSheet(map: ClothMap, creases: Crease[], panel: number): Sheet {
  const [first, end] = map.mesh.panelStarts.subarray(panel);
  const owns = (vertex: number): boolean => vertex >= first && vertex < end;
  return {
    flat: map.points.slice(first, end).map(([x, y]) => new Vector3(x, y, 0)),
    triangles: map.trianglesOf(panel).map((vertex) => vertex - first),
    creases: creases
      .filter(({ from }) => owns(from))
      .map(({ from, to, angle }) => ({ from: from - first, to: to - first, angle })),
    sewn: new Set(map.mesh.stitches.filter(owns).map((vertex) => vertex - first)),
  };
}

/** A panel with its pleats laid and its collar turned down. */
export interface Folded {
  /** Z is the height of each layer over the panel's plane. */
  points: Vector3[];
  /** Its triangles, with those that now lie face down turned over. */
  facingOut: Uint32Array;
}

/**
 * Folds a flat panel like paper, along the sharp creases that run right across it. The solver could not be
 * trusted to find out which layer goes on top.
 */
export function foldPanel({ flat, triangles, creases, sewn }: Sheet): Folded {
  const key = (a: number, b: number): number => a * flat.length + b;
  const angles = new Map<number, number>();
  for (const { from, to, angle } of creases.filter((crease) => Math.abs(crease.angle) > SHARP)) {
    for (const side of [key(from, to), key(to, from)])
      angles.set(side, Math.sign(angle) * Math.min(Math.abs(angle), SHARPEST));
  }
  if (!angles.size) return { points: flat, facingOut: triangles };

  const sides = Array.from(triangles, (from, corner) => ({
    from,
    to: triangles[corner % 3 === 2 ? corner - 2 : corner + 1],
    triangle: Math.floor(corner / 3),
  }));
  const owners = new Map(sides.map(({ from, to, triangle }) => [key(from, to), triangle]));
  const inner = sides.filter(({ from, to }) => owners.has(key(to, from)));
  const beyond = ({ from, to }: (typeof sides)[number]): number => owners.get(key(to, from))!;
  const faces = new DisjointSets(triangles.length / 3);
  for (const side of inner) if (!angles.has(key(side.from, side.to))) faces.join(side.triangle, beyond(side));
  const hinges = inner.filter(({ from, to }) => angles.has(key(from, to)));

  // The face that keeps its attitude is the most sewn, such as a collar's stand, or else the largest.
  const weights = new Map<number, number>();
  for (const { from, triangle } of sides) {
    const face = faces.find(triangle);
    weights.set(face, (weights.get(face) ?? 0) + (sewn.has(from) ? sides.length : 1));
  }
  const [root] = [...weights].reduce((a, b) => (a[1] >= b[1] ? a : b));
  const moves = new Map([[root, new Matrix4()]]);
  for (const [face, move] of moves) {
    const own = hinges.filter(({ triangle }) => faces.find(triangle) === face);
    for (const next of own.map((side) => faces.find(beyond(side)))) {
      if (moves.has(next)) continue;
      const line = own.filter((side) => faces.find(beyond(side)) === next);
      const [axis, centre] = [new Vector3(), new Vector3()];
      for (const { from, to } of line) {
        axis.add(flat[to]).sub(flat[from]);
        centre.addScaledVector(flat[from].clone().add(flat[to]), 0.5 / line.length);
      }
      const turn = new Matrix4().makeRotationAxis(
        axis.normalize(),
        angles.get(key(line[0].from, line[0].to))!,
      );
      turn.setPosition(centre.clone().sub(centre.clone().applyMatrix4(turn)));
      moves.set(next, move.clone().multiply(turn));
    }
  }

  const moveOf = (triangle: number): Matrix4 => moves.get(faces.find(triangle))!;
  const points = flat.map(() => new Vector3());
  const uses = flat.map(() => 0);
  for (const { from, triangle } of sides) {
    points[from].add(flat[from].clone().applyMatrix4(moveOf(triangle)));
    uses[from]++;
  }
  points.forEach((point, vertex) => point.divideScalar(uses[vertex]));
  const faceDown = (corner: number): boolean => moveOf(Math.floor(corner / 3)).elements[10] < 0;
  return {
    points,
    facingOut: triangles.map((vertex, corner) =>
      faceDown(corner) ? triangles[corner + 2 - 2 * (corner % 3)] : vertex,
    ),
  };
}

/** Pleats climb like stairs. This takes out the slope, by least squares, and centres them where the flat panel was. */
export function level(points: Vector3[], flat: Vector3[]): void {
  if (points === flat) return;
  const normal = new Matrix3().multiplyScalar(0);
  const sums = new Vector3();
  const drift = new Vector3();
  points.forEach(({ x, y, z }, vertex) => {
    const terms = [x, y, 1];
    normal.elements.forEach((_, at) => (normal.elements[at] += terms[at % 3] * terms[Math.floor(at / 3)]));
    sums.addScaledVector(new Vector3(x, y, 1), z);
    drift.add(new Vector3(x - flat[vertex].x, y - flat[vertex].y, 0));
  });
  const plane = sums.applyMatrix3(normal.invert());
  for (const point of points) {
    point.z -= plane.x * point.x + plane.y * point.y + plane.z;
    point.addScaledVector(drift, -1 / points.length);
  }
}
