import { Box3, MathUtils, Vector3 } from 'three';
import type { Scalp } from '../scalp';

const CELL = 0.01;
const MARGIN = 5;
/** The points in a cell at which it counts as full, for each 10,000 points in all. */
const FULL = 0.8;

/** Hair and skull as one blurred solid. Gives the way out of it, which is the normal that cards are turned to and lit by. */
export function outwardOf(points: Float32Array, { centre, radii }: Scalp): (point: Vector3) => Vector3 {
  const [middle, size] = [new Vector3(...centre), new Vector3(...radii)];
  const box = new Box3()
    .setFromArray(points)
    .union(new Box3().setFromCenterAndSize(middle, size.clone().multiplyScalar(2)))
    .expandByScalar(MARGIN * CELL);
  const cell = Math.max(CELL, box.getSize(new Vector3()).length() / 150);
  const counts = box.getSize(new Vector3()).divideScalar(cell).ceil().addScalar(1);
  const strides = new Vector3(1, counts.x, counts.x * counts.y);
  const place = new Vector3();

  let solid = new Float32Array(strides.z * counts.z);
  for (let at = 0; at < points.length; at += 3)
    solid[place.fromArray(points, at).sub(box.min).divideScalar(cell).round().dot(strides)] +=
      3e4 / points.length / FULL;
  solid = solid.map((fill, node) => {
    place.set(node % counts.x, Math.floor(node / strides.y) % counts.y, Math.floor(node / strides.z));
    const inSkull = place.multiplyScalar(cell).add(box.min).sub(middle).divide(size).length() < 1;
    return inSkull ? 1 : Math.min(1, fill);
  });
  for (let pass = 0; pass < 9; pass++) {
    const stride = strides.getComponent(pass % 3);
    solid = solid.map(
      (fill, node, all) => (fill + (all[node - stride] ?? 0) + (all[node + stride] ?? 0)) / 3,
    );
  }

  const fillAt = (point: Vector3): number => {
    const { x, y, z } = place.copy(point).sub(box.min).divideScalar(cell);
    const row = (node: number): number => MathUtils.lerp(solid[node] ?? 0, solid[node + 1] ?? 0, x % 1);
    const plane = (node: number): number => MathUtils.lerp(row(node), row(node + strides.y), y % 1);
    const first = place.floor().dot(strides);
    return MathUtils.lerp(plane(first), plane(first + strides.z), z % 1);
  };
  return (point) => {
    const slope = new Vector3().fromArray(
      [0, 1, 2].map((axis) => {
        const step = new Vector3().setComponent(axis, cell);
        return fillAt(point.clone().sub(step)) - fillAt(step.add(point));
      }),
    );
    // Deep in the hair there is no slope, and the way is that from the head, or from the line that hangs below it.
    const away = point.clone().sub(middle);
    away.setY(Math.max(away.y, 0.15 * away.y)).normalize();
    // The inner face of a curtain of hair is turned as its outer one is.
    const inward = Math.min(0, slope.dot(away));
    return slope.addScaledVector(away, 0.14 - inward).normalize();
  };
}
