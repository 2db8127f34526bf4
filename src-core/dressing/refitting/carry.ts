import { Triangle, Vector3 } from 'three';
import type { TriangleMesh } from '../../geometry/mesh';
import { joinedVertices } from '../../geometry/sewn-surface';
import { Surface } from '../../geometry/surface';
import type { Point } from '../../pattern/curve';
import { cross, dot, leftOf, rotation, scaled, turned } from '../../pattern/plane';
import { solveLaplace, triangleSides } from './laplace';
import type { Recut } from './recut';

const CELL = 0.035;
const SOFTENING = 0.015;

/**
 * Moves points as the body moved, by one smooth field (Shepard's weights over samples of the skin), so that
 * layers and folds keep their order. The two bodies have the same vertices.
 */
export function bodyField(before: Float32Array, after: Float32Array): (points: Float32Array) => Float32Array {
  const cells = new Map<number, number[]>();
  for (let offset = 0; offset < before.length; offset += 3) {
    let key = 0;
    for (let axis = 0; axis < 3; axis++) key = key * 4096 + Math.floor(before[offset + axis] / CELL);
    const sums = cells.get(key) ?? [0, 0, 0, 0, 0, 0, 0];
    cells.set(key, sums);
    for (let axis = 0; axis < 3; axis++) {
      sums[axis] += before[offset + axis];
      sums[axis + 3] += after[offset + axis] - before[offset + axis];
    }
    sums[6]++;
  }
  const samples = Float64Array.from(
    [...cells.values()].flatMap((sums) => sums.slice(0, 6).map((sum) => sum / sums[6])),
  );

  return (points) => {
    const moved = points.slice();
    for (let offset = 0; offset < points.length; offset += 3) {
      const x = points[offset];
      const y = points[offset + 1];
      const z = points[offset + 2];
      let total = 0;
      let shiftX = 0;
      let shiftY = 0;
      let shiftZ = 0;
      for (let i = 0; i < samples.length; i += 6) {
        const dx = samples[i] - x;
        const dy = samples[i + 1] - y;
        const dz = samples[i + 2] - z;
        const squared = dx * dx + dy * dy + dz * dz + SOFTENING * SOFTENING;
        const weight = 1 / (squared * squared * squared);
        total += weight;
        shiftX += weight * samples[i + 3];
        shiftY += weight * samples[i + 4];
        shiftZ += weight * samples[i + 5];
      }
      moved[offset] += shiftX / total;
      moved[offset + 1] += shiftY / total;
      moved[offset + 2] += shiftZ / total;
    }
    return moved;
  };
}

/**
 * Lets a drape grow or shrink with its pattern: every triangle keeps its attitude and strain as nearly as its
 * neighbours allow. What the change leaves alone in the pattern stays put, so a longer leg lowers the hem.
 * @param stitches Those that are shut, or are to be drawn shut.
 * @param swung Parts of a panel may have been turned on the page, as in slashing and spreading, which does not turn the cloth.
 */
export function regrow(
  { mesh, source, travel }: Recut,
  positions: Float32Array,
  stitches: Uint32Array,
  swung = false,
): Float32Array {
  const { from, to } = triangleSides(mesh.triangles);
  const leaders = joinedVertices(travel.length, stitches);
  const shut = positions.map((_, index) => positions[leaders[Math.floor(index / 3)] * 3 + (index % 3)]);
  const growth = [0, 1, 2].map(() => new Float32Array(from.length));
  const span = (flat: Float32Array, a: number, b: number): Point => [
    flat[b * 2] - flat[a * 2],
    flat[b * 2 + 1] - flat[a * 2 + 1],
  ];
  for (let side = 0; side < from.length; side++) {
    const [a, b] = [from[side], to[side]];
    const c = to[side % 3 === 2 ? side - 2 : side + 1];
    // The new side as a blend of the old triangle's two sides, which holds in space as on the flat.
    const [u, v, newU, newV] = [
      span(source, a, b),
      span(source, a, c),
      span(mesh.flat, a, b),
      span(mesh.flat, a, c),
    ];
    // The rotation of the polar decomposition of the map from the old triangle to the new.
    const [ofNewU, ofNewV] = [
      scaled(leftOf(v), -Math.sign(cross(u, v))),
      scaled(leftOf(u), Math.sign(cross(u, v))),
    ];
    const turn = swung
      ? Math.atan2(cross(ofNewU, newU) + cross(ofNewV, newV), dot(ofNewU, newU) + dot(ofNewV, newV))
      : 0;
    const wanted = turned(rotation(-turn), newU);
    const determinant = u[0] * v[1] - u[1] * v[0];
    const sliver = Math.abs(determinant) < 0.05 * (wanted[0] ** 2 + wanted[1] ** 2);
    const ofU = sliver ? 1 : (wanted[0] * v[1] - wanted[1] * v[0]) / determinant;
    const ofV = sliver ? 0 : (u[0] * wanted[1] - u[1] * wanted[0]) / determinant;
    growth.forEach((values, axis) => {
      const start = positions[a * 3 + axis];
      values[side] =
        ofU * (positions[b * 3 + axis] - start) +
        ofV * (positions[c * 3 + axis] - start) -
        shut[b * 3 + axis] +
        shut[a * 3 + axis];
    });
  }

  const furthest = travel.reduce((most, each) => Math.max(most, each), 1e-6);
  const weights = Float64Array.from(travel, (each) => 1e-6 + 0.05 * Math.exp((-60 * each) / furthest));
  const joined = { from: from.map((vertex) => leaders[vertex]), to: to.map((vertex) => leaders[vertex]) };
  const shifts = growth.map((difference) =>
    solveLaplace({ ...joined, difference }, weights, new Float64Array(weights.length)),
  );
  return shut.map((value, index) => value + shifts[index % 3][leaders[Math.floor(index / 3)]]);
}

/** Lifts, in place, points that lie under a surface or too close over it. Gives the depth of the deepest. */
export function liftOver(points: Float32Array, beneath: TriangleMesh, gap: number, reach: number): number {
  const surface = new Surface(beneath);
  const [point, normal, triangle] = [new Vector3(), new Vector3(), new Triangle()];
  let deepest = 0;
  for (let offset = 0; offset < points.length; offset += 3) {
    const nearest = surface.nearest(point.fromArray(points, offset), reach);
    if (!nearest) continue;
    [triangle.a, triangle.b, triangle.c].forEach((corner, k) =>
      corner.fromArray(beneath.positions, beneath.triangles[nearest.triangle * 3 + k] * 3),
    );
    const height = triangle.getNormal(normal).dot(point.clone().sub(nearest.point));
    // A point beside an open edge is neither over nor under it.
    if (height >= gap || Math.abs(height) < 0.8 * nearest.distance) continue;
    deepest = Math.max(deepest, -height);
    point.addScaledVector(normal, gap - height).toArray(points, offset);
  }
  return deepest;
}
