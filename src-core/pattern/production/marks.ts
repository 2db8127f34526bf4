import { between, bounds, encloses, nearestOn, type Point } from '../curve';
import { direction, leftOf, plus, scaled } from '../plane';
import { reachTo, ring, thinned } from '../polylines';
import { cutInstruction, MAIN_MATERIAL, TO_MEASURE, type CuttingPiece, type Notch } from './cutting-piece';

export type StrokeKind =
  | 'cut-line'
  | 'sewing-line'
  | 'hole'
  | 'internal-line'
  | 'fold'
  | 'grain'
  | 'notch'
  | 'drill'
  | 'symbol'
  | 'other-size';

export interface Stroke {
  kind: StrokeKind;
  points: Point[];
  closed?: boolean;
  /** Exact Béziers for the same line. */
  spans?: Point[][];
  notchKind?: Notch['kind'];
}

export interface Lettering {
  /** The start of its baseline. */
  at: Point;
  text: string;
  height: number;
  angle: number;
  /** Made from the piece's facts, rather than written by its designer. */
  caption?: boolean;
}

/** Widths and dashes in millimetres. */
export const strokeStyles: Record<StrokeKind, { width: number; dash?: number[]; grey?: number }> = {
  'cut-line': { width: 0.5 },
  'sewing-line': { width: 0.25, dash: [4, 2] },
  hole: { width: 0.5 },
  'internal-line': { width: 0.25 },
  fold: { width: 0.9, dash: [10, 2, 1.5, 2] },
  grain: { width: 0.35 },
  notch: { width: 0.5 },
  drill: { width: 0.35 },
  symbol: { width: 0.35 },
  'other-size': { width: 0.3, dash: [2, 1], grey: 0.4 },
};

export const NOTCH_DEPTH = 0.005;
/** Finer than any printer or knife. */
export const FINE = 0.00003;
const LETTER_WIDTH = 0.6;
const PROBES = 14;

/** Along the edge and into the piece, in notch depths. */
export const NOTCH_SHAPES: Record<Notch['kind'], Point[]> = {
  slit: [
    [0, 0],
    [0, 1],
  ],
  v: [
    [-0.5, 0],
    [0, 1],
    [0.5, 0],
  ],
  t: [
    [0, 0],
    [0, 1],
    [-0.5, 1],
    [0.5, 1],
  ],
  castle: [
    [-0.3, 0],
    [-0.3, 1],
    [0.3, 1],
    [0.3, 0],
  ],
  check: [
    [-0.3, 0],
    [-0.3, 1],
    [0.3, 0],
  ],
  u: [
    [-0.3, 0],
    [-0.3, 0.7],
    [-0.2, 0.92],
    [0, 1],
    [0.2, 0.92],
    [0.3, 0.7],
    [0.3, 0],
  ],
};

export const sewingPolygon = ({ edges }: CuttingPiece): Point[] =>
  edges.flatMap((points) => thinned(points, FINE).slice(0, -1));

export const thinnedRing = (polygon: Point[]): Point[] => thinned(ring(polygon).points, FINE).slice(0, -1);

/** The point of a piece that is furthest from its edges, roughly. */
function roomiest(piece: CuttingPiece): { at: Point; room: number } {
  const polygons = [sewingPolygon(piece), ...piece.holes];
  const rims = polygons.map(ring);
  const { low, high } = bounds(polygons[0]);
  let best = { at: between(low, high, 0.5), room: 0, score: 0 };
  for (let probe = 0; probe < (PROBES - 1) ** 2; probe++) {
    const shares = [(probe % (PROBES - 1)) + 1, Math.floor(probe / (PROBES - 1)) + 1].map(
      (step) => step / PROBES,
    );
    const at = shares.map((share, axis) => between(low, high, share)[axis]) as Point;
    const room = encloses(polygons, ...at) ? Math.min(...rims.map((rim) => nearestOn(rim, at).distance)) : 0;
    const score = room * (1 - 0.3 * Math.hypot(shares[0] - 0.5, shares[1] - 0.5));
    if (score > best.score) best = { at, room, score };
  }
  return { at: best.at, room: best.room || 0.005 };
}

