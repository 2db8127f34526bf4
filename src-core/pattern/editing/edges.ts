import {
  between,
  bezier,
  polyline,
  curveLength,
  distance,
  nearestOn,
  pointAt,
  tangentAt,
  type Curve,
  type Point,
} from '../curve';
import { edgesOf, endOf, findEdge, innerPlaces, isStraight, type Path, type Place } from '../paths';
import type { Edge, Panel } from '../pattern';
import { angleBetween, minus, plus } from '../plane';
import { blend, carried, negated } from './algebra';
import { newEdgeId, type Bench } from './bench';
import { edgeName, substitute } from './formulas';
import { mergeRanges, moved, redirect } from './seams';
import { copy } from './solve';

/** A split closer than this to a corner is made at the corner. */
export const NEAR_CORNER = 2e-4;
const IN_LINE = 2e-3;
/** A curve that is redrawn through points stays this close to its shape, given no more than so many new ones. */
const [FAITHFUL, MOST_ADDED] = [1.5e-4, 12];

export type CurveKind = 'line' | 'bezier' | 'arc' | 'smooth';

export function curveKind({ controls, through, bulge }: Edge): CurveKind {
  return controls ? 'bezier' : through ? 'smooth' : bulge ? 'arc' : 'line';
}

function straighten(edge: Edge): void {
  for (const key of ['controls', 'through', 'bulge', 'innerRules'] as const) delete edge[key];
}

/** An edge's allowance and finishes, for a straight edge that continues it. */
export function continuing(edge: Edge, id: string, start: Place): Edge {
  const next = { ...copy(edge), id, start };
  straighten(next);
  for (const key of ['notches', 'rule', 'dart'] as const) delete next[key];
  return next;
}

/** A place at a point, which keeps its position relative to a chord as the measurements change. */
export function alongChord(bench: Bench, start: Place, end: Place, point: Point): Place {
  const [a, b] = [bench.point(start), bench.point(end)];
  const share = distance(a, point) / (distance(a, b) || Infinity);
  const turn = angleBetween(minus(b, a), minus(point, a));
  const [x, y] = [share * Math.cos(turn), share * Math.sin(turn)];
  return bench.like(carried(end, [x, y, -y, x, 0, 0], start), point);
}

/** A place at a point of a panel, which follows the edge that it lies on, or else the nearest corner. */
export function following(bench: Bench, panel: Panel, point: Point): Place {
  const scope = bench.scope();
  const options = panel.outline.map((edge, index) => {
    const end = endOf({ edges: panel.outline }, index);
    const curve = scope.curve(panel, edge, end);
    return {
      edge,
      end,
      on: nearestOn(curve, point).distance < NEAR_CORNER,
      far: distance(curve.points[0], point),
    };
  });
  const on = options.find((option) => option.on);
  if (on) return alongChord(bench, on.edge.start, on.end, point);
  return bench.like(options.reduce((best, each) => (each.far < best.far ? each : best)).edge.start, point);
}

/** The Bézier's parameter at a fraction of its length; its polyline has even steps of parameter. */
function parameterAt({ distances }: Curve, fraction: number): number {
  const target = fraction * distances.at(-1)!;
  const index = Math.max(
    1,
    distances.findIndex((each) => each >= target),
  );
  return (
    (index - 1 + (target - distances[index - 1]) / (distances[index] - distances[index - 1] || 1)) /
    (distances.length - 1)
  );
}

/** Adds curve points where a smooth edge strays furthest from the shape that it stands for. */
function holdShape(bench: Bench, panel: Panel, id: string, shape: Curve): void {
  const { edge, end } = bench.site(panel, id);
  for (let added = 0; edge.through && added < MOST_ADDED; added++) {
    const [worst] = bench
      .curve(panel, id)
      .points.map((point) => nearestOn(shape, point))
      .sort((a, b) => b.distance - a.distance);
    if (worst.distance < FAITHFUL) return;
    const before = edge.through.filter(
      (place) => nearestOn(shape, bench.point(place)).fraction < worst.fraction,
    );
    edge.through.splice(before.length, 0, alongChord(bench, edge.start, end, worst.point));
  }
}

