import { curveLength, distance, pointAt, segmentDistance } from './curve';
import {
  rangeLength,
  rangesLength,
  type Draft,
  type DraftEdge,
  type DraftRange,
  type DraftSeam,
} from './draft';
import type { Fastening } from './finishes';
import { junctions, workingLines, type EdgePoint } from './junctions';

/** Where the mesh's vertices go on each edge, and which of them each seam joins. */
export interface Division {
  /** Rising from 0, without the end, which is the next edge's start. */
  fractions: Map<DraftEdge, number[]>;
  seams: [EdgePoint, EdgePoint][][];
}

/** No segment is made shorter than this share of the spacing unless the pattern's corners demand it. */
const SHORTEST = 0.4;
/** How far a curve may bow from a segment, as a share of the segment: about 14 degrees of arc. */
const BOW = 0.03;
const SAME = 1e-7;

/** Points of an edge that are closer than this share of the spacing are taken as one. */
export const SNAP = 0.35;
const MOST_PASSES = 5;
export const USUAL_BUTTONS = 5;

type Piece = Omit<DraftRange, 'panel'>;

/** The place at a share of the whole length of one side of a seam. */
export function alongSide(side: DraftRange[], share: number): EdgePoint & { panel: number } {
  let left = share * rangesLength(side);
  let index = 0;
  while (index < side.length - 1 && left > rangeLength(side[index])) left -= rangeLength(side[index++]);
  const { panel, edge, from, to } = side[index];
  return { panel, edge, fraction: from + ((to - from) * left) / rangeLength(side[index]) };
}

/** How far along its seam each button is. */
export function buttonShares({ count = USUAL_BUTTONS }: Fastening): number[] {
  return Array.from({ length: count }, (_, index) => (count === 1 ? 0.5 : index / (count - 1)));
}

export function divideEdges(draft: Draft, spacing: number): Division {
  const lines = draft.panels.map((panel) => workingLines(draft, panel));
  const edges = draft.panels.flatMap((panel, index) => [...panel.loops.flat(), ...lines[index]]);
  const cuts = new Map(edges.map((edge) => [edge, [0, 1]]));
  const cut = ({ edge, fraction }: EdgePoint, reach = 0): EdgePoint => {
    const own = cuts.get(edge)!;
    const nearest = own.reduce((a, b) => (Math.abs(a - fraction) <= Math.abs(b - fraction) ? a : b));
    if (Math.abs(nearest - fraction) <= Math.max(SAME, reach / curveLength(edge.curve)))
      return { edge, fraction: nearest };
    own.splice(own.findLastIndex((each) => each < fraction) + 1, 0, fraction);
    return { edge, fraction };
  };
  for (const { edge, from, to } of draft.seams.flatMap(({ sides }) => sides.flat())) {
    for (const fraction of [from, to]) cut({ edge, fraction });
  }
  draft.panels.forEach((panel, index) => {
    for (const point of junctions(panel, lines[index], SNAP * spacing)) cut(point, SNAP * spacing);
  });
  const seams = draft.seams.map(({ sides, fastening }) =>
    (fastening?.kind === 'buttons' ? buttonShares(fastening) : []).map(
      (share) => sides.map((side) => cut(alongSide(side, share), SNAP * spacing)) as [EdgePoint, EdgePoint],
    ),
  );

  const divided: Piece[] = [];
  const isDivided = ({ edge, from, to }: Piece): boolean =>
    divided.some(
      (each) => each.edge === edge && ((from + to) / 2 - each.from) * ((from + to) / 2 - each.to) < 0,
    );
  const split = (range: DraftRange): DraftRange[] => {
    const { edge, from, to } = range;
    const inner = cuts
      .get(edge)!
      .filter((at) => at > Math.min(from, to) + SAME && at < Math.max(from, to) - SAME);
    const ends = [from, ...(from < to ? inner : inner.reverse()), to];
    return ends.slice(1).map((end, index) => ({ ...range, from: ends[index], to: end }));
  };
  const countFor = (pieces: Piece[]): number => (pieces.some(isDivided) ? 1 : segmentCount(pieces, spacing));

  // A seam keeps the vertices that its stretches already have. Those that it adds go back to the other seams there.
  const pieceCounts = new Map<DraftSeam, number>();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    draft.seams.forEach((seam, index) => {
      const pieces = (): DraftRange[][] => seam.sides.map((side) => side.flatMap(split));
      if (seam.fastening?.kind === 'buttons' || pieceCounts.get(seam) === pieces().flat().length) return;
      seams[index] = divideSeam(pieces(), spacing, countFor);
      for (const point of seams[index].flat()) cut(point);
      if (pass === 0) divided.push(...seam.sides.flat());
      pieceCounts.set(seam, pieces().flat().length);
    });
  }

  const fractions = new Map<DraftEdge, number[]>();
  for (const [edge, ends] of cuts) {
    const along = ends.slice(0, -1).flatMap((from, index) => {
      const to = ends[index + 1];
      const count = countFor([{ edge, from, to }]);
      return Array.from({ length: count }, (_, step) => from + ((to - from) * step) / count);
    });
    fractions.set(edge, along);
  }
  return { fractions, seams: seams.map((seam, index) => (draft.seams[index].fastening?.open ? [] : seam)) };
}

