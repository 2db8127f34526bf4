import { curveLength, distance, pointAt, polyline, tangentAt, type Point } from '../curve';
import type { Piece } from '../editing/pieces';
import type { EdgeRange, Seam } from '../pattern';
import { angleBetween, cross, direction, leftOf, minus, rotation, scaled, turned } from '../plane';
import { areaOf, sizeOf } from '../polylines';
import {
  backwards,
  overlap,
  rangeOn,
  sewnSides,
  stretchPoints,
  type Stretch,
  type Stretches,
} from './stretches';

/** Edges that meet at less of an angle than this are sewn as one. */
const SMOOTH = 0.4;

/** A stretch of outline from one real corner to the next, with the cloth on its left and the grain upright. */
export interface Run {
  piece: Piece;
  ranges: EdgeRange[];
  length: number;
  /** Square to its chord, away from the cloth. */
  outward: Point;
  /** How far it bows from its chord, as a share of the chord; positive away from the cloth. */
  bow: number;
  /** Distances from its start. */
  notches: number[];
  /** Anticlockwise, into the next run. */
  turn: number;
  before: Run;
  after: Run;
  /** Not sewn, and no fold. */
  free: boolean;
  /** Its piece is long and narrow. */
  onBand: boolean;
  /** Its piece's area and perimeter, which are equal for pieces of one shape. */
  shape: number[];
}

function runsOfPiece(stretches: Stretches, piece: Piece, sewn: EdgeRange[]): Run[] {
  const { loops, grain, flipped, fold } = piece.draft;
  // The grain of a piece cut crosswise or on the bias does not say which way is up, and a band lies level.
  const [width, height] = sizeOf(piece.polygons[0]);
  const upright = rotation(height > 7 * width ? Math.PI / 2 : Math.abs(Math.sin(grain)) < 0.5 ? -grain : 0);
  const pointsOf = (stretch: Stretch): Point[] =>
    stretchPoints(stretch).map((point): Point => {
      const [x, y] = turned(upright, point);
      return [flipped === piece.mirrored ? x : -x, y];
    });
  let ranges = loops[0].map(({ id }) => rangeOn(piece, id));
  if (stretches.find(ranges[0])!.hand < 0) ranges = backwards(ranges);
  const edges = stretches.side(ranges).map((stretch) => ({
    ...stretch,
    curve: polyline(pointsOf(stretch)),
    free: stretch.edge.id !== fold && sewn.every((range) => overlap(range, stretch.range) < 0.01),
  }));
  const turns = edges.map(({ curve }, index) =>
    angleBetween(tangentAt(curve, 1), tangentAt(edges[(index + 1) % edges.length].curve, 0)),
  );
  const ends = turns.flatMap((turn, index) =>
    Math.abs(turn) > SMOOTH || edges[index].free !== edges[(index + 1) % edges.length].free ? index : [],
  );

  const outline = edges.flatMap(({ curve }) => curve.points);
  const area = areaOf(outline);
  const runs = ends.map((end, index) => {
    const first = (ends.at(index - 1)! + 1) % edges.length;
    const parts = [...edges, ...edges].slice(first, end + 1 + (end < first ? edges.length : 0));
    const curve = polyline(parts.flatMap((part) => part.curve.points));
    const [start, finish] = [pointAt(curve, 0), pointAt(curve, 1)];
    const along = direction(start, finish);
    const [furthest] = curve.points
      .map((point) => -cross(along, minus(point, start)))
      .sort((a, b) => Math.abs(b) - Math.abs(a));
    let passed = 0;
    const notches = parts.flatMap(({ edge, range, length }) => {
      passed += length;
      return edge.notches.map((fraction) => passed - length + Math.abs(fraction - range.from) * length);
    });
    return {
      piece,
      ranges: parts.map(({ range }) => range),
      length: curveLength(curve),
      outward: scaled(leftOf(along), -1),
      bow: furthest / (distance(start, finish) || 1),
      notches,
      turn: turns[end],
      free: parts[0].free,
      onBand: sizeOf(outline)[0] > 3.5 * sizeOf(outline)[1],
      shape: [area, curveLength(polyline(outline))],
    } as Run;
  });
  runs.forEach((run, index) =>
    Object.assign(run, { before: runs.at(index - 1), after: runs[(index + 1) % runs.length] }),
  );
  return runs;
}

export function runsOf(stretches: Stretches, seams: Seam[]): Run[] {
  const sewn = seams.flatMap(sewnSides).flat(2);
  return stretches.sewable
    .filter(({ faults }) => !faults.length)
    .flatMap((piece) => runsOfPiece(stretches, piece, sewn));
}
