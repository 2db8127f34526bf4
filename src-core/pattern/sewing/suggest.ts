import { DisjointSets } from '../../geometry/disjoint-sets';
import type { EdgeRange, Pattern } from '../pattern';
import { beside, facesAside, facesDown, facesUp, isCap, isHollow, isStraight } from './anatomy';
import { canMirror } from './make-seam';
import { alike, candidate, lengthOf, matches, Matching, pairs, type Suggestion } from './matching';
import type { Run } from './runs';
import { sewnSides, twinRange, type Stretches } from './stretches';

/** Of those that are cut in two pieces. */
const SHORTEST_SLEEVE = 0.25;

/**
 * Seams for the edges that have none, by length and notches, in the order in which a garment goes together. Which way
 * an edge faces on its upright piece keeps a hem from being sewn to a hem.
 */
export function suggestSeams(pattern: Pattern, stretches: Stretches): Suggestion[] {
  const matching = new Matching(pattern, stretches);
  for (const sew of [sewDarts, sewShoulders, sewSleeves, sewLengthwise, sewCrosswise, closeRings])
    sew(matching);
  return withTwinsMerged(matching.found, stretches);
}

function sewDarts({ accept, free }: Matching): void {
  accept(
    'Dart',
    free((run) => run.turn < -2.2 && run.after.free).flatMap((run) =>
      candidate([run], [run.after], 0.95, 1.05),
    ),
  );
}

function sewShoulders({ accept, anatomy, free }: Matching): void {
  accept(
    'Shoulder',
    pairs(
      free((run) => anatomy.shoulders.has(run)),
      (a, b) =>
        a.piece.panel === b.piece.panel ||
        anatomy.facing(a, b) > 0 ||
        (anatomy.shoulders.get(a) === a.before) === (anatomy.shoulders.get(b) === b.before)
          ? []
          : candidate([a], [b], 0.92, 1.08, alike(a, b) ? 0.2 : 0),
    ),
  );
}

function sewSleeves({ accept, anatomy, chains, free }: Matching): void {
  // A yoke's armhole goes on in the piece below it.
  const scooped = free(
    (run) => anatomy.isOnBody(run) && isHollow(run) && facesAside(run) && !anatomy.necklines.has(run),
  );
  accept(
    'Crosswise seam',
    matches(
      free((run) => facesDown(run) && beside(run).some((next) => anatomy.endsShoulder(next))),
      free(
        (run) =>
          facesUp(run) && !anatomy.isAboveChest(run) && beside(run).some((next) => scooped.includes(next)),
      ),
      (yoke, below) => candidate([yoke], [below], 0.8, 1.04),
    ),
  );

  const armholes = chains(free((run) => anatomy.endsShoulder(run) || scooped.includes(run))).filter((chain) =>
    chain.some((run) => anatomy.endsShoulder(run)),
  );
  const caps = free(isCap);
  accept(
    'Sleeve',
    matches(
      caps.map((cap) => [cap]),
      armholes.filter(({ length }) => length > 1),
      (cap, armhole) => candidate(cap, armhole, 0.93, 1.14),
    ),
  );
  // The upper and the under sleeve of a two-piece one.
  accept(
    'Lengthwise seam',
    pairs(
      free(
        (run) =>
          anatomy.isFor(run, 'sleeve') &&
          facesAside(run) &&
          beside(run).every((next) => next.free && (next.length < run.length || isCap(next))) &&
          run.length > SHORTEST_SLEEVE,
      ),
      (a, b) => (alike(a, b) || a.outward[0] * b.outward[0] > 0 ? [] : candidate([a], [b], 0.96, 1.04)),
    ),
  );
}