/** Walks both sides by fraction of length, with a stitch wherever either passes from one range to the next. */
function divideSeam(
  sides: DraftRange[][],
  spacing: number,
  countFor: (pieces: Piece[]) => number,
): [EdgePoint, EdgePoint][] {
  const totals = sides.map(rangesLength);
  const ends = sides.map((side, index) => {
    let along = 0;
    return side.map((range) => (along += rangeLength(range) / totals[index]));
  });
  const tolerance = (SHORTEST * spacing) / Math.min(...totals);
  const current = [0, 0];
  const starts = sides.map((side) => side[0].from);
  const stitches: [EdgePoint, EdgePoint][] = [];

  while (current[0] < sides[0].length) {
    const next = current.map((range, side) => ends[side][range]);
    const last = current.map((range, side) => range === sides[side].length - 1);
    // Corners that nearly meet are made to meet, rather than leave a sliver between them.
    const together = last[0] === last[1] && Math.abs(next[0] - next[1]) < tolerance;
    const leader = last[0] || (!last[1] && next[1] < next[0]) ? 1 : 0;
    const pieces = sides.map((side, index): DraftRange => {
      const range = side[current[index]];
      const from = starts[index];
      if (together || index === leader) {
        starts[index] = side[++current[index]]?.from;
        return { ...range, from };
      }
      const begin = ends[index][current[index] - 1] ?? 0;
      const share = Math.max(0, (next[leader] - begin) / (next[index] - begin));
      starts[index] = range.from + (range.to - range.from) * share;
      return { ...range, from, to: starts[index] };
    });
    const count = countFor(pieces);
    for (let step = 0; step <= count; step++) {
      const [a, b] = pieces.map(({ edge, from, to }) => ({
        edge,
        fraction: from + ((to - from) * step) / count,
      }));
      stitches.push([a, b]);
    }
  }
  return stitches;
}

/** One count for pieces that are sewn together: between their lengths, and more around a tight curve. */
function segmentCount(pieces: Piece[], spacing: number): number {
  const lengths = pieces.map(({ edge, from, to }) => curveLength(edge.curve) * Math.abs(to - from));
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const bowed = (count: number): boolean =>
    pieces.some(({ edge, from, to }) => {
      const at = (step: number) => pointAt(edge.curve, from + ((to - from) * step) / count);
      for (let step = 0; step < count; step++) {
        const [a, b] = [at(step), at(step + 1)];
        if (segmentDistance(a, b, ...at(step + 0.5)) > BOW * distance(a, b)) return true;
      }
      return false;
    });
  let count = Math.max(1, Math.round(Math.max(Math.sqrt(shortest * longest), longest / 1.6) / spacing));
  while (shortest / (count + 1) >= 1.5 * SHORTEST * spacing && bowed(count)) count++;
  // A curve keeps a middle point however short it is, or a loop of two curves would have no area.
  return count === 1 && longest > SHORTEST * spacing && bowed(1) ? 2 : count;
}
