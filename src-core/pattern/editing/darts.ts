import { between, curveLength, distance, pointAt, type Point } from '../curve';
import { pathsOf, type Place } from '../paths';
import type { Dimension, Edge, Panel, Pattern } from '../pattern';
import { angleBetween, direction, dot, heading, leftOf, minus, plus, rotation } from '../plane';
import { blend, carried, stepFrom } from './algebra';
import { isSymmetric, newEdgeId, type Bench } from './bench';
import { continuing, cornerAt, joinAt, NEAR_CORNER, splitEdge } from './edges';
import { substitute } from './formulas';
import { carryEdge, carryPlace } from './moving';
import { addHole, isInside } from './panels';
import { redirect, sewAcross } from './seams';
import { copy } from './solve';
import { carryWithin, edgeBefore, insertBefore, lighter, pointsAlong, stretchBetween } from './spreading';

const BACK_OFF = 0.015;

/** The ids of a dart's legs: the one that runs in to the apex, and the one that runs out. */
export type Dart = [inward: string, outward: string];

/** Neighbouring edges of the outline that are sewn to each other from their common corner, or marked as legs. */
export function dartsOf({ seams }: Pattern, panel: Panel): Dart[] {
  const sewn = (a: string, b: string): boolean =>
    seams.some(({ sides }) => {
      const [one, other] = sides.flat();
      const whole =
        sides.flat().length === 2 &&
        [one, other].every((range) => range.panel === panel.id && Math.abs(range.to - range.from) === 1);
      return (
        whole &&
        one.from === other.to &&
        !one.mirrored === !other.mirrored &&
        [one.edge, other.edge].sort().join() === [a, b].sort().join()
      );
    });
  const [{ edges }] = pathsOf(panel);
  const creased = new Set(
    seams
      .flatMap(({ id, sides }) => (id.startsWith('pleat') ? sides.flat() : []))
      .map(({ panel, edge }) => `${panel} ${edge}`),
  );
  const darts: Dart[] = [];
  edges.forEach((edge, index) => {
    const next = edges[(index + 1) % edges.length];
    const free = ![edge.id, next.id].some(
      (id) => darts.flat().includes(id) || creased.has(`${panel.id} ${id}`),
    );
    if (
      free &&
      edges.length > 3 &&
      (sewn(edge.id, next.id) || (edge.dart && next.dart && !edges.at(index - 1)!.dart))
    )
      darts.push([edge.id, next.id]);
  });
  return darts;
}

function placesOfDart(bench: Bench, panel: Panel, [inward, outward]: Dart): [Place, Place, Place] {
  const { edge, end } = bench.site(panel, outward);
  return [bench.site(panel, inward).edge.start, edge.start, end];
}

export function measureDart(bench: Bench, panel: Panel, dart: Dart): { width: number; length: number } {
  const [start, apex, end] = placesOfDart(bench, panel, dart).map((place) => bench.point(place));
  return { width: distance(start, end), length: distance(between(start, end, 0.5), apex) };
}

function sewLegs(bench: Bench, panel: Panel, inward: string[], outward: string[]): void {
  const side = (ids: string[], from: number): Pattern['seams'][number]['sides'][0] =>
    ids.map((edge) => ({ panel: panel.id, edge, from, to: 1 - from }));
  bench.addSeam('dart', [side(inward, 0), side(outward.toReversed(), 1)], isSymmetric(panel));
}

function insertLegs(
  bench: Bench,
  panel: Panel,
  before: string,
  start: Place,
  apex: Place,
  rule?: string,
): Dart {
  const inward = newEdgeId(panel, 'dart');
  const outward = newEdgeId(panel, 'dart', [inward]);
  insertBefore(
    panel,
    before,
    { id: inward, start, dart: true, rule },
    { id: outward, start: apex, dart: true },
  );
  sewLegs(bench, panel, [inward], [outward]);
  return [inward, outward];
}