/** Where the grain line and the caption go, clear of each other. */
export function annotate(
  piece: CuttingPiece,
  lines: string[],
): { grain: [Point, Point]; captions: Lettering[] } {
  const rim = [ring(sewingPolygon(piece)).points];
  const { at, room } = roomiest(piece);
  const chord = (from: Point, along: Point): number[] =>
    [-1, 1].map((way) => Math.min(reachTo(rim, from, scaled(along, way)), 2));
  const length = (along: Point): number => chord(at, along).reduce((a, b) => a + b);
  const readable = (along: Point): Point => scaled(along, along[0] + along[1] * 1e-3 < 0 ? -1 : 1);
  const [warp, weft] = [readable(piece.grain), readable(leftOf(piece.grain))];
  const level = warp[0] > weft[0] ? warp : weft;
  const along = room > 0.055 ? level : length(warp) > length(weft) ? warp : weft;
  const [back, ahead] = chord(at, along).map((reach) => Math.min(reach, 0.13));

  const onGrain = along === warp ? plus(at, leftOf(along), -0.65 * room) : plus(at, along, -0.75 * back);
  const grain = chord(onGrain, piece.grain).map((reach, end) =>
    plus(onGrain, piece.grain, (end ? 1 : -1) * Math.min(0.15, 0.7 * reach)),
  );
  const rows = room < 0.018 ? [lines.join(' · ')] : lines;
  const tallest = Math.min(0.011, (1.1 * room) / rows.length);
  const captions = rows.map((text, row) => ({
    at: plus(
      plus(at, along, -0.6 * back),
      leftOf(along),
      tallest * 1.15 * (rows.length / 2 - 0.75 - row) + (along === warp ? 0.15 * room : 0),
    ),
    text,
    height: Math.max(
      0.0015,
      Math.min(tallest * (row ? 0.62 : 1), (0.6 * back + 0.9 * ahead) / (LETTER_WIDTH * text.length)),
    ),
    angle: Math.atan2(along[1], along[0]),
    caption: true,
  }));
  return { grain: grain as [Point, Point], captions };
}

/** Each further size is named where its line is furthest from the main one. */
function sizeLabels({ cut, nest = [] }: CuttingPiece): Lettering[] {
  const line = ring(thinnedRing(cut));
  return nest.flatMap((other) => {
    const corners = thinnedRing(other.cut).map((at) => ({ at, apart: nearestOn(line, at).distance }));
    const { at, apart } = corners.reduce((furthest, each) => (each.apart > furthest.apart ? each : furthest));
    return apart < 0.002 ? [] : { at, text: other.size, height: 0.0035, angle: 0, caption: true };
  });
}

/** All that is drawn for a piece. On a marker it is cut once, as it lies, and needs no instruction. */
export function marksOf(piece: CuttingPiece, onMarker = false): { strokes: Stroke[]; texts: Lettering[] } {
  const others = piece.nest?.length ? ` (dotted: ${piece.nest.map(({ size }) => size).join(', ')})` : '';
  const material = piece.material === MAIN_MATERIAL ? '' : `, ${piece.material}`;
  const lines = [
    piece.name,
    piece.size === TO_MEASURE ? piece.size + others : piece.size && `Size ${piece.size}${others}`,
    onMarker ? '' : cutInstruction(piece) + material,
  ];
  const { grain, captions } = annotate(piece, lines.filter(Boolean));
  const head = Math.min(0.008, Math.hypot(grain[1][0] - grain[0][0], grain[1][1] - grain[0][1]) / 4);
  const barb = (side: number): Point =>
    plus(plus(grain[1], direction(...grain), -head), leftOf(piece.grain), side * head * 0.35);
  const sewing = { points: sewingPolygon(piece), spans: piece.spans, closed: true };

  const strokes: Stroke[] = [
    ...(piece.nest ?? []).map(({ cut }): Stroke => ({
      kind: 'other-size',
      points: thinnedRing(cut),
      closed: true,
    })),
    piece.hasAllowance
      ? { kind: 'cut-line', points: thinnedRing(piece.cut), closed: true }
      : { kind: 'cut-line', ...sewing },
    ...(piece.hasAllowance ? [{ kind: 'sewing-line' as const, ...sewing }] : []),
    ...piece.holes.map((hole): Stroke => ({ kind: 'hole', points: thinnedRing(hole), closed: true })),
    ...piece.lines.map((line): Stroke => ({ kind: 'internal-line', points: thinned(line, FINE) })),
    ...(piece.fold ? [{ kind: 'fold' as const, points: piece.fold }] : []),
    { kind: 'grain', points: grain },
    { kind: 'symbol', points: [barb(-1), grain[1], barb(1)] },
    ...piece.notches.map(({ at, inward, kind }): Stroke => ({
      kind: 'notch',
      notchKind: kind,
      points: NOTCH_SHAPES[kind].map(([x, y]) =>
        plus(plus(at, leftOf(inward), x * NOTCH_DEPTH), inward, y * NOTCH_DEPTH),
      ),
    })),
    ...piece.drills.map((at): Stroke => ({
      kind: 'drill',
      closed: true,
      points: Array.from({ length: 12 }, (_, step) =>
        plus(at, [Math.cos((step * Math.PI) / 6), Math.sin((step * Math.PI) / 6)], 0.002),
      ),
    })),
  ];
  return {
    strokes,
    texts: [
      ...captions,
      ...sizeLabels(piece),
      ...piece.labels.map((label) => ({ ...label, height: label.height ?? 0.006 })),
    ],
  };
}
