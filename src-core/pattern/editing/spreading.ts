import { between, curveLength, distance, encloses, signedArea, tangentAt, type Point } from '../curve';
import { endOf, innerPlaces, pathsOf, type Place } from '../paths';
import type { Dimension, Edge, EdgeRange, Panel } from '../pattern';
import { cross, direction, dot, leftOf, plus, rotation, scaled } from '../plane';
import { combine } from './algebra';
import { isSymmetric, newEdgeId, type Bench } from './bench';
import { continuing, cornerAt } from './edges';
import { carryPanel, carryPlace } from './moving';
import { addLine, isInside } from './panels';
import { sewAcross } from './seams';
import { copy } from './solve';

/** The outline's edges from the start of one to the start of another. */
export function stretchBetween({ outline }: Panel, from: string, to: string): Edge[] {
  const [first, last] = [from, to].map((id) => outline.findIndex((edge) => edge.id === id));
  return first <= last ? outline.slice(first, last) : [...outline.slice(first), ...outline.slice(0, last)];
}

export function edgeBefore({ outline }: Panel, id: string): Edge {
  return outline.at(outline.findIndex((edge) => edge.id === id) - 1)!;
}

export function insertBefore({ outline }: Panel, id: string, ...edges: Edge[]): void {
  outline.splice(
    outline.findIndex((edge) => edge.id === id),
    0,
    ...edges,
  );
}

/** The points of a run of edges, its end included. */
export function pointsAlong(bench: Bench, panel: Panel, edges: Edge[]): Point[] {
  return edges.flatMap(({ id }, index) => bench.curve(panel, id).points.slice(index ? 1 : 0));
}

/** Of two stretches that make up an outline, the one to move: never that with the fold, and else the smaller. */
export function lighter(bench: Bench, panel: Panel, stretches: Edge[][], closedAt: Point[] = []): number {
  const weights = stretches.map((edges) =>
    edges.some(({ id }) => id === panel.fold)
      ? Infinity
      : Math.abs(signedArea([...pointsAlong(bench, panel, edges), ...closedAt])),
  );
  return weights[0] <= weights[1] ? 0 : 1;
}

/** Carries the holes, lines and marks that lie in a region of a panel. */
export function carryWithin(bench: Bench, panel: Panel, region: Point[], move: (place: Place) => void): void {
  const inside = (place: Place, towards = place): boolean =>
    // A line's end lies on the outline, so it is judged from a little further along.
    encloses([region], ...between(bench.point(place), bench.point(towards), 0.01));
  const places = pathsOf(panel)
    .slice(1)
    .flatMap((path) => [
      ...path.edges.flatMap((edge, index) =>
        [edge.start, ...innerPlaces(edge)].filter((place) => inside(place, endOf(path, index))),
      ),
      ...(path.line && inside(path.line.end, path.edges.at(-1)!.start) ? [path.line.end] : []),
    ]);
  const marks = [...(panel.drills ?? []), ...(panel.labels ?? [])]
    .map(({ at }) => at)
    .filter((at) => inside(at));
  for (const place of [...places, ...marks]) move(place);
}

/** A straight slash across a panel: the ids of the edges that start at its ends, the moving stretch running from the first. */
interface Slash {
  corners: [string, string];
  moving: Edge[];
  region: Point[];
  /** Square to the slash, towards the side that moves. */
  across: Point;
  /** Which of `corners` is at the point that was given first. */
  first: number;
}

function slashAt(bench: Bench, panel: Panel, ids: string[]): Slash {
  if (ids[0] === ids[1]) bench.refuse(panel, 'the line must run from one place on the outline to another');
  const stretches = [stretchBetween(panel, ids[0], ids[1]), stretchBetween(panel, ids[1], ids[0])];
  const first = lighter(bench, panel, stretches);
  const region = pointsAlong(bench, panel, stretches[first]);
  const [from, to] = [region[0], region.at(-1)!];
  const crosses = [0.05, 0.25, 0.5, 0.75, 0.95].every((share) =>
    isInside(bench, panel, between(from, to, share)),
  );
  if (!crosses || Math.abs(signedArea(region)) < 1e-6)
    bench.refuse(panel, 'the line must run through the cloth all the way');
  const across = scaled(leftOf(direction(from, to)), -Math.sign(signedArea(region)));
  return { corners: [ids[first], ids[1 - first]], moving: stretches[first], region, across, first };
}