/** Cuts a dart into the outline, with equal legs, and sews it. The edge's own seam passes over its mouth. */
export function addDart(
  bench: Bench,
  panel: Panel,
  id: string,
  fraction: number,
  width: Dimension,
  towards: Point,
): Dart {
  const { edges, edge } = bench.site(panel, id);
  if (edges !== panel.outline || id === panel.fold || edge.dart)
    bench.refuse(panel, 'a dart starts on an edge of the outline, off the fold');
  const curve = bench.curve(panel, id);
  const half = bench.value(width) / 2 / curveLength(curve);
  if (!(half * curveLength(curve) > NEAR_CORNER)) bench.refuse(panel, 'a dart needs some width');
  if ((Math.min(fraction, 1 - fraction) - half) * curveLength(curve) < NEAR_CORNER)
    bench.refuse(panel, 'the dart is too wide to fit there');
  const [start, end] = [pointAt(curve, fraction - half), pointAt(curve, fraction + half)];
  const middle = between(start, end, 0.5);
  if (
    !isInside(bench, panel, towards) ||
    Math.abs(dot(minus(towards, middle), leftOf(direction(start, end)))) < 0.003
  ) {
    bench.refuse(panel, 'a dart’s point must lie in the cloth');
  }

  const mouth = splitEdge(bench, panel, id, fraction - half);
  const rest = splitEdge(bench, panel, mouth, (2 * half) / (1 - fraction + half));
  const corners = [mouth, rest].map((each) => bench.site(panel, each).edge.start);
  const apex = bench.like(blend(corners.map((place) => [0.5, place])), towards);
  // A slanting dart's legs are trued to their mean length.
  const legs = [start, end].map((point) => distance(towards, point));
  bench.put(
    [start, end].map((point, side) => [
      corners[side],
      plus(towards, direction(towards, point), (legs[0] + legs[1]) / 2),
    ]),
  );
  dropEdge(bench, panel, mouth);
  const dart = insertLegs(bench, panel, rest, corners[0], apex);
  if (typeof width === 'string') setDartWidth(bench, panel, dart, width);
  return dart;
}

/** Takes an edge out of the outline. To formulas that sum lengths, it now has none. */
function dropEdge(bench: Bench, panel: Panel, id: string): void {
  redirect(bench.pattern, panel.id, id, []);
  substitute(bench.pattern, (name) => (name === `${panel.id}.${id}.length` ? 0 : undefined));
  panel.outline.splice(bench.site(panel, id).index, 1);
}

/** A double-pointed dart within the cloth: a diamond that is cut out and sewn shut. */
export function addInnerDart(
  bench: Bench,
  panel: Panel,
  top: Point,
  bottom: Point,
  width: Dimension,
): Edge[] {
  const [middle, across] = [between(top, bottom, 0.5), leftOf(direction(top, bottom))];
  const half = bench.value(width) / 2;
  const corners = [top, plus(middle, across, half), bottom, plus(middle, across, -half)];
  if (
    !(half > NEAR_CORNER) ||
    distance(top, bottom) < 0.005 ||
    !corners.every((point) => isInside(bench, panel, point))
  ) {
    bench.refuse(panel, 'a double-pointed dart must lie wholly in the cloth');
  }
  const hole = addHole(bench, panel, { edges: corners.map((start) => ({ start, dart: true })) }, 'dart');
  const centre = blend([
    [0.5, hole[0].start],
    [0.5, hole[2].start],
  ]);
  for (const [index, way] of [
    [1, 1],
    [3, -1],
  ]) {
    hole[index].start = stepFrom(
      centre,
      typeof width === 'number' ? half : `(${width}) / 2`,
      heading([0, 0], across) + (way < 0 ? Math.PI : 0),
    );
  }
  const ids = hole.map(({ id }) => id);
  sewLegs(bench, panel, ids.slice(0, 2), ids.slice(2));
  return hole;
}

export function setDartWidth(bench: Bench, panel: Panel, dart: Dart, width: Dimension): void {
  if (!(bench.value(width) > NEAR_CORNER)) bench.refuse(panel, 'a dart needs some width');
  const [start, , end] = placesOfDart(bench, panel, dart);
  const [a, b] = [bench.point(start), bench.point(end)];
  if (typeof width === 'number') {
    const more = (width / distance(a, b) - 1) / 2;
    return bench.put([
      [start, between(a, b, -more)],
      [end, between(b, a, -more)],
    ]);
  }
  const middle = blend([
    [0.5, start],
    [0.5, end],
  ]);
  Object.assign(start, stepFrom(middle, `(${width}) / 2`, heading(b, a)));
  Object.assign(end, stepFrom(middle, `(${width}) / 2`, heading(a, b)));
}

export function setDartLength(bench: Bench, panel: Panel, dart: Dart, length: Dimension): void {
  if (!(bench.value(length) > 0.003)) bench.refuse(panel, 'a dart needs some length');
  const [start, apex, end] = placesOfDart(bench, panel, dart);
  const middle = blend([
    [0.5, start],
    [0.5, end],
  ]);
  const place = stepFrom(middle, length, heading(bench.point(middle), bench.point(apex)));
  if (typeof length === 'number') bench.put([[apex, bench.point(place)]]);
  else Object.assign(apex, place);
}

