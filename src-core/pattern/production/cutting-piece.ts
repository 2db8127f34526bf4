import { findFabric } from '../../cloth/fabrics';
import { InputError } from '../../input-error';
import { cutLine } from '../allowance';
import { checkPanel } from '../check';
import { nearestOn, pointAt, signedArea, splineSpans, tangentAt, type Point } from '../curve';
import { cutPanel, draftPanel, loopPolygon, twinId, type DraftEdge, type DraftPanel } from '../draft';
import { gradePattern } from '../grading';
import { innerPlaces } from '../paths';
import type { Edge, Panel, Pattern } from '../pattern';
import {
  leftOf,
  MIRROR,
  mirrors,
  plus,
  polar,
  reflection,
  scaled,
  through,
  turned,
  type Frame,
} from '../plane';
import { reachTo, ring } from '../polylines';
import { Scope, type Inputs } from '../scope';

export const MAIN_MATERIAL = 'Main';
/** The size that is drafted from its wearer. */
export const TO_MEASURE = 'To measure';

/** One size of a pattern: a column of its grade rules, or other measurements to draft it from. */
export interface Size {
  name: string;
  inputs: Inputs;
}

export interface Notch {
  /** On the cut line. */
  at: Point;
  inward: Point;
  kind: NonNullable<Edge['notchKind']>;
}

/** A panel as the cutting room needs it: numbers only, and right side up. */
export interface CuttingPiece {
  id: string;
  name: string;
  size: string;
  quantity: number;
  pair: boolean;
  material: string;
  cut: Point[];
  /** The outline's edges, each from its start to its end. */
  edges: Point[][];
  /** The same as Béziers of two to four points. Only a piece as it is drawn has them. */
  spans?: Point[][];
  hasAllowance: boolean;
  holes: Point[][];
  lines: Point[][];
  notches: Notch[];
  drills: Point[];
  labels: { at: Point; text: string; angle: number; height?: number }[];
  /** The warp's direction. */
  grain: Point;
  fold?: [Point, Point];
  /** The cut lines of further sizes, drawn with it. */
  nest?: { size: string; cut: Point[] }[];
}

export function materialOf({ material, fabric }: Panel): string {
  return material?.trim() || (fabric && findFabric(fabric)?.label) || MAIN_MATERIAL;
}

const pathPoints = (edges: DraftEdge[]): Point[] => [
  ...loopPolygon(edges),
  edges.at(-1)!.curve.points.at(-1)!,
];

function notchesOf(panel: Panel, { loops: [outline] }: DraftPanel, cut: Point[]): Notch[] {
  const line = ring(cut);
  const side = signedArea(loopPolygon(outline)) > 0 ? 1 : -1;
  return outline.flatMap(({ id, curve, notches, allowance, dart }, index) => {
    // A dart is notched where its legs meet the edge.
    const legs = dart
      ? [-1, 1].flatMap((step, end) => (outline.at((index + step) % outline.length)!.dart ? [] : end))
      : [];
    const kind = panel.outline.find((edge) => id === edge.id || id === twinId(edge.id))?.notchKind ?? 'slit';
    return [...new Set([...notches, ...legs])].map((fraction) => {
      const [sewn, along] = [pointAt(curve, fraction), tangentAt(curve, fraction)];
      const inward = legs.includes(fraction) ? scaled(along, 1 - 2 * fraction) : scaled(leftOf(along), side);
      const reach = reachTo([line.points], sewn, scaled(inward, -1));
      return {
        at: reach < 2 * allowance + 0.02 ? plus(sewn, inward, -reach) : nearestOn(line, sewn).point,
        inward,
        kind,
      };
    });
  });
}

function spansOf(scope: Scope, edge: Edge, { curve }: DraftEdge): Point[][] {
  const ends = [curve.points[0], curve.points.at(-1)!];
  const inner = innerPlaces(edge).map((place) => scope.point(place, ''));
  if (edge.controls || curve.points.length === 2) return [[ends[0], ...inner, ends[1]]];
  return splineSpans(
    edge.through ? [ends[0], ...inner, ends[1]] : curve.points.filter((_, index) => index % 12 === 0),
  );
}