/** The controls of the one Bézier of which two are the halves, if they are. */
function wholeControls(
  bench: Bench,
  first: Edge,
  second: Edge,
  end: Place,
  shape: Curve,
): Place[] | undefined {
  if (!first.controls || first.controls.length !== second.controls?.length) return undefined;
  const [before, after] = [first.controls.at(-1)!, second.controls[0]].map((place) =>
    distance(bench.point(place), bench.point(second.start)),
  );
  const share = before / (before + after);
  if (!(share > 0.02 && share < 0.98)) return undefined;
  const reaching = (from: Place, control: Place, part: number): Place =>
    blend([
      [1 - 1 / part, from],
      [1 / part, control],
    ]);
  const controls = [
    reaching(first.start, first.controls[0], share),
    reaching(end, second.controls.at(-1)!, 1 - share),
  ].slice(0, first.controls.length);
  const { points } = bezier(
    bench.point(first.start),
    controls.map((place) => bench.point(place)),
    bench.point(end),
  );
  return points.every((point) => nearestOn(shape, point).distance < FAITHFUL) ? controls : undefined;
}

/** Splits an edge without changing its shape, and gives the id of the second half. Seams, notches and formulas follow. */
export function splitEdge(bench: Bench, panel: Panel, id: string, fraction: number): string {
  const { edge, edges, index, end } = bench.site(panel, id);
  const curve = bench.curve(panel, id);
  if (Math.min(fraction, 1 - fraction) * curveLength(curve) < NEAR_CORNER / 2)
    bench.refuse(panel, 'there is a point there already');
  const onChord = (at: number): Place => alongChord(bench, edge.start, end, pointAt(curve, at));
  const second = {
    ...continuing(edge, newEdgeId(panel, id), onChord(fraction)),
    ...(edge.dart && { dart: true }),
  };

  if (edge.controls) {
    // De Casteljau's construction, on the formulas themselves.
    const share = parameterAt(curve, fraction);
    const rows = [[edge.start, ...edge.controls, end]];
    while (rows[0].length > 1) {
      const [row] = rows;
      rows.unshift(
        row.slice(1).map((place, at) =>
          blend([
            [1 - share, row[at]],
            [share, place],
          ]),
        ),
      );
    }
    second.start = rows[0][0];
    second.controls = rows.slice(1, -1).map((row) => row.at(-1)!);
    edge.controls = rows
      .slice(1, -1)
      .map((row) => row[0])
      .reverse();
  } else if (edge.through) {
    const stops = edge.through.map((place) => ({ place, at: nearestOn(curve, bench.point(place)).fraction }));
    const clear = 0.002 / curveLength(curve);
    const [before, after] = [
      stops.filter(({ at }) => at < fraction - clear),
      stops.filter(({ at }) => at > fraction + clear),
    ];
    const towards = (to: number): Place => onChord(fraction + (to - fraction) * 0.4);
    second.through = [towards(after[0]?.at ?? 1), ...after.map(({ place }) => place)];
    edge.through = [...before.map(({ place }) => place), towards(before.at(-1)?.at ?? 0)];
  } else if (edge.bulge) {
    const { bulge } = edge;
    const part = (share: number): Edge['bulge'] =>
      typeof bulge === 'number'
        ? Math.tan(share * Math.atan(bulge))
        : `tan(${share.toFixed(6)} * atan(${bulge}))`;
    [edge.bulge, second.bulge] = [part(fraction), part(1 - fraction)];
  }
  delete edge.innerRules;
  edges.splice(index + 1, 0, second);
  for (const half of [id, second.id]) holdShape(bench, panel, half, curve);

  const halves = [
    { was: [0, fraction] as Point, panel: panel.id, edge: id },
    { was: [fraction, 1] as Point, panel: panel.id, edge: second.id },
  ];
  const { notches = [] } = edge;
  setNotches(
    edge,
    notches.filter((at) => at < fraction).map((at) => moved(halves[0], at)),
  );
  setNotches(
    second,
    notches.filter((at) => at >= fraction).map((at) => moved(halves[1], at)),
  );
  redirect(bench.pattern, panel.id, id, halves);
  const length = `${panel.id}.${id}.length`;
  substitute(bench.pattern, (name) =>
    name === length ? `${length} + ${panel.id}.${second.id}.length` : undefined,
  );
  return second.id;
}

export function setNotches(edge: Edge, notches: number[]): void {
  if (notches.length) edge.notches = notches;
  else delete edge.notches;
}

/** The id of the outline's edge that starts at the nearest point to one given, after a split if one is needed. */
export function cornerAt(
  bench: Bench,
  panel: Panel,
  point: Point,
  onFold: 'split' | 'refuse' = 'refuse',
): string {
  const { index, curve, nearest } = panel.outline
    .map(({ id }, index) => ({ index, curve: bench.curve(panel, id) }))
    .map((each) => ({ ...each, nearest: nearestOn(each.curve, point) }))
    .reduce((best, each) => (each.nearest.distance < best.nearest.distance ? each : best));
  const { id } = panel.outline[index];
  if (nearest.fraction * curveLength(curve) < NEAR_CORNER) return id;
  if ((1 - nearest.fraction) * curveLength(curve) < NEAR_CORNER)
    return panel.outline[(index + 1) % panel.outline.length].id;
  if (id === panel.fold && onFold === 'refuse')
    bench.refuse(panel, 'the fold must stay one straight edge; open the fold first');
  return splitEdge(bench, panel, id, nearest.fraction);
}

