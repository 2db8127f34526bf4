import { curveLength, distance, pointAt, segmentDistance } from './curve';
import { rangeLength, type Draft, type DraftEdge, type DraftRange, type DraftSeam } from './draft';

export interface EdgePoint {
  edge: DraftEdge;
  fraction: number;
}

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

export function divideEdges(draft: Draft, spacing: number): Division {
  const edges = draft.panels.flatMap((panel) => panel.loops.flat());
  const cuts = new Map(edges.map((edge) => [edge, [0, 1]]));
  const sewn = draft.seams.flatMap((seam) => seam.sides.flat());
  const seams = draft.seams.map((seam) => divideSeam(seam, spacing));
  for (const { edge, fraction } of seams.flat(2)) cuts.get(edge)!.push(fraction);
  for (const { edge, from, to } of sewn) cuts.get(edge)!.push(from, to);

  const fractions = new Map<DraftEdge, number[]>();
  for (const edge of edges) {
    const ranges = sewn.filter((range) => range.edge === edge);
    const sorted = cuts.get(edge)!.sort((a, b) => a - b);
    const distinct = sorted.filter((fraction, index) => index === 0 || fraction - sorted[index - 1] > SAME);
    const divided = distinct.slice(0, -1).flatMap((from, index) => {
      const to = distinct[index + 1];
      const middle = (from + to) / 2;
      if (ranges.some((range) => (middle - range.from) * (middle - range.to) < 0)) return [from];
      const count = segmentCount([{ edge, from, to }], spacing);
      return Array.from({ length: count }, (_, step) => from + ((to - from) * step) / count);
    });
    fractions.set(edge, divided);
  }
  return { fractions, seams };
}

/** Walks both sides by fraction of length, with a stitch wherever either passes from one range to the next. */
function divideSeam({ sides }: DraftSeam, spacing: number): [EdgePoint, EdgePoint][] {
  const totals = sides.map((side) => side.reduce((sum, range) => sum + rangeLength(range), 0));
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
    const count = segmentCount(pieces, spacing);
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
function segmentCount(pieces: Omit<DraftRange, 'panel'>[], spacing: number): number {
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
