import {
  crossingsOf,
  curveLength,
  distance,
  encloses,
  nearestOn,
  pointAt,
  polyline,
  signedArea,
  tangentAt,
  type Point,
} from '../curve';
import { InputError } from '../../input-error';
import { edgesOf, endOf, placesOf } from '../paths';
import type { Edge, EdgeRange, Line, Panel } from '../pattern';
import { angleBetween, minus, plus, rotation, turned } from '../plane';
import { areaOf, ring } from '../polylines';
import { blend } from './algebra';
import { Bench, isSymmetric, newEdgeId } from './bench';
import { cornerAt, joinAt, NEAR_CORNER, readdress, reversedEdges, splitEdge } from './edges';
import { carryPanel } from './moving';
import { clip, isClosed, isInside, mirrorPanel, newPanelId, newPanelName, paste, polygonOf } from './panels';
import { redirect } from './seams';
import { copy } from './solve';
import { edgeBefore, pointsAlong, stretchBetween } from './spreading';

/** A line that stops this short of the outline is taken to reach it. */
const SHORTFALL = 0.005;
const GAP_ON_PAGE = 0.04;

/** The index of the line's edge that starts at a point, after a split if one is needed. At its end, their count. */
function stopAt(bench: Bench, panel: Panel, line: Line, point: Point): number {
  const { index, curve, nearest } = line.edges
    .map(({ id }, index) => ({ index, curve: bench.curve(panel, id) }))
    .map((each) => ({ ...each, nearest: nearestOn(each.curve, point) }))
    .reduce((best, each) => (each.nearest.distance < best.nearest.distance ? each : best));
  if (nearest.fraction * curveLength(curve) < NEAR_CORNER) return index;
  if ((1 - nearest.fraction) * curveLength(curve) >= NEAR_CORNER)
    splitEdge(bench, panel, line.edges[index].id, nearest.fraction);
  return index + 1;
}

/** Where a line first enters the cloth and where it leaves it again. */
function passage(bench: Bench, panel: Panel, line: Line): [Point, Point] | undefined {
  const own = polyline(pointsAlong(bench, panel, line.edges));
  const reach = (end: number): Point =>
    plus(pointAt(own, end), tangentAt(own, end), end ? SHORTFALL : -SHORTFALL);
  const path = polyline([reach(0), ...own.points, reach(1)]);
  const outline = polygonOf(bench, panel);
  const rim = ring(outline);
  const crossings = crossingsOf(path, rim);
  const index = crossings.findIndex(({ point, fractions }, at) => {
    const next = crossings[at + 1];
    const middle = next && pointAt(path, (fractions[0] + next.fractions[0]) / 2);
    return (
      middle &&
      distance(point, next.point) > SHORTFALL &&
      encloses([outline], ...middle) &&
      nearestOn(rim, middle).distance > NEAR_CORNER
    );
  });
  return index < 0 ? undefined : [crossings[index].point, crossings[index + 1].point];
}