export function movedCuttingPiece(piece: CuttingPiece, frame: Frame): CuttingPiece {
  const move = (points: Point[]): Point[] => points.map((point) => through(frame, point));
  return {
    ...piece,
    cut: move(piece.cut),
    edges: piece.edges.map(move),
    spans: piece.spans?.map(move),
    holes: piece.holes.map(move),
    lines: piece.lines.map(move),
    notches: piece.notches.map(({ at, inward, kind }) => ({
      at: through(frame, at),
      inward: turned(frame, inward),
      kind,
    })),
    drills: move(piece.drills),
    labels: piece.labels.map((label) => {
      const [x, y] = scaled(turned(frame, polar(label.angle)), mirrors(frame) ? -1 : 1);
      return { ...label, at: through(frame, label.at), angle: Math.atan2(y, x) };
    }),
    grain: turned(frame, piece.grain),
    fold: piece.fold && (move(piece.fold) as [Point, Point]),
    nest: piece.nest?.map(({ size, cut }) => ({ size, cut: move(cut) })),
  };
}

function cuttingPiece(
  scope: Scope,
  pattern: Pattern,
  panel: Panel,
  size: string,
  unfold: boolean,
): CuttingPiece {
  const [[whole], half] = [cutPanel(scope, pattern, panel), draftPanel(scope, panel)];
  checkPanel(pattern.name, whole);
  const draft = unfold ? whole : half;
  const [outline, ...holes] = draft.loops;
  const fold = half.loops[0].find(({ id }) => id === panel.fold)?.curve.points as [Point, Point] | undefined;
  const place = `panel "${panel.id}"`;
  const drills = (panel.drills ?? []).map(({ at }) => scope.point(at, place));
  const cut = cutLine(draft);
  const piece: CuttingPiece = {
    id: panel.id,
    name: panel.name,
    size,
    quantity: panel.quantity ?? 1,
    pair: panel.pair ?? false,
    material: materialOf(panel),
    cut,
    edges: outline.map(({ curve }) => curve.points),
    spans:
      unfold && fold
        ? undefined
        : outline.flatMap((edge, index) => spansOf(scope, panel.outline[index], edge)),
    hasAllowance: outline.some(({ allowance, dart }) => allowance > 0 || dart),
    holes: holes.map(loopPolygon),
    lines: draft.lines.map(pathPoints),
    notches: notchesOf(panel, draft, cut),
    drills: unfold && fold ? [...drills, ...drills.map((at) => through(reflection(...fold), at))] : drills,
    labels: (panel.labels ?? []).map((label) => ({
      ...label,
      at: scope.point(label.at, place),
      angle: label.angle ?? 0,
    })),
    grain: polar(draft.grain + Math.PI / 2),
    fold: unfold ? undefined : fold,
  };
  return panel.flipped ? movedCuttingPiece(piece, MIRROR) : piece;
}

/** The pieces of one size. A panel that could not be cut is left out, and `warn` is told why. */
export function cuttingPieces(
  pattern: Pattern,
  size: Size,
  unfold: boolean,
  warn: (text: string) => void,
): CuttingPiece[] {
  const graded = gradePattern(pattern, size.name, size.inputs);
  const scope = new Scope(graded, size.inputs);
  return graded.panels.flatMap((panel) => {
    try {
      return cuttingPiece(scope, graded, panel, size.name, unfold);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(`${panel.name} is left out. ${error.message}`);
      return [];
    }
  });
}

/** `Cut 2 pairs`, `Cut 1 on the fold`. */
export function cutInstruction({ quantity = 1, pair, fold }: CuttingPiece | Panel): string {
  return `Cut ${quantity}${pair ? ` pair${quantity > 1 ? 's' : ''}` : ''}${fold ? ' on the fold' : ''}`;
}
