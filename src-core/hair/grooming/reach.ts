import { Plane, Ray, Triangle, Vector3 } from 'three';
import { POLYGONS } from '../grid';
import { SEGMENTS } from '../groom';
import type { Scalp } from '../scalp';

// Finds what a tool touches. Guides are their points, one after another, and all is in the head's frame.

const POINTS = SEGMENTS + 1;
/** A ray meets the hair where it passes this near a guide. */
const LOCK_RADIUS = 0.006;

/** 1 in the inner half of a sphere, and 0 at its rim. */
export function falloff(distance: number, radius: number): number {
  const outer = Math.min(1, Math.max(0, (2 * distance) / radius - 1));
  return 1 - outer * outer * (3 - 2 * outer);
}

export function scalpHit({ corners }: Scalp, ray: Ray): Vector3 | undefined {
  const [a, b, c, d, hit] = Array.from({ length: 5 }, () => new Vector3());
  let nearest: Vector3 | undefined;
  for (let at = 0; at < corners.length; at += 12) {
    [a, b, c, d].forEach((corner, index) => corner.fromArray(corners, at + 3 * index));
    const met = ray.intersectTriangle(a, b, d, true, hit) ?? ray.intersectTriangle(a, d, c, true, hit);
    if (met && (!nearest || hit.distanceTo(ray.origin) < nearest.distanceTo(ray.origin)))
      nearest = hit.clone();
  }
  return nearest;
}

/** Where a ray first meets the guides or, behind them, the head. */
export function hairHit(points: Float32Array, scalp: Scalp, ray: Ray): Vector3 | undefined {
  let depth = scalpHit(scalp, ray)?.distanceTo(ray.origin) ?? Infinity;
  const [start, end, onRay] = [new Vector3(), new Vector3(), new Vector3()];
  for (let point = 0; point < points.length / 3; point++) {
    if (!(point % POINTS) || ray.distanceSqToPoint(end.fromArray(points, 3 * point)) > 0.05 ** 2) continue;
    if (ray.distanceSqToSegment(start.fromArray(points, 3 * point - 3), end, onRay) < LOCK_RADIUS ** 2)
      depth = Math.min(depth, onRay.distanceTo(ray.origin));
  }
  return depth < Infinity ? ray.at(depth, onRay) : undefined;
}

/** By guide, how deep in a sphere the middle of each segment is. Guides that miss it are left out. */
export function guidesIn(points: Float32Array, { x, y, z }: Vector3, radius: number): Map<number, number[]> {
  const found = new Map<number, number[]>();
  for (let point = 0, at = 0; at < points.length; point++, at += 3) {
    if (point % POINTS === SEGMENTS) continue;
    const square =
      ((points[at] + points[at + 3]) / 2 - x) ** 2 +
      ((points[at + 1] + points[at + 4]) / 2 - y) ** 2 +
      ((points[at + 2] + points[at + 5]) / 2 - z) ** 2;
    if (square >= radius * radius) continue;
    const guide = Math.floor(point / POINTS);
    if (!found.has(guide)) found.set(guide, new Array<number>(SEGMENTS).fill(0));
    found.get(guide)![point % POINTS] = falloff(Math.sqrt(square), radius);
  }
  return found;
}

/** By polygon, how deep in a sphere its middle is. */
export function polygonsIn({ centres }: Scalp, centre: Vector3, radius: number): Map<number, number> {
  const [found, point] = [new Map<number, number>(), new Vector3()];
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    const weight = falloff(point.fromArray(centres, 3 * polygon).distanceTo(centre), radius);
    if (weight) found.set(polygon, weight);
  }
  return found;
}

/** What a line drawn on the screen sweeps out: the part of a plane between two rays. */
export class Blade {
  readonly plane = new Plane();
  private readonly sides: Plane[];

  constructor(
    readonly from: Ray,
    readonly to: Ray,
  ) {
    const [start, end] = [from.at(1, new Vector3()), to.at(1, new Vector3())];
    this.plane.setFromCoplanarPoints(from.origin, start, end);
    this.sides = [from, to].map(({ origin, direction }, index) =>
      new Plane().setFromNormalAndCoplanarPoint(
        this.plane.normal
          .clone()
          .cross(direction)
          .multiplyScalar(index ? -1 : 1),
        origin,
      ),
    );
  }

  get hasLength(): boolean {
    return (
      new Triangle(this.from.origin, this.from.at(1, new Vector3()), this.to.at(1, new Vector3())).getArea() >
      1e-6
    );
  }

  spans(point: Vector3): boolean {
    return this.sides.every((side) => side.distanceToPoint(point) >= 0);
  }

  /** Where a guide first passes through it, and the share of the guide's length at which it does. */
  crossing(points: Float32Array, guide: number): { share: number; point: Vector3 } | undefined {
    const [start, end] = [new Vector3(), new Vector3()];
    for (let segment = 0, at = 3 * POINTS * guide; segment < SEGMENTS; segment++, at += 3) {
      const before = this.plane.distanceToPoint(start.fromArray(points, at));
      const after = this.plane.distanceToPoint(end.fromArray(points, at + 3));
      const within = before / (before - after);
      if (before * after <= 0 && this.spans(start.lerp(end, within)))
        return { share: (segment + within) / SEGMENTS, point: start };
    }
    return undefined;
  }
}