/** Cuts a panel in two along one of its internal lines, and sews the two together again. Gives the new panel. */
export function cutAlong(bench: Bench, panel: Panel, line: Line): Panel {
  const ends =
    passage(bench, panel, line) ?? bench.refuse(panel, 'the line must cross it from one side to the other');
  bench.release(panel);
  const first = stopAt(bench, panel, line, ends[0]);
  const chain = line.edges.slice(first, stopAt(bench, panel, line, ends[1]));
  if (!chain.length) bench.refuse(panel, 'the line must cross it from one side to the other');
  const knife = polyline(pointsAlong(bench, panel, chain));
  for (const edges of panel.holes ?? []) {
    if (crossingsOf(knife, polyline(pointsAlong(bench, panel, edges))).length)
      bench.refuse(panel, 'the line runs through a hole');
  }
  for (const other of (panel.lines ?? []).filter((each) => each !== line)) {
    for (const { point } of crossingsOf(knife, polyline(pointsAlong(bench, panel, other.edges))))
      stopAt(bench, panel, other, point);
  }

  const foldEnd = panel.fold === undefined ? undefined : bench.site(panel, panel.fold).end;
  const corners = ends.map((point) => cornerAt(bench, panel, point, 'split'));
  if (corners[0] === corners[1]) bench.refuse(panel, 'the line must cross it from one side to the other');
  const folds = panel.outline
    .filter(({ id }) => id === panel.fold || bench.site(panel, id).end === foldEnd)
    .map(({ id }) => id);
  const [entry, exit] = corners.map((id) => bench.site(panel, id).edge);
  Object.assign(chain[0], { start: copy(entry.start), rule: entry.rule });
  const back = reversedEdges({ edges: chain, line: { edges: chain, end: exit.start, endRule: exit.rule } });
  const loops = [
    [...chain, ...stretchBetween(panel, corners[1], corners[0])],
    [...back, ...stretchBetween(panel, corners[0], corners[1])],
  ];
  const polygons = loops.map((edges) => polygonOf(bench, panel, { edges }));
  const kept = areaOf(polygons[0]) >= areaOf(polygons[1]) ? 0 : 1;

  const other: Panel = {
    ...copy(panel),
    id: newPanelId(bench, panel.id),
    name: newPanelName(bench, panel.name),
  };
  const leaves = (point: Point): boolean => encloses([polygons[1 - kept]], ...point);
  const middleOf = ({ id }: Edge): Point => pointAt(bench.curve(panel, id), 0.5);
  const runs = (panel.lines ?? [])
    .filter((each) => each !== line)
    .flatMap((each) => runsOf(each, (edge) => leaves(middleOf(edge))));
  const holes = (panel.holes ?? []).map((edges) => ({ edges, leaving: leaves(middleOf(edges[0])) }));
  const marks = new Map(
    [...(panel.drills ?? []), ...(panel.labels ?? [])].map((mark) => [
      mark as object,
      leaves(bench.point(mark.at)),
    ]),
  );
  const symmetric = isSymmetric(panel);
  for (const [piece, leaving] of [
    [other, true],
    [panel, false],
  ] as const) {
    const outline = loops[leaving ? 1 - kept : kept];
    const fold = outline.find(({ id }) => folds.includes(id))?.id;
    Object.assign(piece, {
      outline,
      fold,
      pair: panel.pair || (symmetric && !fold) || undefined,
      lines: runs.filter((run) => run.side === leaving).map((run) => run.line),
      holes: holes.filter((hole) => hole.leaving === leaving).map(({ edges }) => edges),
      drills: panel.drills?.filter((mark) => marks.get(mark) === leaving),
      labels: panel.labels?.filter((mark) => marks.get(mark) === leaving),
    });
  }
  bench.pattern.panels.splice(bench.pattern.panels.indexOf(panel) + 1, 0, other);

  const cutIds = chain.map(({ id }) => id);
  for (const id of kept ? cutIds : [])
    redirect(bench.pattern, panel.id, id, [{ was: [0, 1], now: [1, 0], panel: panel.id, edge: id }]);
  readdress(
    bench,
    panel.id,
    other.id,
    new Map(edgesOf(other).flatMap(({ id }) => (cutIds.includes(id) ? [] : [[id, id] as const]))),
  );
  const side = (owner: Panel, from: number): EdgeRange[] =>
    cutIds.map((edge) => ({ panel: owner.id, edge, from, to: 1 - from }));
  const seam = bench.addSeam('cut', [side(panel, kept), side(other, 1 - kept)], symmetric);
  if (line.foldAngle !== undefined) seam.foldAngle = line.foldAngle;
  partOnPage(other, polygons[1 - kept], knife.points[0], knife.points.at(-1)!, 1 - kept);
  return other;
}

/** A line as the runs of its edges that lie on one side or the other. */
function runsOf(line: Line, sideOf: (edge: Edge) => boolean): { line: Line; side: boolean }[] {
  const runs: { line: Line; side: boolean }[] = [];
  line.edges.forEach((edge, index) => {
    const side = sideOf(edge);
    if (runs.at(-1)?.side !== side) runs.push({ line: { ...line, edges: [] }, side });
    const run = runs.at(-1)!.line;
    run.edges.push(edge);
    Object.assign(run, {
      end: copy(endOf({ edges: line.edges, line }, index)),
      endRule: line.edges[index + 1]?.rule ?? line.endRule,
    });
  });
  return runs;
}

/** Moves a piece away from the cut on the page, so that both edges can be seen. */
function partOnPage(piece: Panel, polygon: Point[], from: Point, to: Point, reversed: number): void {
  const way = Math.sign(signedArea(polygon)) * (reversed ? -1 : 1) * (GAP_ON_PAGE / distance(from, to));
  const [x, y] = [(from[1] - to[1]) * way, (to[0] - from[0]) * way];
  [piece.page, piece.twinPage].forEach((place, twin) => {
    if (!place) return;
    place.position = plus(place.position, turned(rotation(place.angle), [twin ? -x : x, y]));
  });
}

