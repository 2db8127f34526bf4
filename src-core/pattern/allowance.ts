import { FillRule, intersect, union, type Path64 } from 'clipper2-ts';
import { between, curveLength, distance, polyline, signedArea, type Point } from './curve';
import type { DraftEdge, DraftPanel } from './draft';
import {
  angleBetween,
  cross,
  direction,
  dot,
  leftOf,
  meeting,
  minus,
  plus,
  rotation,
  scaled,
  through,
} from './plane';

/** Clipper works in whole numbers: here, micrometres. */
export const GRID = 1e6;
export const onGrid = (points: Point[]): Path64 =>
  points.map(([x, y]) => ({ x: Math.round(x * GRID), y: Math.round(y * GRID) }));
/** A corner reaches no further than this many allowances beyond its edges. */
const REACH = 2.5;
/** The sine of the turn below which edges run on too nearly in line to be squared or mirrored. */
const SLIGHT = 0.2;
const ROUND_STEP = Math.PI / 24;
/** Where two edges ask for different corners, the later in this list wins. */
const PRECEDENCE = ['mitre', 'bevel', 'round', 'square', 'mirror'] as const;

/** One of the two edges at a corner. */
interface Arm {
  /** Along the edge, away from the corner. */
  away: Point;
  outward: Point;
  width: number;
  length: number;
  corner: (typeof PRECEDENCE)[number];
}

interface Corner {
  points: Point[];
  /** How much of the edges before and after it the corner's points stand in for. */
  trims: [number, number];
}

/**
 * The line to cut along: the outline with each edge's allowance, in the outline's winding. It is the union of the
 * piece and its allowances, so it never enters the piece. A half panel gets none along or beyond its fold.
 */
export function cutLine(panel: DraftPanel): Point[] {
  const [outline] = panel.loops;
  const sewing = outline.flatMap(({ curve }) => curve.points.slice(0, -1));
  if (outline.every(({ allowance, dart }) => !(allowance > 0) && !dart)) return sewing;

  const clockwise = signedArea(sewing) < 0;
  const edges = (clockwise ? outline.toReversed() : outline)
    .map((edge) => ({
      ...edge,
      curve: clockwise ? polyline(edge.curve.points.toReversed()) : edge.curve,
      allowance: edge.id === panel.fold ? 0 : Math.max(0, edge.allowance),
    }))
    .filter(({ curve }) => curveLength(curve) > 1 / GRID);
  if (edges.length < 2) return sewing;

  // A wide dart's cap can pass through other cloth, so the edges' own allowances are found without it as well.
  const bare = edges.map((edge): DraftEdge =>
    edge.dart ? { ...edge, allowance: 0, corner: 'bevel' } : edge,
  );
  const loops = edges.some(({ dart }) => dart) ? [closeDarts(edges), bare] : [edges];
  let allowances = loops.flatMap((loop) => union([onGrid(rawOffset(loop))], FillRule.Positive));
  const fold = edges.find(({ id }) => id === panel.fold)?.curve.points;
  if (fold) allowances = intersect(allowances, [onGrid(halfPlane(fold[0], fold.at(-1)!))], FillRule.NonZero);

  const [whole = sewing] = union(
    allowances,
    [onGrid(clockwise ? sewing.toReversed() : sewing)],
    FillRule.NonZero,
  )
    .map((path) => path.map(({ x, y }): Point => [x / GRID, y / GRID]))
    .sort((a, b) => signedArea(b) - signedArea(a));
  return signedArea(whole) < 0 === clockwise ? whole : whole.toReversed();
}

/** Enough of what lies to the left of a line to hold any panel. */
export function halfPlane(from: Point, to: Point): Point[] {
  const along = scaled(direction(from, to), 20);
  const [back, ahead] = [plus(from, along, -1), plus(to, along)];
  return [back, ahead, plus(ahead, leftOf(along)), plus(back, leftOf(along))];
}

/** Puts a cap in place of each dart's legs, high enough for the folded dart to be caught in the seam. */
function closeDarts(edges: DraftEdge[]): DraftEdge[] {
  const first = edges.findIndex(({ dart }) => !dart);
  if (first < 0) return edges;
  const loop = [...edges.slice(first), ...edges.slice(0, first + 1)];
  const closed: DraftEdge[] = [];
  for (let index = 0; index < loop.length - 1; index++) {
    const legs = loop.slice(index, index + 2);
    // Legs that have been pulled outward are no dart any more.
    if (!legs.every(({ dart }) => dart) || signedArea(legs.flatMap(({ curve }) => curve.points)) >= 0) {
      closed.push(loop[index]);
      continue;
    }
    const [before, inward, outward, after] = loop.slice(index - 1, ++index + 2);
    const [start, apex, end] = [
      inward.curve.points[0],
      outward.curve.points[0],
      outward.curve.points.at(-1)!,
    ];
    const middle = between(start, end, 0.5);
    const axis = direction(apex, middle);
    const rises = [
      meeting(middle, axis, start, direction(before.curve.points.at(-2)!, start)),
      meeting(middle, axis, end, direction(after.curve.points[1], end)),
    ].map((rise) => Math.min(rise ?? 0, distance(start, end) / 2));
    const curve = polyline([start, plus(middle, axis, Math.max(...rises)), end]);
    const allowance = Math.max(before.allowance, after.allowance);
    if (distance(start, end) > 1 / GRID) closed.push({ ...inward, curve, allowance, corner: undefined });
  }
  return closed;
}