/** Fills a dart with cloth: the outline runs straight over its mouth, and so does the seam there. */
export function removeDart(bench: Bench, panel: Panel, dart: Dart): void {
  bench.release(panel);
  const before = edgeBefore(panel, dart[0]);
  const [start] = placesOfDart(bench, panel, dart);
  const after = panel.outline[(bench.site(panel, dart[1]).index + 1) % panel.outline.length];
  const filler = continuing(before, newEdgeId(panel, before.id), start);
  for (const id of dart) dropEdge(bench, panel, id);
  insertBefore(panel, after.id, filler);
  sewAcross(bench.pattern, panel.id, before.id, [filler.id], after.id);
  const length = `${panel.id}.${before.id}.length`;
  substitute(bench.pattern, (name) =>
    name === length ? `${length} + ${panel.id}.${filler.id}.length` : undefined,
  );
  for (const [first, second] of [
    [before, filler],
    [before, after],
  ]) {
    const [a, b] = [first, second].map(({ id }) => bench.curve(panel, id).points);
    const inLine =
      a.length + b.length === 4 &&
      distance(a[1], b[0]) < 1e-9 &&
      Math.abs(angleBetween(minus(a[1], a[0]), minus(b[1], b[0]))) < 0.002;
    if (inLine && panel.outline.length > 3 && ![first.id, second.id].includes(panel.fold!))
      joinAt(bench, panel, second.id);
  }
}

/**
 * Closes a share of a dart by turning the cloth about its apex, which opens a slash from there to another place on the
 * outline. The opening is sewn as a new dart, or left in as flare.
 */
export function pivotDart(
  bench: Bench,
  panel: Panel,
  dart: Dart,
  to: Point,
  share: number,
  into: 'dart' | 'flare',
): void {
  bench.release(panel);
  const corner = cornerAt(bench, panel, to);
  const after = panel.outline[(bench.site(panel, dart[1]).index + 1) % panel.outline.length].id;
  if (
    !dart.every(
      (id, leg) =>
        bench.site(panel, id).index === (bench.site(panel, dart[0]).index + leg) % panel.outline.length,
    ) ||
    [...dart, after].includes(corner)
  ) {
    bench.refuse(panel, 'choose a place on the outline away from the dart');
  }
  const places = placesOfDart(bench, panel, dart);
  const [start, apex, end] = places.map((place) => bench.point(place));
  const opening = bench.site(panel, corner).edge;
  if (
    ![0.1, 0.3, 0.5, 0.7, 0.9].every((each) =>
      isInside(bench, panel, between(apex, bench.point(opening.start), each)),
    )
  ) {
    bench.refuse(panel, 'the slash to the dart’s point must run through the cloth');
  }

  const stretches = [stretchBetween(panel, after, corner), stretchBetween(panel, corner, dart[0])];
  const side = lighter(bench, panel, stretches, [apex]);
  const frame = rotation(share * angleBetween(minus(end, apex), minus(start, apex)) * (side ? -1 : 1));
  const centre = copy(places[1]);
  const mouth = side ? copy(opening.start) : carried(opening.start, frame, centre);
  carryWithin(bench, panel, [...pointsAlong(bench, panel, stretches[side]), apex], (place) =>
    carryPlace(place, frame, centre),
  );
  for (const edge of stretches[side]) carryEdge(bench, edge, frame, centre);
  if (side) carryPlace(places[0], frame, centre);

  const before = edgeBefore(panel, corner);
  if (into === 'dart') {
    const made = insertLegs(bench, panel, corner, mouth, centre, opening.rule);
    // Two darts that met at their points would part the cloth.
    for (const each of share < 1 ? [dart, made] : []) {
      const { length } = measureDart(bench, panel, each);
      setDartLength(bench, panel, each, length - Math.min(BACK_OFF, length / 4));
    }
  } else {
    const filler = continuing(before, newEdgeId(panel, before.id), mouth);
    insertBefore(panel, corner, filler);
    sewAcross(bench.pattern, panel.id, before.id, [filler.id], corner);
  }
  if (share < 1) return;
  // Where the legs were unequal, the side that stayed keeps its corner.
  if (!side) Object.assign(places[2], places[0]);
  for (const id of dart) dropEdge(bench, panel, id);
}
