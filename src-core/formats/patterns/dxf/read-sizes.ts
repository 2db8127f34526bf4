import { distance, type Point } from '../../../pattern/curve';
import { ruleOffsets, spreadAround } from '../../../pattern/grading';
import type { Grading } from '../../../pattern/pattern';
import { minus, plus, shift } from '../../../pattern/plane';
import {
  centreOf,
  nearestPosition,
  matchedPoints,
  normalised,
  pointAtPosition,
  ring,
  sizeOf,
} from '../../../pattern/polylines';
import { movedPiece, pointsOf, type Trace, type TracedPiece } from '../trace';

/** In the unit square: vertices of the same number that lie further apart are not the same vertex. */
const SAME_VERTEX = 0.2;

function matched(sample: Trace, other: Trace): Point[] {
  const [ours, theirs] = [pointsOf(sample), pointsOf(other)];
  if (ours.length === theirs.length) {
    const [a, b] = [normalised(ours), normalised(theirs)];
    if (!sample.closed || a.every((point, index) => distance(point, b[index]) < SAME_VERTEX)) return theirs;
  }
  return matchedPoints(ours, theirs, sample.closed);
}

function setSizes({ vertices }: Trace, bySize: Point[][]): void {
  vertices.forEach((vertex, index) => (vertex.sizes = bySize.map((points) => points[index])));
}

/** A line that only the sample size has keeps its distance from the boundary. */
function followBoundary(trace: Trace, boundary: Trace): void {
  const line = ring(pointsOf(boundary));
  const bySize = boundary.vertices[0].sizes!.map(
    (_, size) => ring(boundary.vertices.map(({ sizes }) => sizes![size])).points,
  );
  for (const vertex of trace.vertices) {
    const position = nearestPosition(line, vertex.at);
    const at = pointAtPosition(line.points, position);
    vertex.sizes = bySize.map((points) => plus(vertex.at, minus(pointAtPosition(points, position), at)));
  }
}

/** Gives the sample's vertices their places in each size, from blocks of their own. */
export function stackSizes(sample: TracedPiece, drawnSizes: TracedPiece[]): void {
  const outline = pointsOf(sample.boundary);
  const pieces = drawnSizes.map((piece) => {
    // Sizes that are laid side by side are stacked on their middles.
    const apart = minus(centreOf(outline), centreOf(pointsOf(piece.boundary)));
    return apart.some((length, axis) => Math.abs(length) > sizeOf(outline)[axis] * 0.9)
      ? movedPiece(piece, shift(apart))
      : piece;
  });
  const stack = (trace: Trace, others: Trace[]): void =>
    setSizes(
      trace,
      others.map((other) => matched(trace, other)),
    );
  stack(
    sample.boundary,
    pieces.map(({ boundary }) => boundary),
  );
  if (sample.sewingLine) {
    if (pieces.every(({ sewingLine }) => sewingLine))
      stack(
        sample.sewingLine,
        pieces.map(({ sewingLine }) => sewingLine!),
      );
    else followBoundary(sample.sewingLine, sample.boundary);
  }
  for (const key of ['holes', 'lines'] as const) {
    if (pieces.some((piece) => piece[key].length !== sample[key].length)) continue;
    sample[key].forEach((trace, index) =>
      stack(
        trace,
        pieces.map((piece) => piece[key][index]),
      ),
    );
  }
  if (pieces.every(({ drills }) => drills.length === sample.drills.length)) {
    sample.drills.forEach((drill, index) => (drill.sizes = pieces.map(({ drills }) => drills[index].at)));
  }
}

/** The same from a table of rules. Gives the numbers that the table lacks. */
export function applyRules(piece: TracedPiece, table: Grading): string[] {
  const missing = new Set<string>();
  const apply = (trace: Trace): boolean => {
    const rules = trace.vertices.map(({ rule }) => {
      if (rule && !ruleOffsets(table, rule)) missing.add(rule);
      return ruleOffsets(table, rule);
    });
    if (trace !== piece.boundary && !rules.some(Boolean)) return false;
    const points = pointsOf(trace);
    const moves = table.sizes.map((_, size) =>
      spreadAround(
        points,
        rules.map((offsets) => offsets?.[size]),
      ),
    );
    setSizes(
      trace,
      moves.map((offsets) => points.map((point, index) => plus(point, offsets[index]))),
    );
    return true;
  };
  apply(piece.boundary);
  if (piece.sewingLine && !apply(piece.sewingLine)) followBoundary(piece.sewingLine, piece.boundary);
  for (const trace of [...piece.holes, ...piece.lines]) apply(trace);
  for (const drill of piece.drills) apply({ vertices: [drill], closed: false });
  return [...missing];
}