/**
 * Each segment of an anticlockwise loop moved outward, and joined to the next. The result may loop over itself; what
 * it winds around positively is the offset (Chen and McMains' rule, which Clipper applies).
 */
function rawOffset(edges: DraftEdge[]): Point[] {
  const arm = ({ curve, allowance, corner = 'mitre' }: DraftEdge, from: number, to: number): Arm => {
    const away = direction(curve.points.at(from)!, curve.points.at(to)!);
    const outward = scaled(leftOf(away), to > from ? -1 : 1);
    return { away, outward, width: allowance, length: curveLength(curve), corner };
  };
  const corners = edges.map((edge, index) =>
    cornerAt(edge.curve.points[0], arm(edges.at(index - 1)!, -1, -2), arm(edge, 0, 1)),
  );
  return edges.flatMap((edge, index) => {
    const { points, distances } = edge.curve;
    const from = corners[index].trims[1];
    const to = curveLength(edge.curve) - corners[(index + 1) % edges.length].trims[0];
    const plain = { ...edge, corner: undefined };
    const inner = points.flatMap((point, at) =>
      distances[at] > from && distances[at] < to && at < points.length - 1
        ? cornerAt(point, arm(plain, at, at - 1), arm(plain, at, at + 1)).points
        : [],
    );
    return [...corners[index].points, ...inner];
  });
}

function cornerAt(vertex: Point, before: Arm, after: Arm): Corner {
  const [end, start] = [before, after].map(({ outward, width }) => plus(vertex, outward, width));
  const sine = cross(after.away, before.away);
  const plain: Corner = { points: [end, start], trims: [0, 0] };
  if (Math.abs(sine) < 1e-9 && dot(before.away, after.away) < 0) return plain;
  if (sine < 0) return { points: [end, vertex, start], trims: [0, 0] };

  const reach = REACH * Math.max(before.width, after.width);
  const fitted = (points: Point[]): Corner | undefined => {
    const back = [dot(minus(points[0], end), before.away), dot(minus(points.at(-1)!, start), after.away)];
    const fits = [before, after].every(
      ({ length }, side) => back[side] < length / 2 && Math.abs(back[side]) <= reach,
    );
    return fits ? { points, trims: [Math.max(0, back[0]), Math.max(0, back[1])] } : undefined;
  };
  const afterWins = PRECEDENCE.indexOf(after.corner) >= PRECEDENCE.indexOf(before.corner);
  const [own, other] = afterWins ? [after, before] : [before, after];
  if (own.corner === 'bevel') return plain;
  if (own.corner === 'round') return { points: rounded(vertex, before, after), trims: [0, 0] };
  if (own.corner !== 'mitre' && sine > SLIGHT) {
    // Where the edge's own sewing line, run on, meets its neighbour's cut line.
    const foot = plus(vertex, own.away, -other.width / sine);
    // Turned up, a mirrored allowance lies along the neighbour's cut line.
    const lean = own.corner === 'mirror' ? (own.width * dot(own.away, other.away)) / sine : 0;
    const tip = plus(plus(foot, own.outward, own.width), own.away, lean);
    const shaped = fitted(afterWins ? [foot, tip] : [tip, foot]);
    if (shaped) return shaped;
  }

  const beyond = [
    meeting(end, before.away, start, after.away),
    meeting(start, after.away, end, before.away),
  ].map((back) => -(back ?? -Infinity));
  const mitre = fitted([plus(end, before.away, -beyond[0])]);
  if (mitre) return mitre;
  const blunt = beyond.map((length) => Math.min(Math.abs(length), reach / 2));
  // Unequal allowances on edges nearly in line meet in a step.
  return dot(before.away, after.away) < 0
    ? plain
    : { points: [plus(end, before.away, -blunt[0]), plus(start, after.away, -blunt[1])], trims: [0, 0] };
}

function rounded(vertex: Point, before: Arm, after: Arm): Point[] {
  const sweep = Math.abs(angleBetween(before.outward, after.outward));
  const steps = Math.max(1, Math.ceil(sweep / ROUND_STEP));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const width = before.width + ((after.width - before.width) * step) / steps;
    return plus(vertex, through(rotation((sweep * step) / steps), before.outward), width);
  });
}
