import { curveLength, signedArea, stretchOf, type Point } from '../curve';
import type { DraftEdge } from '../draft';
import type { Piece } from '../editing/pieces';
import type { EdgeRange, Seam } from '../pattern';

/** An edge range, found on the page. */
export interface Stretch {
  range: EdgeRange;
  piece: Piece;
  edge: DraftEdge;
  length: number;
  /** 1 if it runs with the cloth on its left, seen from the right side; -1 if on its right; 0 on an internal line. */
  hand: number;
}

export const backwards = (side: EdgeRange[]): EdgeRange[] =>
  side.toReversed().map((range) => ({ ...range, from: range.to, to: range.from }));

export function rangeOn({ panel, mirrored }: Piece, edge: string, from = 0, to = 1): EdgeRange {
  return { panel: panel.id, edge, from, to, ...(mirrored && { mirrored }) };
}

export const twinRange = ({ mirrored, ...range }: EdgeRange): EdgeRange =>
  mirrored ? range : { ...range, mirrored: true };

/** A seam's sides, and those of its twin if it is symmetric. */
export function sewnSides({ sides, symmetric }: Pick<Seam, 'sides' | 'symmetric'>): EdgeRange[][][] {
  return symmetric ? [sides, sides.map((side) => side.map(twinRange))] : [sides];
}

export function overlap(a: EdgeRange, b: EdgeRange): number {
  if (a.panel !== b.panel || a.edge !== b.edge || !a.mirrored !== !b.mirrored) return 0;
  const [low, high] = [
    Math.max(Math.min(a.from, a.to), Math.min(b.from, b.to)),
    Math.min(Math.max(a.from, a.to), Math.max(b.from, b.to)),
  ];
  return Math.max(0, high - low);
}

export const stretchPoints = ({ edge, range }: Stretch): Point[] =>
  stretchOf(edge.curve, range.from, range.to);

export const sideLength = (side: Stretch[]): number => side.reduce((sum, { length }) => sum + length, 0);

const windings = new WeakMap<Point[], number>();

function windingOf(polygon: Point[]): number {
  if (!windings.has(polygon)) windings.set(polygon, Math.sign(signedArea(polygon)));
  return windings.get(polygon)!;
}

/** Finds edge ranges among the pieces of a page. */
export class Stretches {
  private readonly byPanel = new Map<string, Piece>();

  constructor(readonly pieces: Piece[]) {
    // A pair's fold has a far side that no seam can name.
    for (const piece of pieces.toReversed()) this.byPanel.set(`${+piece.mirrored}${piece.panel.id}`, piece);
  }

  get sewable(): Piece[] {
    return this.pieces.filter((piece) => this.piece(piece.panel.id, piece.mirrored) === piece);
  }

  piece(panel: string, mirrored = false): Piece | undefined {
    return this.byPanel.get(`${+mirrored}${panel}`);
  }

  find(range: EdgeRange): Stretch | undefined {
    const piece = this.piece(range.panel, range.mirrored);
    if (!piece) return undefined;
    const { loops, lines, flipped } = piece.draft;
    const paths = [...loops, ...lines];
    const path = paths.findIndex((edges) => edges.some(({ id }) => id === range.edge));
    const edge = paths[path]?.find(({ id }) => id === range.edge);
    if (!edge) return undefined;
    const reversals = [path > 0, flipped, piece.mirrored, range.to < range.from].filter(Boolean).length;
    const hand = path < loops.length ? windingOf(piece.polygons[path]) * (-1) ** reversals : 0;
    return { range, piece, edge, hand, length: curveLength(edge.curve) * Math.abs(range.to - range.from) };
  }

  side(ranges: EdgeRange[]): Stretch[] {
    return ranges.flatMap((range) => this.find(range) ?? []);
  }
}
