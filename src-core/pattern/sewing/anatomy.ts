import type { Run } from './runs';

/** Bows within this are straight, or nearly. */
const FLAT = 0.06;
/** A yoke's armhole, which may be straight, is no longer. */
const YOKE_DEPTH = 0.12;

/** What a piece is for. A trim is sewn onto others, and gets no suggestions. */
export type Use = 'body' | 'sleeve' | 'cuff' | 'hood' | 'collar' | 'band' | 'trim';

const NAMED_USES: [RegExp, Use][] = [
  [/facing|placket|loop|welt|flap|binding|^(\w+ )?pocket/, 'trim'],
  [/cuff/, 'cuff'],
  [/sleeve|\bslv\b/, 'sleeve'],
  [/hood\b/, 'hood'],
  [/collar|neck ?band/, 'collar'],
];

/** `BackYoke_2` is `back yoke 2`. */
const wordsOf = ({ piece }: Run): string =>
  piece.panel.name
    .replace(/(?<=[a-z])(?=[A-Z\d])|[\W_]+/g, ' ')
    .toLowerCase()
    .trim();

export const beside = ({ before, after }: Run): Run[] => [before, after];
export const facesUp = ({ outward }: Run): boolean => outward[1] > 0.3;
export const facesDown = ({ outward }: Run): boolean => outward[1] < -0.7;
export const facesAside = ({ outward }: Run): boolean => Math.abs(outward[0]) > 0.7;
export const isHollow = ({ bow }: Run): boolean => bow < -FLAT;
export const isStraight = ({ bow }: Run): boolean => Math.abs(bow) < FLAT;
export const isCap = (run: Run): boolean => run.bow > 0.1 && run.outward[1] > 0.9;

function runsAround(run: Run): Run[] {
  const all = [run];
  while (all.at(-1)!.after !== run) all.push(all.at(-1)!.after);
  return all;
}

/** What the runs of a pattern are to a garment, from their shapes and their pieces' English names. */
export class Anatomy {
  /** Each shoulder, and the armhole that it ends in. */
  readonly shoulders = new Map<Run, Run>();
  readonly necklines = new Set<Run>();
  private readonly uses = new Map<Run, Use>();

  constructor(runs: Run[]) {
    for (const run of runs) {
      const named = NAMED_USES.find(([name]) => name.test(wordsOf(run)))?.[1];
      this.uses.set(
        run,
        named ??
          (run.onBand && !/yoke/.test(wordsOf(run))
            ? 'band'
            : runsAround(run).some(isCap)
              ? 'sleeve'
              : 'body'),
      );
    }
    for (const run of runs.filter((each) => this.isShoulder(each))) {
      // A shoulder slopes down to its armhole. Beside a level one, the armhole is the steeper neighbour.
      const { before, after, outward } = run;
      const armholeFirst = Math.abs(outward[0]) > 0.1 ? outward[0] > 0 : before.outward[1] < after.outward[1];
      this.shoulders.set(run, armholeFirst ? before : after);
      this.necklines.add(armholeFirst ? after : before);
    }
  }

  isFor(run: Run, ...uses: Use[]): boolean {
    return uses.includes(this.uses.get(run)!);
  }

  /** 1 on a piece that is named as a front, -1 on a back, and otherwise 0. */
  faceOf(run: Run): number {
    return Number(/front|\b(f|frt)\b/.test(wordsOf(run))) - Number(/back|\b(b|bk)\b/.test(wordsOf(run)));
  }

  /** 1 for two fronts or two backs, -1 for a front and a back. */
  facing(a: Run, b: Run): number {
    return this.faceOf(a) * this.faceOf(b);
  }

  isOnBody(run: Run): boolean {
    return this.isFor(run, 'body');
  }

  isOnBodice(run: Run): boolean {
    return runsAround(run).some((each) => this.shoulders.has(each));
  }

  endsShoulder(run: Run): boolean {
    return [...this.shoulders.values()].includes(run);
  }

  /** A shoulder, or what lies on either side of one. */
  isAboveChest(run: Run): boolean {
    return this.shoulders.has(run) || this.necklines.has(run) || this.endsShoulder(run);
  }

  private isShoulder(run: Run): boolean {
    return (
      this.isFor(run, 'body') &&
      run.outward[1] > 0.7 &&
      isStraight(run) &&
      beside(run).some(isHollow) &&
      (beside(run).every((next) => isHollow(next) || facesUp(next)) ||
        (Math.abs(run.outward[0]) > 0.1 &&
          beside(run).some((next) => next.length < YOKE_DEPTH && facesAside(next))))
    );
  }
}