/** Joins the two edges that meet at an edge's start. Where they meet smoothly, the curve keeps its shape. */
export function joinAt(bench: Bench, panel: Panel, id: string): void {
  const { edges, edge, index, end, line } = bench.site(panel, id);
  const before = edges.at(index - 1)!;
  const curves = [before, edge].map((each) => bench.curve(panel, each.id));
  const curved = !isStraight(before) || !isStraight(edge);
  if (!line && (edges.length < 3 || (edges.length === 3 && edges.every(isStraight))))
    bench.refuse(panel, 'an outline needs more points than that');
  bench.release(panel);

  const [first, second] = curves.map(curveLength);
  const share = first / (first + second || 1);
  const smooth = Math.abs(angleBetween(tangentAt(curves[0], 1), tangentAt(curves[1], 0))) < 50 * IN_LINE;
  const sweeps = [before, edge].map(({ bulge }) => (bulge ? 4 * Math.atan(bench.value(bulge)) : NaN));
  const oneArc =
    smooth &&
    Math.abs(sweeps[0] / first - sweeps[1] / second) * first < IN_LINE &&
    Math.abs(sweeps[0] + sweeps[1]) < 6;
  const stops = ({ through }: Edge, side: number): Place[] =>
    through ?? [1, 2, 3].map((step) => alongChord(bench, before.start, end, pointAt(curves[side], step / 4)));
  const through =
    curved && !oneArc ? [...stops(before, 0), ...(smooth ? [edge.start] : []), ...stops(edge, 1)] : undefined;
  const shape = polyline([...curves[0].points, ...curves[1].points.slice(1)]);
  const controls = wholeControls(bench, before, edge, end, shape);
  straighten(before);
  if (oneArc) before.bulge = Math.tan((sweeps[0] + sweeps[1]) / 4);
  if (through && ![before.id, id].includes(panel.fold!))
    Object.assign(before, controls ? { controls } : { through });
  for (const key of ['dart', 'gap'] as const) if (!edge[key]) delete before[key];
  if (panel.fold === id) panel.fold = before.id;

  const shares: Point[] = [
    [0, share],
    [share, 1],
  ];
  setNotches(
    before,
    [before, edge].flatMap(({ notches = [] }, side) =>
      notches.map((at) => moved({ was: [0, 1], now: shares[side] }, at)),
    ),
  );
  [before.id, id].forEach((each, side) =>
    redirect(bench.pattern, panel.id, each, [
      { was: [0, 1], now: shares[side], panel: panel.id, edge: before.id },
    ]),
  );
  mergeRanges(bench.pattern, panel.id, before.id);
  substitute(bench.pattern, (name) => {
    const side = [before.id, id].findIndex((each) => name === `${panel.id}.${each}.length`);
    return side < 0
      ? undefined
      : `${(side ? 1 - share : share).toFixed(6)} * ${panel.id}.${before.id}.length`;
  });
  edges.splice(index, 1);
  if (smooth) holdShape(bench, panel, before.id, shape);
}

/** A path's edges running the other way, under the same ids. Nothing that names them is told. */
export function reversedEdges(path: Path): Edge[] {
  const { edges, line } = path;
  return edges
    .map((source, index) => {
      const edge = { ...copy(source), start: copy(endOf(path, index)) };
      edge.rule = edges[index + 1] ? edges[index + 1].rule : line ? line.endRule : edges[0].rule;
      for (const list of [edge.controls, edge.through, edge.innerRules]) list?.reverse();
      if (edge.bulge) edge.bulge = negated(edge.bulge);
      setNotches(
        edge,
        (edge.notches ?? []).map((at) => 1 - at),
      );
      return edge;
    })
    .reverse();
}

/** Gives edges other ids, in their own panel or another, and tells the seams and formulas that name them. */
export function readdress(bench: Bench, from: string, to: string, ids: Map<string, string>): void {
  for (const range of bench.pattern.seams.flatMap(({ sides }) => sides.flat())) {
    if (range.panel === from && ids.has(range.edge))
      Object.assign(range, { panel: to, edge: ids.get(range.edge) });
  }
  substitute(bench.pattern, (name) => {
    const [panel, edge, property] = edgeName(name) ?? [];
    return panel === from && ids.has(edge!) ? `${to}.${ids.get(edge!)}.${property}` : undefined;
  });
}