function slash(bench: Bench, panel: Panel, from: Point, to: Point): Slash {
  bench.release(panel);
  return slashAt(
    bench,
    panel,
    [from, to].map((point) => cornerAt(bench, panel, point)),
  );
}

/** Moves the slash's side, and fills each end that opens with a new edge. Gives those, by end. */
function open(
  bench: Bench,
  panel: Panel,
  { corners, moving, region }: Slash,
  move: (place: Place) => void,
  hinge?: number,
): (Edge | undefined)[] {
  const starts = corners.map((id) => copy(bench.site(panel, id).edge.start));
  carryWithin(bench, panel, region, move);
  for (const edge of moving) [edge.start, ...innerPlaces(edge)].forEach(move);
  move(starts[1]);
  return corners.map((id, end) => {
    if (end === hinge) return undefined;
    const [before, after] = [edgeBefore(panel, id), bench.site(panel, id).edge];
    const filler = {
      ...continuing(before.id === panel.fold ? after : before, newEdgeId(panel, before.id), starts[end]),
      rule: after.rule,
    };
    insertBefore(panel, id, filler);
    return filler;
  });
}

const shifting =
  (way: Point, amount: Dimension) =>
  (place: Place): void =>
    place.forEach(
      (value, axis) =>
        (place[axis] = combine([
          [1, value],
          [way[axis], amount],
        ])),
    );

function sewFiller(bench: Bench, panel: Panel, filler: Edge | undefined, next: string): void {
  if (filler) sewAcross(bench.pattern, panel.id, edgeBefore(panel, filler.id).id, [filler.id], next);
}

/** Slashes from a hinge to an opening, both on the outline, and opens it by a width: as a wedge, or evenly. */
export function spread(
  bench: Bench,
  panel: Panel,
  hinge: Point,
  opening: Point,
  width: Dimension,
  evenly: boolean,
): void {
  const cut = slash(bench, panel, hinge, opening);
  const amount = bench.value(width);
  if (!(amount > 1e-4)) bench.refuse(panel, 'there is nothing to spread it by');
  let fillers: (Edge | undefined)[];
  if (evenly) fillers = open(bench, panel, cut, shifting(cut.across, width));
  else {
    const centre = copy(bench.site(panel, cut.corners[cut.first]).edge.start);
    const way = Math.sign(cross(direction(hinge, opening), cut.across));
    const frame = rotation(way * 2 * Math.asin(Math.min(0.9, amount / 2 / distance(hinge, opening))));
    fillers = open(bench, panel, cut, (place) => carryPlace(place, frame, centre), cut.first);
    for (const edge of cut.moving) edge.rule = bench.turnedRule(edge.rule, frame);
    if (typeof width === 'string')
      bench.notes.push('A wedge opens by a fixed angle, so its width does not follow its formula.');
  }
  fillers.forEach((filler, end) => sewFiller(bench, panel, filler, cut.corners[end]));
}

export type PleatKind = 'knife' | 'reversed' | 'inverted box';

/** Adds a pleat's cloth along a line across the panel, its two folds, and the seams that hold it at its head. */
export function addPleat(
  bench: Bench,
  panel: Panel,
  head: Point,
  foot: Point,
  depth: Dimension,
  kind: PleatKind,
): void {
  if (!(bench.value(depth) > 0.002)) bench.refuse(panel, 'a pleat needs some depth');
  const cut = slash(bench, panel, head, foot);
  const ends = [cut.corners[cut.first], cut.corners[1 - cut.first]];
  const fillers = pleat(bench, panel, ends, depth, kind !== 'reversed');
  if (kind === 'inverted box') pleat(bench, panel, [ends[0], fillers[1]], depth, false);
}

