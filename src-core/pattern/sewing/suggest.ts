import { DisjointSets } from '../../geometry/disjoint-sets';
import type { EdgeRange, Pattern, Seam } from '../pattern';
import { Junctions } from './junctions';
import { canMirror } from './make-seam';
import { runsOf, type Run } from './runs';
import { backwards, sewnSides, twinRange, type Stretches } from './stretches';

export interface Suggestion extends Pick<Seam, 'sides' | 'symmetric'> {
  kind: 'Dart' | 'Shoulder' | 'Sleeve' | 'Lengthwise seam' | 'Crosswise seam' | 'Closing seam';
}

interface Candidate {
  sides: [Run[], Run[]];
  cost: number;
}

/** Bows within this are straight, or nearly. */
const FLAT = 0.06;
const LONGEST_CHAIN = 12;
/** A notch further than this from its fellow has none. */
const NOTCH_REACH = 0.04;

const lengthOf = (runs: Run[]): number => runs.reduce((sum, { length }) => sum + length, 0);
const rangesOf = (runs: Run[]): EdgeRange[] => runs.flatMap(({ ranges }) => ranges);
const facesUp = ({ outward }: Run): boolean => outward[1] > 0.3;
const facesDown = ({ outward }: Run): boolean => outward[1] < -0.7;
const isHollow = ({ bow }: Run): boolean => bow < -FLAT;
const isCap = (run: Run): boolean => run.bow > 0.1 && run.outward[1] > 0.9;

/** How badly the notches of two sides miss each other: 0 with none, and below that where they meet. */
function notchCost(first: Run[], second: Run[]): number {
  const [ours, theirs] = [first, second].map((runs, side) => {
    let passed = 0;
    const shares = runs.flatMap(
      ({ notches, length }) => (
        (passed += length),
        notches.map((at) => (passed - length + at) / lengthOf(runs))
      ),
    );
    return side ? shares.map((share) => 1 - share) : shares;
  });
  const misses = [
    [ours, theirs],
    [theirs, ours],
  ].flatMap(([from, to]) =>
    from.map((share) =>
      Math.min(1, ...to.map((other) => (Math.abs(share - other) * lengthOf(first)) / NOTCH_REACH)),
    ),
  );
  return misses.reduce((sum, miss) => sum + (miss - 0.5) * 0.02, 0);
}

/** Nothing unless the first side's length is within these shares of the second's. */
function candidate(first: Run[], second: Run[], least: number, most: number, extra = 0): Candidate | [] {
  const ratio = lengthOf(first) / lengthOf(second);
  const near = Math.abs(lengthOf(first) - lengthOf(second)) < 0.004;
  if (!near && (ratio < least || ratio > most)) return [];
  return { sides: [first, second], cost: Math.abs(Math.log(ratio)) + notchCost(first, second) + extra };
}

/**
 * Seams for the edges that have none, by length and notches, in the order in which a garment goes together. Which way
 * an edge faces on its upright piece keeps a hem from being sewn to a hem.
 */
