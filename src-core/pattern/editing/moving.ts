import { curveLength, distance, nearestOn, type Point } from '../curve';
import { edgesOf, innerPlaces, isStraight, pathsOf, type Place } from '../paths';
import type { Dimension, Edge, Panel } from '../pattern';
import {
  angleBetween,
  direction,
  heading,
  leftOf,
  minus,
  mirrors,
  plus,
  rotation,
  scaled,
  type Frame,
} from '../plane';
import { carried, combine, negated, stepFrom } from './algebra';
import type { Bench } from './bench';
import { endsOf, innerPointsOf, placeOf, type MarkPart, type Part, type PointPart } from './parts';

/** The points that move when parts are dragged: an edge takes its ends and its curve with it. */
export function pointsOf(panel: Panel, parts: Part[]): (PointPart | MarkPart)[] {
  return parts.flatMap((part): (PointPart | MarkPart)[] => {
    if (!('panel' in part) || part.panel !== panel.id || part.kind === 'panel' || part.kind === 'notch')
      return [];
    return part.kind === 'edge' ? [...endsOf(panel, part.edge), ...innerPointsOf(panel, part.edge)] : [part];
  });
}

/** Moves points, and with them the curves that they end: a control goes with its corner, curve points by their nearness. */
export function movePoints(bench: Bench, panel: Panel, parts: Part[], by: Point): void {
  const scope = bench.scope();
  const at = (place: Place): Point => scope.point(place, `panel "${panel.id}"`);
  const held = new Set(
    pointsOf(panel, parts).flatMap((part) => (placeOf(panel, part) ? [placeOf(panel, part)!] : [])),
  );
  for (const { edges, end } of panel.lines ?? []) {
    const ends = [edges[0].start, end];
    if (ends.some((place) => held.has(place)) && distance(at(ends[0]), at(end)) < 1e-9)
      ends.forEach((place) => held.add(place));
  }
  const shares = new Map([...held].map((place) => [place, 1]));
  for (const { id } of edgesOf(panel)) {
    const { edge, end } = bench.site(panel, id);
    const [first, last] = [edge.start, end].map((place) => Number(held.has(place)));
    if (!first && !last) continue;
    const inner = innerPlaces(edge);
    const curve = edge.through && scope.curve(panel, edge, end);
    inner.forEach((place, index) => {
      const along = curve ? nearestOn(curve, at(place)).fraction : inner.length === 1 ? 0.5 : index;
      if (!held.has(place)) shares.set(place, first + (last - first) * along);
    });
  }
  bench.put([...shares].map(([place, share]) => [place, plus(at(place), by, share)]));
}

/** Turns, mirrors or stretches edges about a centre, formulas and grade rules and all. */
export function carryEdge(bench: Bench, edge: Edge, frame: Frame, centre?: Place): void {
  for (const place of [edge.start, ...innerPlaces(edge)]) carryPlace(place, frame, centre);
  if (edge.bulge && mirrors(frame)) edge.bulge = negated(edge.bulge);
  edge.rule = bench.turnedRule(edge.rule, frame);
  edge.innerRules = edge.innerRules?.map((rule) => bench.turnedRule(rule, frame)!);
}

export function carryPlace(place: Place, frame: Frame, centre?: Place): void {
  Object.assign(place, carried(place, frame, centre));
}

/** Carries all that is drawn in a panel. The caller has released the formulas that name its points. */
export function carryPanel(bench: Bench, panel: Panel, frame: Frame, centre?: Place): void {
  const fixed = centre && ([...centre] as Place);
  for (const { edges, line } of pathsOf(panel)) {
    for (const edge of edges) carryEdge(bench, edge, frame, fixed);
    if (!line) continue;
    carryPlace(line.end, frame, fixed);
    line.endRule = bench.turnedRule(line.endRule, frame);
  }
  for (const { at } of [...(panel.drills ?? []), ...(panel.labels ?? [])]) carryPlace(at, frame, fixed);
  for (const drill of panel.drills ?? []) drill.rule = bench.turnedRule(drill.rule, frame);
}

/** Which end of an edge a change of its length or angle moves. */
export type MovingEnd = 'start' | 'end';

function reshape(
  bench: Bench,
  panel: Panel,
  id: string,
  moving: MovingEnd,
): { anchor: Place; tip: Place; edge: Edge } {
  const { edge, end } = bench.site(panel, id);
  const [anchor, tip] = moving === 'end' ? [edge.start, end] : [end, edge.start];
  return { anchor, tip, edge };
}

/** Moves an edge's tip and its own curve to new places; the next edge's curve follows the tip. */
function settle(
  bench: Bench,
  panel: Panel,
  id: string,
  moving: MovingEnd,
  to: (place: Place) => Place,
): void {
  const { tip, edge } = reshape(bench, panel, id, moving);
  const places = [tip, ...innerPlaces(edge)];
  const wanted = places.map(to);
  const part = endsOf(panel, id)[moving === 'end' ? 1 : 0];
  movePoints(bench, panel, [part], minus(bench.point(wanted[0]), bench.point(tip)));
  places.forEach((place, index) => Object.assign(place, wanted[index]));
}

/** Scales an edge about one end. A number keeps the points' formulas; a formula takes their place. */
export function setEdgeLength(
  bench: Bench,
  panel: Panel,
  id: string,
  length: Dimension,
  moving: MovingEnd = 'end',
): void {
  const { anchor } = reshape(bench, panel, id, moving);
  const [now, wanted, from] = [curveLength(bench.curve(panel, id)), bench.value(length), bench.point(anchor)];
  if (!(wanted > 1e-4) || !(now > 0)) bench.refuse(panel, 'an edge needs some length');
  settle(bench, panel, id, moving, (place) => {
    const share = scaled(minus(bench.point(place), from), 1 / now);
    if (typeof length === 'number') return bench.like(place, plus(from, share, wanted));
    return share.map((weight, axis) =>
      combine([
        [1, anchor[axis]],
        [weight, length],
      ]),
    ) as Place;
  });
}

/** Turns an edge about one end, until its chord from start to end has this angle to the panel's X axis. */
export function setEdgeAngle(
  bench: Bench,
  panel: Panel,
  id: string,
  angle: Dimension,
  moving: MovingEnd = 'end',
): void {
  const { anchor } = reshape(bench, panel, id, moving);
  const { points } = bench.curve(panel, id);
  const chord = minus(points.at(-1)!, points[0]);
  const frame = rotation(bench.value(angle) - heading([0, 0], chord));
  const length = lengthFormula(bench, panel, id);
  const from = bench.point(anchor);
  settle(bench, panel, id, moving, (place) => {
    if (typeof angle === 'number') return carried(place, frame, anchor);
    const point = bench.point(place);
    const turn = combine(
      [
        [1, angle],
        [1, angleBetween(chord, minus(point, from))],
      ],
      'deg',
    );
    return stepFrom(anchor, length ?? distance(from, point), turn);
  });
}

/** The formula for a straight edge's length, where its ends' formulas keep it at one angle. */
export function lengthFormula(bench: Bench, panel: Panel, id: string): string | undefined {
  const { edge, end } = bench.site(panel, id);
  if (!isStraight(edge)) return undefined;
  const along = direction(bench.point(edge.start), bench.point(end));
  const extent = (way: Point): Dimension =>
    combine(
      [0, 1].flatMap((axis): [number, Dimension][] => [
        [way[axis], end[axis]],
        [-way[axis], edge.start[axis]],
      ]),
    );
  const length = extent(along);
  return typeof length === 'string' && typeof extent(leftOf(along)) === 'number' ? length : undefined;
}