/** @param ends The edges that start at its head and its foot. Gives the first new edge at each. */
function pleat(bench: Bench, panel: Panel, ends: string[], depth: Dimension, topFirst: boolean): string[] {
  const cut = slashAt(bench, panel, ends);
  const amount = bench.value(depth);
  const along = leftOf(cut.across);
  // The outline passes the foot in the other direction, so there the top layer is on the other hand.
  const tops = ends.map((id, end) => {
    const before = topFirst === (end === 0);
    const edge = before ? edgeBefore(panel, id).id : id;
    const curve = bench.curve(panel, edge);
    const tangent = tangentAt(curve, before ? 1 : 0);
    const slope = Math.max(-1, Math.min(1, dot(tangent, along) / (dot(tangent, cut.across) || 1e-9)));
    const share = (amount * Math.hypot(1, slope)) / curveLength(curve);
    return { before, edge, slope, share, towards: Math.sign(dot(tangent, cut.across)) * (before ? 1 : -1) };
  });
  if (tops[0].share > 1 + 1e-6)
    bench.refuse(panel, 'the pleat is deeper than the stretch of edge that it folds under');

  const fillers = open(bench, panel, cut, shifting(scaled(cut.across, 2), depth));
  const folds = tops.map(({ before, edge, slope, share, towards }, end) => {
    const first = fillers[end === 0 ? cut.first : 1 - cut.first]!;
    const after = bench.site(panel, ends[end]).edge.start;
    // The layer that turns back is the top one mirrored in the outer fold, so that their edges lie together.
    const inner = copy(before ? first.start : after);
    shifting(plus(scaled(cut.across, towards), along, -towards * slope), depth)(inner);
    const second = continuing(first, newEdgeId(panel, first.id), inner);
    insertBefore(panel, ends[end], second);

    const sewn = bench.pattern.seams.some(({ sides }) =>
      sides.flat().some((range) => range.panel === panel.id && range.edge === edge),
    );
    if ((end === 0 || sewn) && share <= 1 + 1e-6) {
      const range = (id: string, from: number, to: number): EdgeRange[] => [
        { panel: panel.id, edge: id, from, to },
      ];
      const top = before ? range(edge, Math.max(0, 1 - share), 1) : range(edge, Math.min(1, share), 0);
      bench.addSeam(
        'pleat',
        [top, before ? range(first.id, 1, 0) : range(second.id, 0, 1)],
        isSymmetric(panel),
      );
      bench.addSeam('pleat', [range(first.id, 0, 1), range(second.id, 1, 0)], isSymmetric(panel));
    }
    return { outer: copy(before ? first.start : after), inner, id: first.id };
  });
  for (const [key, foldAngle] of [
    ['outer', Math.PI],
    ['inner', -Math.PI],
  ] as const) {
    Object.assign(addLine(bench, panel, { edges: [{ start: folds[0][key] }], end: folds[1][key] }), {
      foldAngle,
    });
  }
  return folds.map(({ id }) => id);
}

/** Widens a panel along an edge, which its seam then gathers in. A panel on the fold grows away from it. */
export function gather(bench: Bench, panel: Panel, id: string, fullness: number): void {
  bench.release(panel);
  const { edge, edges, end } = bench.site(panel, id);
  if (edges !== panel.outline || id === panel.fold)
    bench.refuse(panel, 'only an edge of the outline can be gathered');
  const fold = panel.fold === undefined ? undefined : bench.site(panel, panel.fold);
  const chord = direction(bench.point(edge.start), bench.point(end));
  const square = fold && leftOf(direction(bench.point(fold.edge.start), bench.point(fold.end)));
  const [x, y] = square && Math.abs(dot(square, chord)) > 0.5 ? square : fold ? leftOf(square!) : chord;
  const wanted = fullness * curveLength(bench.curve(panel, id));
  // A curved or slanting edge grows by less than the panel does, so the stretch is repeated until it is long enough.
  for (let pass = 0; pass < 12; pass++) {
    const more = wanted / curveLength(bench.curve(panel, id)) - 1;
    if (Math.abs(more) < 1e-5) break;
    carryPanel(
      bench,
      panel,
      [1 + more * x * x, more * x * y, more * x * y, 1 + more * y * y, 0, 0],
      fold?.edge.start ?? edge.start,
    );
  }
  edge.gathered = true;
}
