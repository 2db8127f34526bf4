import { distance, nearestOn, type Point } from '../../pattern/curve';
import { cross, direction, minus } from '../../pattern/plane';
import { areaOf, centreOf, ring, sizeOf } from '../../pattern/polylines';
import { chained, endsOf, pointsOf, type Trace, type TracedPiece } from './trace';

/** No notch, arrowhead or letter is larger. */
export const LARGEST_MARK = 0.025;
const LARGEST_DRILL = 0.012;
const TOUCHING = 0.0015;
const STROKES_MEET = 0.0002;

export const extentOf = (trace: Trace): number => Math.max(...sizeOf(pointsOf(trace)));

export const isDrill = (trace: Trace): boolean =>
  trace.closed && extentOf(trace) < LARGEST_DRILL && areaOf(pointsOf(trace)) > 0.6 * extentOf(trace) ** 2;

/**
 * The notches that short strokes draw on an outline, and the strokes that are part of none. One that is near a notch
 * without touching the outline, such as the bar of a T or its repeat on the sewing line, belongs to that notch.
 */
export function drawnNotches(
  strokes: Trace[],
  outline: Point[],
): { notches: TracedPiece['notches']; rest: Trace[] } {
  const edge = ring(outline);
  const gap = (point: Point): number => nearestOn(edge, point).distance;
  const marks = chained(strokes, STROKES_MEET).map((trace) => {
    const points = pointsOf(trace);
    const [nearest] = [...points, centreOf(points)].sort((a, b) => gap(a) - gap(b));
    const open = endsOf(trace).every((end) => gap(end) < TOUCHING);
    const kind = points.length > 3 ? ('castle' as const) : points.length > 2 ? ('v' as const) : undefined;
    return { trace, at: open ? centreOf(endsOf(trace)) : nearest, kind, touches: gap(nearest) < TOUCHING };
  });
  const notches = marks.filter(({ touches }) => touches).map(({ at, kind }) => ({ at, kind }));
  const apart = marks.filter((mark) => notches.every(({ at }) => distance(at, mark.at) > LARGEST_MARK));
  return { notches, rest: apart.map(({ trace }) => trace) };
}

/** The shaft of an arrow that is drawn in one stroke, with a head at either end or at both. */
export function arrowOf(trace: Trace): [Point, Point] | undefined {
  const points = pointsOf(trace);
  const lengths = points.slice(1).map((point, index) => distance(points[index], point));
  const longest = lengths.indexOf(Math.max(...lengths));
  if (trace.closed || points.length < 4 || lengths[longest] < LARGEST_MARK) return undefined;
  const shaft: [Point, Point] = [points[longest], points[longest + 1]];
  const barbsAt = (end: Point): number[] =>
    points
      .filter((point) => distance(point, end) < LARGEST_MARK)
      .map((point) => cross(direction(...shaft), minus(point, end)));
  const hasHead = (end: Point): boolean =>
    [1, -1].every((side) => barbsAt(end).some((aside) => aside * side > TOUCHING / 3));
  const compact = points.every((point) => shaft.some((end) => distance(point, end) < LARGEST_MARK));
  return compact && shaft.some(hasHead) ? shaft : undefined;
}
