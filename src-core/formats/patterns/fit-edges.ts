import {
  between,
  distance,
  polyline,
  segmentDistance,
  signedArea,
  spline,
  nearestOn,
  type Point,
} from '../../pattern/curve';
import { followEnds } from '../../pattern/grading';
import type { Edge } from '../../pattern/pattern';
import { minus } from '../../pattern/plane';
import { nearestPosition, pointAtPosition, turnAt } from '../../pattern/polylines';
import { pointsOf, type Trace, type Vertex } from './trace';

/** Turns that make a corner: where the file marks none, where two exact curves meet, and even at a curve point. */
const CORNER = { unmarked: 0.45, exact: 0.12, always: 0.9 };
/** A curve through a vertex would bow this far from the lines to its neighbours, so they are not chords of one. */
const KINK = 0.0025;
/** The same where the file has no curve points, and so draws its curves finely. */
const UNMARKED_KINK = 0.001;
const MOST_CURVE_POINTS = 150;
/** More curve points than this on one edge are a curve that was sampled, not one that was drawn through them. */
const MOST_DRAWN_POINTS = 24;

export interface Tolerance {
  distance: number;
  /** By how much an edge may change its piece, to be the smooth curve that the file's points stand for. */
  area: number;
}

/** Gives the name of the rule that moves a point by these offsets, one for each size. */
export type RuleMaker = (offsets: Point[], name?: string) => string;

function cornersOf(trace: Trace): number[] {
  const { vertices, closed } = trace;
  const points = pointsOf(trace);
  const last = points.length - 1;
  const exactEnds = new Set(vertices.flatMap(({ curve }) => (curve ? String(curve.end) : [])));
  const corners = points.flatMap((at, index) => {
    const { corner, curve } = vertices[index];
    if (corner || (!closed && (index === 0 || index === last))) return index;
    const turn = Math.abs(turnAt(points, index));
    const sides = [points.at(index - 1)!, points[(index + 1) % points.length]].map((next) =>
      distance(at, next),
    );
    const joint = [curve !== undefined, exactEnds.has(String(at))];
    // A long straight that runs smoothly into a curve is still an edge of its own.
    if (joint[0] !== joint[1] && sides[joint[0] ? 0 : 1] > 0.05) return index;
    const limit = joint.includes(true) ? CORNER.exact : corner === false ? CORNER.always : CORNER.unmarked;
    const bow = (Math.min(...sides) * turn) / 8;
    return turn > limit || bow > (corner === undefined ? UNMARKED_KINK : KINK) ? index : [];
  });
  if (corners.length > 1) return corners;
  const first = corners[0] ?? 0;
  return [first, (first + (points.length >> 1)) % points.length].sort((a, b) => a - b);
}

/** The fewest places along a polyline, near enough, whose spline stays within the tolerance of it. */
function curvePositions(points: Point[], tolerance: number): number[] {
  const last = points.length - 1;

  const source = polyline(points);
  const halfway = (from: number, to: number): number => {
    const [first, final] = [Math.floor(from) + 1, Math.ceil(to) - 1];
    if (first > final) return (from + to) / 2;
    const middle = between(pointAtPosition(points, from), pointAtPosition(points, to), 0.5);
    const near = Math.round(
      first - 1 + nearestPosition(polyline(points.slice(first - 1, final + 2)), middle),
    );
    return Math.min(final, Math.max(first, near));
  };
  const stops = [0, halfway(0, last), last];
  while (stops.length < MOST_CURVE_POINTS) {
    const curve = spline(stops.map((stop) => pointAtPosition(points, stop))).points;
    const steps = (curve.length - 1) / (stops.length - 1);
    const errors = stops.slice(1).map((to, span) => {
      const piece = polyline(curve.slice(span * steps, (span + 1) * steps + 1));
      const passed = source.points.slice(Math.floor(stops[span]), Math.ceil(to) + 1);
      const near = polyline(passed);
      return Math.max(
        ...piece.points.map((point) => nearestOn(near, point).distance),
        ...passed.slice(1, -1).map((point) => nearestOn(piece, point).distance),
      );
    });
    const worst = errors.indexOf(Math.max(...errors));
    if (errors[worst] <= tolerance) break;
    stops.splice(worst + 1, 0, halfway(stops[worst], stops[worst + 1]));
  }
  return stops.slice(1, -1);
}

/** Some systems give a curve as its few curve points, and mean the spline through them. */
function isDrawnThrough(run: Vertex[], tolerance: Tolerance): boolean {
  if (run.length > MOST_DRAWN_POINTS || !run.slice(1, -1).every(({ corner }) => corner === false))
    return false;
  const points = run.map(({ at }) => at);
  const [chords, curve] = [polyline(points), spline(points).points];
  return (
    Math.abs(signedArea(curve) - signedArea(points)) < tolerance.area &&
    curve.every((point) => nearestOn(chords, point).distance < KINK)
  );
}

export function ruleFor({ at, sizes, rule }: Vertex, makeRule: RuleMaker): string | undefined {
  return (
    sizes &&
    makeRule(
      sizes.map((each) => minus(each, at)),
      rule,
    )
  );
}

function fitEdge(id: string, run: Vertex[], tolerance: Tolerance, makeRule: RuleMaker): Edge {
  const [first, last] = [run[0], run.at(-1)!];
  const edge: Edge = { id, start: first.at };
  const { curve, sizes } = first;
  if (sizes) edge.rule = ruleFor(first, makeRule);
  else if (curve && distance(curve.end, last.at) < tolerance.distance) {
    return curve.controls ? { ...edge, controls: curve.controls } : { ...edge, bulge: curve.bulge };
  }

  const points = run.map(({ at }) => at);
  if (points.every((point) => segmentDistance(first.at, last.at, ...point) <= tolerance.distance))
    return edge;
  const positions = isDrawnThrough(run, tolerance)
    ? [...run.keys()].slice(1, -1)
    : curvePositions(points, tolerance.distance);
  const inner = positions.map((position) => pointAtPosition(points, position));
  edge.through = inner;
  if (!sizes) return edge;

  const bySize = sizes.map((_, size) => run.map((vertex) => vertex.sizes![size]));
  const beyond = positions.map((position, index) =>
    bySize.map((sized) => {
      const moves = [minus(sized[0], first.at), minus(sized.at(-1)!, last.at)];
      const followed = followEnds(inner[index], [first.at, last.at], moves);
      return minus(minus(pointAtPosition(sized, position), inner[index]), followed);
    }),
  );
  if (beyond.flat().some((offset) => Math.hypot(...offset) > tolerance.distance)) {
    edge.innerRules = beyond.map((offsets) => makeRule(offsets));
  }
  return edge;
}

/** One edge from each corner to the next: straight, the file's own curve, or a spline through few points. */
export function fitEdges(
  trace: Trace,
  tolerance: Tolerance,
  nextId: () => string,
  makeRule: RuleMaker,
): Edge[] {
  const corners = cornersOf(trace);
  const count = trace.vertices.length;
  if (trace.closed) corners.push(corners[0] + count);
  const twice = [...trace.vertices, ...trace.vertices];
  return corners
    .slice(1)
    .map((end, index) => fitEdge(nextId(), twice.slice(corners[index], end + 1), tolerance, makeRule));
}
