import type { EdgeRange, Pattern, Seam } from '../pattern';
import { Anatomy } from './anatomy';
import { Junctions } from './junctions';
import { runsOf, type Run } from './runs';
import { backwards, type Stretches } from './stretches';

export interface Suggestion extends Pick<Seam, 'sides' | 'symmetric'> {
  kind: 'Dart' | 'Shoulder' | 'Sleeve' | 'Lengthwise seam' | 'Crosswise seam' | 'Closing seam';
}

export interface Candidate {
  sides: [Run[], Run[]];
  cost: number;
}

const LONGEST_CHAIN = 12;
/** A notch further than this from its fellow has none. */
const NOTCH_REACH = 0.04;

export const lengthOf = (runs: Run[]): number => runs.reduce((sum, { length }) => sum + length, 0);
const rangesOf = (runs: Run[]): EdgeRange[] => runs.flatMap(({ ranges }) => ranges);
export const alike = (a: Run, b: Run): boolean =>
  a.shape.every((size, index) => Math.abs(size / b.shape[index] - 1) < 0.002);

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
export function candidate(
  first: Run[],
  second: Run[],
  least: number,
  most: number,
  extra = 0,
): Candidate | [] {
  const ratio = lengthOf(first) / lengthOf(second);
  const near = Math.abs(lengthOf(first) - lengthOf(second)) < 0.004;
  if (!near && (ratio < least || ratio > most)) return [];
  return { sides: [first, second], cost: Math.abs(Math.log(ratio)) + notchCost(first, second) + extra };
}

export const pairs = <Side>(among: Side[], judge: (a: Side, b: Side) => Candidate | []): Candidate[] =>
  among.flatMap((a, index) => among.slice(index + 1).flatMap((b) => judge(a, b)));

export const matches = <Side>(
  firsts: Side[],
  seconds: Side[],
  judge: (a: Side, b: Side) => Candidate | [],
): Candidate[] => firsts.flatMap((first) => seconds.flatMap((second) => judge(first, second)));

/** A pattern's free runs, and the seams that have been found for them so far. */
export class Matching {
  readonly found: Suggestion[] = [];
  readonly runs: Run[];
  readonly anatomy: Anatomy;
  private readonly junctions: Junctions;

  constructor(
    readonly pattern: Pattern,
    readonly stretches: Stretches,
  ) {
    this.runs = runsOf(stretches, pattern.seams);
    this.anatomy = new Anatomy(this.runs);
    this.junctions = new Junctions(stretches, pattern.seams);
  }

  readonly free = (accepts: (run: Run) => boolean): Run[] =>
    this.runs.filter((run) => run.free && accepts(run));

  readonly follows = (a: Run, b: Run): boolean => this.junctions.follows(a.ranges.at(-1)!, b.ranges[0]);

  /** Every sequence of these runs that is one line once the seams so far are sewn. */
  readonly chains = (among: Run[]): Run[][] =>
    among.flatMap((first) => {
      const all = [[first]];
      while (all.length < LONGEST_CHAIN) {
        const chain = all.at(-1)!;
        const next = among.find((run) => !chain.includes(run) && this.follows(chain.at(-1)!, run));
        if (!next) break;
        all.push([...chain, next]);
      }
      return all;
    });

  /** The best first, for as long as their runs are free. */
  readonly accept = (kind: Suggestion['kind'], candidates: Candidate[]): void => {
    for (const { sides } of candidates.sort((a, b) => a.cost - b.cost)) {
      if (!sides.flat().every((run) => run.free)) continue;
      for (const run of sides.flat()) run.free = false;
      this.found.push({ kind, sides: [rangesOf(sides[0]), backwards(rangesOf(sides[1]))] });
      this.junctions.sew(this.found.at(-1)!.sides);
    }
  };
}