function sewLengthwise({ accept, anatomy, chains, free, runs }: Matching): void {
  // The sides of a flared piece may face any way, but they run from its hollow waist to its hem.
  const isFlaredSide = (run: Run): boolean =>
    isStraight(run) &&
    !anatomy.isOnBodice(run) &&
    beside(run).some((next) => next.bow > 0.05) &&
    beside(run).some((next) => isHollow(next) && facesUp(next));
  const isLengthwise = (run: Run): boolean =>
    anatomy.isOnBody(run) &&
    !anatomy.isAboveChest(run) &&
    (isFlaredSide(run) || (facesAside(run) && (isStraight(run) || !beside(run).some(isFlaredSide))));
  const bodies = new Set(runs.filter((run) => anatomy.isOnBody(run)).map(({ piece }) => piece.panel));
  accept(
    'Lengthwise seam',
    pairs(
      // An edge runs on across a dart, but not round a corner.
      chains(free(isLengthwise)).filter((chain) =>
        chain.every((run) => run.piece === chain[0].piece && !chain.includes(run.after)),
      ),
      (first, second) => {
        const [[a], [b]] = [first, second];
        const sameCloth = a.piece === b.piece || (a.piece.panel === b.piece.panel && !a.piece.panel.pair);
        if (a.outward[0] * b.outward[0] > 0 || (sameCloth && bodies.size > 1)) return [];
        // A piece's mirror image matches it everywhere, but is sewn to it only at the centre, or the crotch.
        const straight = Math.abs(a.bow) < 0.003 && Math.abs(a.outward[1]) < 0.02;
        const crotch = a.bow < -0.1 && !anatomy.isOnBodice(a);
        const doubt = sameCloth ? 0.3 : alike(a, b) === crotch ? 0 : straight ? 0.02 : 0.1;
        return candidate(first, second, 0.96, 1.04, doubt + 0.001 / lengthOf(first));
      },
    ),
  );
  accept(
    'Lengthwise seam',
    pairs(
      free((run) => anatomy.isFor(run, 'hood') && run.bow > 0.1),
      (a, b) => (alike(a, b) && a.piece !== b.piece ? candidate([a], [b], 0.98, 1.02) : []),
    ),
  );
}

function sewCrosswise({ accept, anatomy, chains, found, free, pattern, stretches }: Matching): void {
  const pieces = stretches.sewable;
  const parts = new DisjointSets(pieces.length);
  for (const ranges of [...pattern.seams, ...found].flatMap(sewnSides)) {
    const [first, ...rest] = ranges
      .flat()
      .map(({ panel, mirrored }) => pieces.indexOf(stretches.piece(panel, mirrored)!))
      .filter((index) => index >= 0);
    for (const index of rest) parts.join(first, index);
  }
  const partOf = ([run]: Run[]): number => parts.find(pieces.indexOf(run.piece));
  const lower = chains(free((run) => facesDown(run) && !anatomy.isFor(run, 'trim', 'cuff'))).filter((chain) =>
    chain.every(({ piece }) => piece.panel === chain[0].piece.panel),
  );
  const upper = chains(
    free(
      (run) =>
        anatomy.necklines.has(run) ||
        (facesUp(run) && !anatomy.isAboveChest(run) && anatomy.isFor(run, 'body', 'band', 'cuff')),
    ),
  );
  const bodices = new Set([...anatomy.shoulders.keys()].map((run) => partOf([run])));
  /** How long the lower edge may be, as shares of the upper. */
  function sharesFor(bottom: Run, top: Run): [number, number] | undefined {
    // A neckband is cut short and stretched on, and a sleeve or a hem is gathered into its band.
    if (anatomy.necklines.has(top))
      return anatomy.isFor(bottom, 'band', 'collar', 'hood') ? [0.7, 1.1] : undefined;
    if (anatomy.isFor(bottom, 'sleeve')) return anatomy.isOnBody(top) ? undefined : [0.95, 1.5];
    if (!anatomy.isFor(bottom, 'body', 'band') || anatomy.isFor(top, 'cuff')) return undefined;
    if (anatomy.isOnBody(top)) return [0.95, anatomy.isOnBody(bottom) ? 1.06 : 1.1];
    return bodices.has(partOf([bottom])) ? [0.95, 1.15] : undefined;
  }
  accept(
    'Crosswise seam',
    matches(lower, upper, (bottom, top) => {
      const shares = sharesFor(bottom[0], top[0]);
      if (!shares || partOf(bottom) === partOf(top) || top.some((run) => anatomy.facing(bottom[0], run) < 0))
        return [];
      // The longer of two matches explains more.
      return candidate(bottom, top, ...shares, 0.01 / lengthOf(top));
    }),
  );
}

/** Sleeves, cuffs and bands. */
function closeRings({ accept, anatomy, follows, free }: Matching): void {
  accept(
    'Closing seam',
    pairs(
      free((run) =>
        anatomy.isFor(run, 'sleeve')
          ? beside(run).some(isCap)
          : anatomy.isFor(run, 'band', 'cuff', 'collar') && facesAside(run),
      ),
      (a, b) => {
        const meet = (follows(a, b) || follows(b, a)) && a.after !== b && b.after !== a;
        const ring = a.piece === b.piece && a.outward[0] * b.outward[0] < -0.5 && !anatomy.faceOf(a);
        return meet || ring ? candidate([a], [b], 0.9, 1.1, meet ? 0 : 0.5) : [];
      },
    ),
  );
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
