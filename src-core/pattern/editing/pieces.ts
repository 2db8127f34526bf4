import { sameItems } from '../../same-items';
import { bounds, type Point } from '../curve';
import type { DraftEdge } from '../draft';
import { namesIn } from '../formula';
import type { Panel, Pattern } from '../pattern';
import { composed, MIRROR, reflection, rotation, shift, through, type Frame } from '../plane';
import { Scope, type Inputs } from '../scope';
import { rewritePanel } from './formulas';
import { solvePanel, tryValue, type Solution } from './solve';

export type PagePlace = NonNullable<Panel['page']>;

/** A panel as it lies on the page. A pair, or a panel cut on the fold, lies there twice. */
export interface Piece extends Solution {
  panel: Panel;
  /** From the panel's coordinates to the page's. */
  frame: Frame;
  /** What a seam's `mirrored` means: a pair's twin, or else the far side of a fold. */
  mirrored: boolean;
  /** The half that lies beyond the fold. */
  acrossFold: boolean;
  /** The place of the drawing, or of the twin, whether stored or laid out. */
  place: PagePlace;
  box: { low: Point; high: Point };
}

/** Between pieces that are laid out on the page. */
export const PAGE_GAP = 0.08;

export function frameOf({ position, angle }: PagePlace, twin = false): Frame {
  const frame = composed(shift(position), rotation(angle));
  return twin ? composed(frame, MIRROR) : frame;
}

export function draftEdges({ draft }: Solution): DraftEdge[] {
  return [...draft.loops, ...draft.lines].flat();
}

export function draftEdge(solution: Solution, id: string): DraftEdge | undefined {
  return draftEdges(solution).find((edge) => edge.id === id);
}

function foldFrame({ draft }: Solution): Frame | undefined {
  const points = draft.loops[0].find(({ id }) => id === draft.fold)?.curve.points;
  return points && reflection(points[0], points.at(-1)!);
}

function piecesAt(panel: Panel, solution: Solution, place: PagePlace, twin: boolean): Piece[] {
  const [frame, fold] = [frameOf(place, twin), foldFrame(solution)];
  return [frame, ...(fold ? [composed(frame, fold)] : [])].map((each, half) => ({
    ...solution,
    panel,
    place,
    frame: each,
    mirrored: panel.pair ? twin : half > 0,
    acrossFold: half > 0,
    box: bounds(solution.polygons[0].map((point) => through(each, point))),
  }));
}

export function boxOf(pieces: Piece[]): Piece['box'] {
  return bounds(pieces.flatMap(({ box }) => [box.low, box.high]));
}

const overlap = (a: Piece['box'], b: Piece['box']): boolean =>
  [0, 1].every((axis) => a.low[axis] < b.high[axis] && b.low[axis] < a.high[axis]);

interface Solved {
  panel: Panel;
  names: string[];
  values: unknown[];
  solution: Solution;
  /** Those of the drawing and of the twin, for a stored place. */
  placed: Piece[][];
}

/** Lays patterns out on the page, and works out again only the panels that an edit has reached. */
export class PieceCache {
  private readonly solved = new Map<string, Solved>();

  pieces(pattern: Pattern, inputs: Inputs): Piece[] {
    const scope = new Scope(pattern, inputs);
    const sides = pattern.panels.flatMap((panel) => {
      const { solution, placed } = this.solve(scope, panel);
      return [panel.page, ...(panel.pair ? [panel.twinPage] : [])].map((place, side) => ({
        twin: side > 0,
        pieces: place && (placed[side] ??= piecesAt(panel, solution, place, side > 0)),
        at: (position: Point) => piecesAt(panel, solution, { position, angle: 0 }, side > 0),
      }));
    });

    // A twin that has no place goes beside its drawing, if there is room.
    sides.forEach((side, index) => {
      const drawing = side.twin && !side.pieces && sides[index - 1].pieces;
      if (!drawing) return;
      const [own, beside] = [boxOf(side.at([0, 0])), boxOf(drawing)];
      const others = sides.flatMap(({ pieces }) => pieces ?? []);
      side.pieces = [beside.low[0] - PAGE_GAP - own.high[0], beside.high[0] + PAGE_GAP - own.low[0]]
        .map((x) => side.at([x, beside.high[1] - own.high[1]]))
        .find((pieces) => others.every(({ box }) => !overlap(box, boxOf(pieces))));
    });

    // Whatever else has none goes in rows, under all that has one.
    const waiting = sides.filter(({ pieces }) => !pieces);
    const boxes = waiting.map(({ at }) => boxOf(at([0, 0])));
    const sizes = boxes.map(({ low, high }) => [high[0] - low[0] + PAGE_GAP, high[1] - low[1] + PAGE_GAP]);
    const width = Math.sqrt(sizes.reduce((area, [x, y]) => area + x * y, 0));
    const taken = sides.flatMap(({ pieces }) => pieces ?? []);
    const [left, top] = taken.length ? [boxOf(taken).low[0], boxOf(taken).low[1] - PAGE_GAP] : [0, 0];
    let [x, y, rowHeight] = [0, top, 0];
    waiting.forEach((side, index) => {
      // A pair stays in one row.
      const middle = x + sizes[index][0] / (waiting[index + 1]?.twin ? 1 : 2);
      if (x > 0 && !side.twin && middle > width) [x, y, rowHeight] = [0, y - rowHeight, 0];
      side.pieces = side.at([left + x - boxes[index].low[0], y - boxes[index].high[1]]);
      x += sizes[index][0];
      rowHeight = Math.max(rowHeight, sizes[index][1]);
    });
    return sides.flatMap(({ pieces }) => pieces!);
  }

  private solve(scope: Scope, panel: Panel): Solved {
    const last = this.solved.get(panel.id);
    const sameShape = last && differsInPlaceOnly(last.panel, panel);
    const names = sameShape ? last.names : namesUsedBy(panel);
    const values = names.map((name) => tryValue(scope, name)).map(({ value, fault }) => value ?? fault);
    const same = sameShape && sameItems(values, last.values);
    if (same && last.panel === panel) return last;
    const solution = same ? last.solution : solvePanel(scope, panel, last?.solution);
    const solved = { panel, names, values, solution, placed: [] };
    this.solved.set(panel.id, solved);
    return solved;
  }
}

function differsInPlaceOnly(a: Panel, b: Panel): boolean {
  if (a === b) return true;
  const keys = [...Object.keys(a), ...Object.keys(b)] as (keyof Panel)[];
  return keys.every((key) => key === 'page' || key === 'twinPage' || a[key] === b[key]);
}

function namesUsedBy(panel: Panel): string[] {
  const names = new Set<string>();
  rewritePanel(panel, (formula) => (namesIn(formula).forEach((name) => names.add(name)), formula));
  return [...names];
}

/** Stores the places that were laid out, so that an edit to one panel does not shift the others. */
export function keepPlaces(pattern: Pattern, pieces: Piece[]): void {
  for (const { panel, place, mirrored, acrossFold } of pieces) {
    const key = mirrored ? 'twinPage' : 'page';
    if (!acrossFold && !panel[key]) pattern.panels.find(({ id }) => id === panel.id)![key] = place;
  }
}
