import { MathUtils, Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import { directionIn, neighbours, polygonAt, POLYGONS, SIDE } from '../grid';
import type { Scalp } from '../scalp';

/** Places on the scalp are given as directions from the head's centre, in its radii, so that they hold for any head. */
export const directions = Array.from(
  { length: POLYGONS },
  (_, polygon) => new Vector3(...directionIn(polygon)),
);

/** The angle across a polygon. */
export const CELL = Math.PI / 2 / SIDE;

export const besideOf = (polygon: number): number[] => [...neighbours.subarray(4 * polygon, 4 * polygon + 4)];

const known: number[][] = [];

/** A polygon, and the eight around it. */
export function patchOf(polygon: number): number[] {
  const middle = directions[polygon];
  return (known[polygon] ??= [
    ...new Set([polygon, ...besideOf(polygon), ...besideOf(polygon).flatMap(besideOf)]),
  ]
    .sort((a, b) => directions[b].dot(middle) - directions[a].dot(middle))
    .slice(0, 9));
}

/** A number that each polygon has, blended smoothly between them. */
export function blendedAt(direction: Vector3, valueAt: (polygon: number) => number): number {
  let [sum, total] = [0, 0];
  for (const polygon of patchOf(polygonAt(direction.toArray()))) {
    const weight = Math.max(1e-6, 1.15 * CELL - direction.distanceTo(directions[polygon]));
    sum += weight * valueAt(polygon);
    total += weight;
  }
  return sum / total;
}

export function directionOf({ centre, radii }: Scalp, point: Vector3): Vector3 {
  return new Vector3(...centre)
    .subVectors(point, new Vector3(...centre))
    .divide(new Vector3(...radii))
    .normalize();
}

export function pointOn({ centre, radii, centres, normals }: Scalp, direction: Vector3): Vector3 {
  const polygon = polygonAt(direction.toArray());
  const way = new Vector3(...radii).multiply(direction).normalize();
  const middle = new Vector3().fromArray(centres, 3 * polygon).sub(new Vector3(...centre));
  const normal = new Vector3().fromArray(normals, 3 * polygon);
  // Where the way meets the polygon's plane, which on an ear may lie almost along it.
  const reach = middle.dot(normal) / way.dot(normal) || 0;
  return way
    .multiplyScalar(MathUtils.clamp(reach, 0.93 * middle.length(), 1.07 * middle.length()))
    .add(new Vector3(...centre));
}

/** Of the skull as a whole, without its bumps. */
export const normalOn = ({ radii }: Scalp, direction: Vector3): Vector3 =>
  direction
    .clone()
    .divide(new Vector3(...radii))
    .normalize();

/** The direction that lies an offset further along the scalp. */
export const slid = ({ radii }: Scalp, direction: Vector3, offset: Vector3): Vector3 =>
  offset
    .clone()
    .divide(new Vector3(...radii))
    .add(direction)
    .normalize();

/** The share of each polygon within a closed line of directions. The neck is always outside. */
export function coverWithin(outline: Vector[]): Float32Array {
  // Stereographically from the neck, after which the even-odd rule of the plane holds.
  const flat = ({ x, y, z }: Vector3): number[] => [x / (1 + y), z / (1 + y)];
  const corners = outline.map((corner) => new Vector3(...corner));
  const line = corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const steps = Math.ceil(from.angleTo(to) / CELL);
    return Array.from({ length: steps }, (_, step) =>
      flat(
        from
          .clone()
          .lerp(to, step / steps)
          .normalize(),
      ),
    );
  });
  const isInside = ([x, y]: number[]): boolean =>
    line.reduce((inside, [ax, ay], index) => {
      const [bx, by] = line[index ? index - 1 : line.length - 1];
      return inside !== (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay));
    }, false);
  const middles = directions.map((middle) => isInside(flat(middle)));
  return Float32Array.from(middles, (inside, polygon) => {
    if (patchOf(polygon).every((other) => middles[other] === inside)) return +inside;
    const probes = Array.from({ length: 9 }, (_, probe) =>
      flat(new Vector3(...directionIn(polygon, ((probe % 3) + 0.5) / 3, (Math.floor(probe / 3) + 0.5) / 3))),
    );
    return probes.filter(isInside).length / probes.length;
  });
}