export function renameEdge(bench: Bench, panel: Panel, id: string, name: string): void {
  if (!/^\w+$/.test(name))
    bench.refuse(name, 'an edge’s name has only letters, digits and _, so that formulas can use it');
  if (name !== id && findEdge(panel, name)) bench.refuse(panel, `it has an edge named ${name} already`);
  readdress(bench, panel.id, panel.id, new Map([[id, name]]));
  edgesOf(panel).find((edge) => edge.id === id)!.id = name;
  if (panel.fold === id) panel.fold = name;
}

/** Redraws an edge as another kind of curve, as near to its shape as that kind can come. */
export function setCurveKind(bench: Bench, panel: Panel, id: string, kind: CurveKind): void {
  const { edge, end } = bench.site(panel, id);
  if (curveKind(edge) === kind && edge.controls?.length !== 1) return;
  if (id === panel.fold) bench.refuse(panel, 'the fold must stay straight');
  const curve = bench.curve(panel, id);
  const [a, b] = [curve.points[0], curve.points.at(-1)!];
  const onChord = (point: Point): Place => alongChord(bench, edge.start, end, point);
  const [wasStraight, quadratic] = [isStraight(edge), edge.controls?.length === 1 && edge.controls[0]];
  straighten(edge);
  if (kind === 'arc') edge.bulge = wasStraight ? 0.1 : bulgeThrough(a, pointAt(curve, 0.5), b) || 0.1;
  if (kind === 'smooth')
    edge.through = (wasStraight ? [0.5] : [0.2, 0.4, 0.6, 0.8]).map((at) => onChord(pointAt(curve, at)));
  if (kind !== 'bezier') return;
  const reach = curveLength(curve) * (wasStraight ? 1 / 3 : 0.35);
  edge.controls = quadratic
    ? [edge.start, end].map((place) =>
        blend([
          [1 / 3, place],
          [2 / 3, quadratic],
        ]),
      )
    : [plus(a, tangentAt(curve, 0), reach), plus(b, tangentAt(curve, 1), -reach)].map(onChord);
}

/** Of the arc through three points. Its sweep is twice the turn at the middle one. */
export function bulgeThrough(start: Point, middle: Point, end: Point): number {
  return Math.max(-20, Math.min(20, Math.tan(angleBetween(minus(middle, start), minus(end, middle)) / 2)));
}

/** Bends an edge so that its point at a fraction comes to another. A straight edge becomes a curve of the given kind. */
export function bendEdge(
  bench: Bench,
  panel: Panel,
  id: string,
  fraction: number,
  to: Point,
  kind: CurveKind,
): void {
  const { edge, end } = bench.site(panel, id);
  if (isStraight(edge)) setCurveKind(bench, panel, id, kind === 'smooth' ? 'bezier' : kind);
  const curve = bench.curve(panel, id);
  const pull = minus(to, pointAt(curve, fraction));
  if (edge.controls && kind !== 'smooth') {
    // The least movement of the controls that does it: each in proportion to its Bernstein weight.
    const t = Math.min(0.9, Math.max(0.1, parameterAt(curve, fraction)));
    const weights =
      edge.controls.length === 1 ? [2 * t * (1 - t)] : [3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)];
    const total = weights.reduce((sum, weight) => sum + weight * weight, 0);
    bench.put(
      innerPlaces(edge).map((place, at) => [place, plus(bench.point(place), pull, weights[at] / total)]),
    );
  } else if (edge.bulge && kind !== 'smooth') {
    const wanted = bulgeThrough(curve.points[0], to, curve.points.at(-1)!);
    const [base] = typeof edge.bulge === 'string' ? edge.bulge.split(/ [+-] \d+\.\d{5}$/) : [];
    const change = base ? wanted - bench.value(base) : 0;
    edge.bulge = base ? `${base} ${change < 0 ? '-' : '+'} ${Math.abs(change).toFixed(5)}` : wanted;
  } else {
    const flat = distance(pointAt(curve, 0.5), between(curve.points[0], curve.points.at(-1)!, 0.5)) < 1e-6;
    if (!edge.through && !flat) setCurveKind(bench, panel, id, 'smooth');
    const points = edge.through ?? [];
    const after = points.filter((place) => nearestOn(curve, bench.point(place)).fraction < fraction).length;
    straighten(edge);
    edge.through = points.toSpliced(after, 0, alongChord(bench, edge.start, end, to));
  }
}
