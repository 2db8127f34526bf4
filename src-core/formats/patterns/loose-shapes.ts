import { encloses, nearestOn, type Point } from '../../pattern/curve';
import { areaOf, centreOf, ring, sizeOf } from '../../pattern/polylines';
import { chained, endsOf, pointsOf, tidied, tracedPiece, type Trace, type TracedPiece } from './trace';

export type Role =
  'cut' | 'sewing' | 'allowance' | 'hole' | 'line' | 'notch' | 'drill' | 'grain' | 'fold' | 'label';

/** Something drawn in a file that does not say which piece it belongs to. */
export interface Shape {
  trace: Trace;
  /** Where absent, its place among the others decides. */
  role?: Role;
  /** The piece that the file puts it in, if it does. */
  group?: object;
  /** What a piece with this outline would be. */
  facts?: Partial<Pick<TracedPiece, 'name' | 'quantity' | 'pair' | 'material'>>;
  notchKind?: TracedPiece['notches'][number]['kind'];
  label?: Omit<TracedPiece['labels'][number], 'at'>;
}

const LARGEST_DRILL = 0.012;
const WIDEST_ALLOWANCE = 0.07;
/** Outlines with less area than this share of the largest are marks, not pieces. */
const SMALLEST_PIECE = 0.0005;

export function isSewingLine(inner: Point[], outer: Point[]): boolean {
  const line = ring(inner);
  return (
    areaOf(inner) > 0.5 * areaOf(outer) &&
    outer.every((point) => nearestOn(line, point).distance < WIDEST_ALLOWANCE)
  );
}

function addShape(piece: TracedPiece, { trace, role, notchKind, label }: Shape): void {
  const points = pointsOf(trace);
  const outline = pointsOf(piece.boundary);
  const small = trace.closed && Math.max(...sizeOf(points)) < LARGEST_DRILL;
  if (role === 'label') piece.labels.push({ at: points[0], ...label! });
  else if (role === 'notch') piece.notches.push({ at: centreOf(points), kind: notchKind });
  else if (role === 'drill' || (!role && small)) piece.drills.push({ at: centreOf(points) });
  else if (role === 'grain') piece.grain ??= endsOf(trace);
  else if (role === 'fold') piece.mirror ??= endsOf(trace);
  else if (role === 'allowance') (piece.allowances ??= []).push(trace);
  else if (role === 'hole' && trace.closed) piece.holes.push(trace);
  else if (
    trace.closed &&
    !piece.sewingLine &&
    (role === 'sewing' || (!role && isSewingLine(points, outline)))
  ) {
    piece.sewingLine = trace;
  } else if (points.length > 1) piece.lines.push(trace);
}

/** Makes a piece of each outermost closed shape, and gives it the shapes that lie on it. */
export function gatherPieces(all: Shape[], gap: number, warn: (text: string) => void): TracedPiece[] {
  const tidy = all
    .map((shape) => ({ ...shape, trace: tidied(shape.trace, gap) }))
    .filter(({ trace }) => trace.vertices.length);
  const holder = (outlines: Shape[], shape: Shape): number => {
    const points = pointsOf(shape.trace);
    const probes = [0, 0.25, 0.5, 0.75].map((share) => points[Math.floor(share * points.length)]);
    const misses = outlines.map((outline) => {
      if (shape.group && outline.group && shape.group !== outline.group) return Infinity;
      const polygon = pointsOf(outline.trace);
      const line = ring(polygon);
      return Math.max(
        ...probes.map((point) => (encloses([polygon], ...point) ? 0 : nearestOn(line, point).distance)),
      );
    });
    const best = misses.indexOf(Math.min(...misses));
    return misses[best] <=
      (shape.role && shape.role !== 'cut' && shape.role !== 'sewing' ? WIDEST_ALLOWANCE * 2 : 5 * gap)
      ? best
      : -1;
  };
  const outermost = (shapes: Shape[]): Shape[] => {
    const closed = shapes
      .filter(({ trace, role }) => trace.closed && (!role || role === 'cut' || role === 'sewing'))
      .map((shape) => ({ shape, area: areaOf(pointsOf(shape.trace)) }))
      .sort((a, b) => b.area - a.area);
    const found: Shape[] = [];
    for (const { shape, area } of closed) {
      const large = shape.role === 'cut' ? area > 0 : area > SMALLEST_PIECE * closed[0].area;
      if (large && holder(found, shape) < 0) found.push(shape);
    }
    return shapes.filter((shape) => found.includes(shape));
  };

  // An outline may be drawn a stroke at a time.
  const whole = outermost(tidy);
  const strokes = tidy.filter((shape) => !shape.trace.closed && !shape.role && holder(whole, shape) < 0);
  const joined = chained(
    strokes.map(({ trace }) => trace),
    gap,
  ).map((trace): Shape => ({ trace }));
  const shapes = [...tidy.filter((shape) => !strokes.includes(shape)), ...joined];

  const outlines = outermost(shapes);
  const pieces = outlines.map(({ trace, facts }, index) => ({
    ...tracedPiece('', trace),
    ...facts,
    name: facts?.name ?? `Piece ${index + 1}`,
  }));
  let stray = 0;
  for (const shape of shapes.filter((each) => !outlines.includes(each))) {
    const index = holder(outlines, shape);
    if (index >= 0) addShape(pieces[index], shape);
    else if (!shape.role && Math.max(...sizeOf(pointsOf(shape.trace))) > 100 * gap) stray++;
  }
  if (stray)
    warn(
      `${stray === 1 ? 'One line is' : `${stray} lines are`} open and on no piece, and left out. Close an outline to make it a piece.`,
    );
  return pieces;
}
