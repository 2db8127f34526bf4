import { distance, type Point } from './curve';

export const plus = (a: Point, b: Point, times = 1): Point => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scaled = ([x, y]: Point, times: number): Point => [x * times, y * times];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
/** A quarter turn anticlockwise. */
export const leftOf = ([x, y]: Point): Point => [-y, x];
export const heading = (from: Point, to: Point): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const polar = (angle: number, length = 1): Point => [
  length * Math.cos(angle),
  length * Math.sin(angle),
];
/** Anticlockwise from one direction to another, within half a turn either way. */
export const angleBetween = (from: Point, to: Point): number => Math.atan2(cross(from, to), dot(from, to));

export function direction(from: Point, to: Point): Point {
  const length = distance(from, to);
  return length > 0 ? scaled(minus(to, from), 1 / length) : [1, 0];
}

/** How far along the first of two endless lines they meet, in lengths of its direction. */
export function meeting(from: Point, along: Point, otherFrom: Point, otherAlong: Point): number | undefined {
  const spread = cross(along, otherAlong);
  return Math.abs(spread) < 1e-14 ? undefined : cross(minus(otherFrom, from), otherAlong) / spread;
}

/** Takes (x, y) to (a x + c y + e, b x + d y + f), in the order of a canvas's and SVG's matrices. */
export type Frame = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Frame = [1, 0, 0, 1, 0, 0];
/** About the Y axis. */
export const MIRROR: Frame = [-1, 0, 0, 1, 0, 0];

export function through([a, b, c, d, e, f]: Frame, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** For a direction or an offset, which a shift does not change. */
export function turned([a, b, c, d]: Frame, [x, y]: Point): Point {
  return [a * x + c * y, b * x + d * y];
}

/** The inner frame first, then the outer. */
export function composed(outer: Frame, [a, b, c, d, e, f]: Frame): Frame {
  return [...turned(outer, [a, b]), ...turned(outer, [c, d]), ...through(outer, [e, f])];
}

export function inverse([a, b, c, d, e, f]: Frame): Frame {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export const mirrors = ([a, b, c, d]: Frame): boolean => a * d - b * c < 0;

export const shift = ([x, y]: Point): Frame => [1, 0, 0, 1, x, y];

function about(centre: Point, linear: Frame): Frame {
  return composed(shift(centre), composed(linear, shift(scaled(centre, -1))));
}

export function rotation(angle: number, centre: Point = [0, 0]): Frame {
  const [cosine, sine] = polar(angle);
  return about(centre, [cosine, sine, -sine, cosine, 0, 0]);
}

export function reflection(a: Point, b: Point): Frame {
  const [x, y] = direction(a, b);
  return about(a, [x * x - y * y, 2 * x * y, 2 * x * y, y * y - x * x, 0, 0]);
}