/** A new panel with the shape that a panel's outline and internal lines enclose around a point. */
export function trace(bench: Bench, source: Panel, point: Point, by: Point): Panel {
  if (!isInside(bench, source, point)) bench.refuse(source, 'choose a place in the cloth');
  const work = new Bench(copy(bench.pattern), bench.inputs);
  work.pattern.seams = [];
  let [piece] = paste(work, clip(work, [source.id]), by);
  const loops = (piece.lines ?? [])
    .filter((line) => isClosed(work, line))
    .map(({ edges }) => ({ edges, polygon: polygonOf(work, piece, { edges }) }))
    .filter(({ polygon }) => encloses([polygon], ...point))
    .sort((a, b) => areaOf(a.polygon) - areaOf(b.polygon));
  if (loops.length) {
    work.release(piece);
    Object.assign(piece, { outline: loops[0].edges, pair: isSymmetric(piece) || undefined });
    for (const key of ['fold', 'lines', 'holes', 'drills', 'labels'] as const) delete piece[key];
  }
  const tried = new Set<Line>();
  for (let line; (line = piece.lines?.find((each) => !tried.has(each)));) {
    tried.add(line);
    try {
      const other = cutAlong(work, piece, line);
      if (isInside(work, other, point)) piece = other;
    } catch (error) {
      // A line that does not cross this part bounds nothing.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const clipping = clip(work, [piece.id]);
  clipping.pattern.seams = clip(bench, [source.id]).pattern.seams.flatMap((seam) => {
    const whole = seam.sides.flat().every(({ edge }) => {
      const there = edgesOf(piece).some(({ id }) => id === edge);
      return (
        there &&
        Math.abs(curveLength(work.curve(piece, edge)) - curveLength(bench.curve(source, edge))) < 1e-6
      );
    });
    for (const range of seam.sides.flat()) range.panel = piece.id;
    return whole ? [seam] : [];
  });
  const page = source.page && { ...source.page, position: plus(source.page.position, by) };
  Object.assign(clipping.pattern.panels[0], { name: source.name, page, twinPage: undefined });
  return paste(bench, clipping, [0, 0])[0];
}

/** Joins two panels into one along an edge of each, which must be equally long. The second is brought to the first. */
export function joinPanels(bench: Bench, first: [Panel, string], second: [Panel, string]): Panel {
  const swapped = first[0].fold === undefined && second[0].fold !== undefined;
  const [[panel, edge], [other, otherEdge]] = swapped ? [second, first] : [first, second];
  if (panel === other) bench.refuse(panel, 'choose an edge on each of two panels');
  if (isSymmetric(panel) !== isSymmetric(other))
    bench.refuse(other, 'only one of the two has a mirrored side');
  for (const [owner, id] of [first, second]) {
    if (id === owner.fold || bench.site(owner, id).edges !== owner.outline)
      bench.refuse(owner, 'choose an edge of its outline, off the fold');
    bench.release(owner);
  }
  const chordOf = (owner: Panel, id: string): Point =>
    minus(bench.point(bench.site(owner, id).end), bench.point(bench.site(owner, id).edge.start));
  const mismatch = Math.hypot(...chordOf(panel, edge)) - Math.hypot(...chordOf(other, otherEdge));
  if (Math.abs(mismatch) > SHORTFALL)
    bench.refuse(other, `the edges differ by ${Math.abs(mismatch * 1000).toFixed(0)} mm; true them first`);

  if (!panel.flipped !== !other.flipped) mirrorPanel(bench, other);
  if (signedArea(polygonOf(bench, panel)) * signedArea(polygonOf(bench, other)) < 0) {
    other.outline = reversedEdges({ edges: other.outline });
    for (const { id } of other.outline)
      redirect(bench.pattern, other.id, id, [{ was: [0, 1], now: [1, 0], panel: other.id, edge: id }]);
  }
  const [here, there] = [bench.site(panel, edge), bench.site(other, otherEdge)];
  const origin = copy(there.edge.start);
  carryPanel(
    bench,
    other,
    rotation(angleBetween(minus([0, 0], chordOf(other, otherEdge)), chordOf(panel, edge))),
    origin,
  );
  for (const place of placesOf(other))
    Object.assign(
      place,
      blend([
        [1, place],
        [-1, origin],
        [1, here.end],
      ]),
    );

  const ids = new Map<string, string>();
  for (const { id } of edgesOf(other)) {
    const taken = [...ids.values(), ...edgesOf(other).map((each) => each.id)];
    ids.set(id, edgesOf(panel).some((each) => each.id === id) ? newEdgeId(panel, id, taken) : id);
  }
  readdress(bench, other.id, panel.id, ids);
  const added = [...other.outline.slice(there.index + 1), ...other.outline.slice(0, there.index)];
  for (const each of edgesOf(other)) each.id = ids.get(each.id)!;
  for (const each of added) if (other.allowance !== panel.allowance) each.allowance ??= other.allowance ?? 0;
  added[0].start = here.edge.start;
  panel.outline.splice(here.index, 1, ...added);
  for (const key of ['holes', 'lines', 'drills', 'labels'] as const)
    Object.assign(panel, { [key]: [...(panel[key] ?? []), ...(other[key] ?? [])] });
  bench.pattern.panels.splice(bench.pattern.panels.indexOf(other), 1);

  const otherFold = ids.get(other.fold ?? '');
  if (otherFold && panel.fold !== undefined) {
    const later = [
      [panel.fold, otherFold],
      [otherFold, panel.fold],
    ].find(([a, b]) => edgeBefore(panel, b).id === a);
    joinAt(bench, panel, later?.[1] ?? bench.refuse(other, 'their folds do not meet'));
  }
  return panel;
}