export function suggestSeams(pattern: Pattern, stretches: Stretches): Suggestion[] {
  const runs = runsOf(stretches, pattern.seams);
  const junctions = new Junctions(stretches, pattern.seams);
  const found: Suggestion[] = [];
  const free = (accepts: (run: Run) => boolean): Run[] => runs.filter((run) => run.free && accepts(run));
  const follows = (a: Run, b: Run): boolean => junctions.follows(a.ranges.at(-1)!, b.ranges[0]);

  function accept(kind: Suggestion['kind'], candidates: Candidate[]): void {
    for (const { sides } of candidates.sort((a, b) => a.cost - b.cost)) {
      if (!sides.flat().every((run) => run.free)) continue;
      for (const run of sides.flat()) run.free = false;
      found.push({ kind, sides: [rangesOf(sides[0]), backwards(rangesOf(sides[1]))] });
      junctions.sew(found.at(-1)!.sides);
    }
  }
  const pairs = (among: Run[], judge: (a: Run, b: Run) => Candidate | []): Candidate[] =>
    among.flatMap((a, index) => among.slice(index + 1).flatMap((b) => judge(a, b)));
  /** Every sequence of these runs that is one line once the seams so far are sewn. */
  const chains = (among: Run[]): Run[][] =>
    among.flatMap((first) => {
      const all = [[first]];
      while (all.length < LONGEST_CHAIN) {
        const chain = all.at(-1)!;
        const next = among.find((run) => !chain.includes(run) && follows(chain.at(-1)!, run));
        if (!next) break;
        all.push([...chain, next]);
      }
      return all;
    });

  accept(
    'Dart',
    free((run) => run.turn < -2.2 && run.after.free).flatMap((run) =>
      candidate([run], [run.after], 0.95, 1.05),
    ),
  );

  // A shoulder lies between an armhole and a neckline.
  const isShoulder = (run: Run): boolean =>
    !run.onBand &&
    run.outward[1] > 0.7 &&
    Math.abs(run.bow) < FLAT &&
    [run.before, run.after].some(isHollow) &&
    [run.before, run.after].every((next) => isHollow(next) || facesUp(next));
  const alike = (a: Run, b: Run): boolean => Math.abs(a.shape - b.shape) <= 1;
  accept(
    'Shoulder',
    pairs(free(isShoulder), (a, b) =>
      a.piece.panel === b.piece.panel || a.outward[0] * b.outward[0] > 0
        ? []
        : candidate([a], [b], 0.92, 1.08, alike(a, b) ? 0.2 : 0),
    ),
  );

  const besideShoulder = (run: Run): boolean => isShoulder(run.before) || isShoulder(run.after);
  const caps = free(isCap);
  const armholes = chains(free((run) => besideShoulder(run) && isHollow(run))).filter(
    ({ length }) => length === 2,
  );
  accept(
    'Sleeve',
    caps.flatMap((cap) => armholes.flatMap((armhole) => candidate([cap], armhole, 0.93, 1.14))),
  );

  const sleeves = new Set(runs.filter((run) => caps.includes(run) && !run.free).map(({ piece }) => piece));
  const lengthwise = (run: Run): boolean =>
    Math.abs(run.outward[0]) > 0.7 && !(besideShoulder(run) && (isHollow(run) || facesUp(run)));
  accept(
    'Lengthwise seam',
    pairs(
      free((run) => lengthwise(run) && !run.onBand && !sleeves.has(run.piece)),
      (a, b) => {
        if (a.outward[0] * b.outward[0] > 0) return [];
        // A piece's mirror image matches it everywhere, but is sewn to it only at the centre.
        const straight = Math.abs(a.bow) < 0.003 && Math.abs(a.outward[1]) < 0.02;
        const sameCloth = a.piece === b.piece || (a.piece.panel === b.piece.panel && !a.piece.panel.pair);
        return candidate([a], [b], 0.96, 1.04, sameCloth ? 0.3 : !alike(a, b) ? 0 : straight ? 0.02 : 0.1);
      },
    ),
  );

  const pieces = stretches.sewable;
  const parts = new DisjointSets(pieces.length);
  const indexOf = ({ panel, mirrored }: EdgeRange): number =>
    pieces.indexOf(stretches.piece(panel, mirrored)!);
  for (const ranges of [...pattern.seams, ...found].flatMap(sewnSides).map((sides) =>
    sides
      .flat()
      .map(indexOf)
      .filter((index) => index >= 0),
  )) {
    for (const index of ranges) parts.join(ranges[0], index);
  }
  const partOf = ([run]: Run[]): number => parts.find(pieces.indexOf(run.piece));
  const bodices = new Set(runs.filter(isShoulder).map(({ piece }) => piece));
  const lower = chains(free(facesDown)).filter((chain) =>
    chain.every(({ piece }) => piece.panel === chain[0].piece.panel),
  );
  const upper = chains(
    free(
      (run) =>
        facesUp(run) &&
        !(
          isHollow(run) &&
          armholes.some((each) => each.includes(run) && each.some(({ outward }) => outward[1] < 0.3))
        ),
    ),
  );
  accept(
    'Crosswise seam',
    lower.flatMap((bottom) =>
      upper.flatMap((top) => {
        if (bodices.has(bottom[0].piece) && top.some(({ piece }) => bodices.has(piece))) return [];
        if (partOf(bottom) === partOf(top) || (bottom[0].onBand && top[0].onBand)) return [];
        // A neckband is cut short and stretched on. The longer of two matches explains more.
        const neckband = bottom[0].onBand && top.every(isHollow);
        return candidate(bottom, top, neckband ? 0.7 : 0.95, 1.06, 0.01 / lengthOf(top));
      }),
    ),
  );

  accept(
    'Closing seam',
    pairs(
      free((run) => lengthwise(run) && (run.onBand || sleeves.has(run.piece))),
      (a, b) =>
        a.outward[0] * b.outward[0] < 0 && (follows(a, b) || follows(b, a) || a.piece === b.piece)
          ? candidate([a], [b], 0.9, 1.1, follows(a, b) || follows(b, a) ? 0 : 0.5)
          : [],
    ),
  );
  return withTwinsMerged(found, stretches);
}

/** Two seams that mirror each other become one symmetric seam. */
function withTwinsMerged(found: Suggestion[], stretches: Stretches): Suggestion[] {
  const keyOf = (ranges: EdgeRange[]): string =>
    ranges
      .map(({ panel, edge, mirrored }) => `${+!!mirrored}${panel}\n${edge}`)
      .sort()
      .join();
  const merged: Suggestion[] = [];
  for (const suggestion of found) {
    const twin = merged.find(
      (other) => keyOf(other.sides.flat().map(twinRange)) === keyOf(suggestion.sides.flat()),
    );
    if (twin && canMirror(stretches, twin)) twin.symmetric = true;
    else merged.push(suggestion);
  }
  return merged;
}
