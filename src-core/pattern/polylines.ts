import {
  between,
  bounds,
  curveLength,
  distance,
  nearestOn,
  pointAt,
  polyline,
  segmentDistance,
  signedArea,
  type Curve,
  type Point,
} from './curve';
import { angleBetween, meeting, minus } from './plane';

/** Where a curve is nearest: the index of the point before that place, plus the share of the way to the next. */
export function nearestPosition(curve: Curve, to: Point): number {
  const { distances } = curve;
  const along = nearestOn(curve, to).fraction * curveLength(curve);
  const index = Math.min(
    distances.findLastIndex((each) => each <= along),
    distances.length - 2,
  );
  return index + (along - distances[index]) / (distances[index + 1] - distances[index] || 1);
}

export function pointAtPosition(points: Point[], position: number): Point {
  const index = Math.min(Math.floor(position), points.length - 2);
  return between(points[index], points[index + 1], position - index);
}

export const ring = (polygon: Point[]): Curve => polyline([...polygon, polygon[0]]);

/** How far a ray goes before it meets one of the lines. */
export function reachTo(lines: Point[][], from: Point, along: Point): number {
  let nearest = Infinity;
  for (const points of lines) {
    for (let index = 1; index < points.length; index++) {
      const step = minus(points[index], points[index - 1]);
      const share = meeting(points[index - 1], step, from, along) ?? -1;
      const reach = share >= -1e-9 && share <= 1 + 1e-9 ? meeting(from, along, points[index - 1], step)! : -1;
      if (reach >= -1e-4) nearest = Math.min(nearest, Math.max(0, reach));
    }
  }
  return nearest;
}

/** How far a polygon turns at a vertex, anticlockwise. */
export function turnAt(polygon: Point[], index: number): number {
  const [before, at, after] = [-1, 0, 1].map((step) => polygon.at((index + step) % polygon.length)!);
  return angleBetween(minus(at, before), minus(after, at));
}

/** Douglas and Peucker's simplification. */
export function thinned(points: Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points.at(-1)!];
  let [worst, furthest] = [0, tolerance];
  for (let index = 1; index < points.length - 1; index++) {
    const apart = segmentDistance(first, last, ...points[index]);
    if (apart > furthest) [worst, furthest] = [index, apart];
  }
  if (!worst) return [first, last];
  return [
    ...thinned(points.slice(0, worst + 1), tolerance),
    ...thinned(points.slice(worst), tolerance).slice(1),
  ];
}

export function centreOf(points: Point[]): Point {
  const { low, high } = bounds(points);
  return between(low, high, 0.5);
}

export function sizeOf(points: Point[]): Point {
  const { low, high } = bounds(points);
  return minus(high, low);
}

export const areaOf = (polygon: Point[]): number => Math.abs(signedArea(polygon));

/** Fitted into the unit square. */
export function normalised(points: Point[]): Point[] {
  const { low, high } = bounds(points);
  return points.map(
    (point) => point.map((value, axis) => (value - low[axis]) / (high[axis] - low[axis] || 1)) as Point,
  );
}

const SHARP = 0.35;
/** In the unit square: corners further apart than this are different corners. */
const FURTHEST_MATCH = 0.3;
const TURN_WEIGHT = 0.15;

const wrapped = (fraction: number): number => fraction - Math.floor(fraction);

/**
 * For two outlines of one piece and one winding, such as two sizes: takes a fraction of the way round the first to the
 * same place on the second. Corners are matched by place and angle, and what lies between them by length.
 */
export function correspondence(first: Point[], second: Point[]): (fraction: number) => number {
  const [ours, theirs] = [first, second].map((polygon, side) => {
    const { distances } = ring(polygon);
    return normalised(polygon)
      .map((at, index) => ({
        at,
        turn: turnAt(polygon, index),
        fraction: distances[index] / distances.at(-1)!,
      }))
      .filter(({ turn }) => Math.abs(turn) > (side ? SHARP / 2 : SHARP));
  });
  const candidates = ours
    .flatMap((a) =>
      theirs.map((b) => ({
        from: a.fraction,
        to: b.fraction,
        cost: distance(a.at, b.at) + TURN_WEIGHT * Math.abs(a.turn - b.turn),
      })),
    )
    .filter(({ cost }) => cost < FURTHEST_MATCH)
    .sort((a, b) => a.cost - b.cost);
  const origin = candidates[0] ?? {
    from: 0,
    to: nearestOn(
      ring(second),
      pointAtPosition(ring(second).points, nearestPosition(ring(normalised(second)), normalised(first)[0])),
    ).fraction,
  };

  // The best matches first, and none that would cross an earlier one.
  const anchors: Point[] = [
    [0, 0],
    [1, 1],
  ];
  for (const { from, to } of candidates) {
    const anchor: Point = [wrapped(from - origin.from), wrapped(to - origin.to)];
    if (anchors.every(([a, b]) => (anchor[0] - a) * (anchor[1] - b) > 0)) anchors.push(anchor);
  }
  anchors.sort((a, b) => a[0] - b[0]);
  return (fraction) => {
    const along = wrapped(fraction - origin.from);
    const next = anchors.findIndex(([from], index) => index > 0 && from >= along);
    const [a, b] = [anchors[next - 1], anchors[next]];
    return wrapped(origin.to + between(a, b, (along - a[0]) / (b[0] - a[0]))[1]);
  };
}

/** Where each point of a polygon or an open line lies on another size of it. */
export function matchedPoints(sample: Point[], other: Point[], closed: boolean): Point[] {
  if (!closed) {
    const [ours, theirs] = [polyline(sample), polyline(other)];
    return ours.distances.map((along) => pointAt(theirs, along / (curveLength(ours) || 1)));
  }
  const wound = signedArea(sample) * signedArea(other) < 0 ? other.toReversed() : other;
  const [ours, theirs, map] = [ring(sample), ring(wound), correspondence(sample, wound)];
  return sample.map((_, index) => pointAt(theirs, map(ours.distances[index] / curveLength(ours))));
}
