import { InputError } from '../../input-error';
import type { Point } from '../curve';
import type { EdgeRange, Pattern, Seam } from '../pattern';
import { dot, minus } from '../plane';
import { Junctions } from './junctions';
import {
  backwards,
  overlap,
  rangeOn,
  sewnSides,
  sideLength,
  stretchPoints,
  twinRange,
  type Stretch,
  type Stretches,
} from './stretches';

const SHORTEST = 0.002;

const handOf = (side: Stretch[]): number => side.find(({ hand }) => hand)?.hand ?? 0;

/** Turns and orders the ranges of one side so that each runs on from the last. The first keeps its direction if it can. */
function chain(stretches: Stretches, junctions: Junctions, ranges: EdgeRange[]): EdgeRange[] {
  const hand = handOf(stretches.side(ranges));
  const chained = ranges.slice(0, 1);
  const waiting = ranges.slice(1);
  while (waiting.length) {
    const ways = waiting.flatMap((range, index) =>
      [range, ...backwards([range])]
        .filter((way) => stretches.find(way)!.hand !== -hand || !hand)
        .map((way) => ({ way, index })),
    );
    const after = ways.find(({ way }) => junctions.follows(chained.at(-1)!, way));
    const before = after ? undefined : ways.find(({ way }) => junctions.follows(way, chained[0]));
    const { way, index } = after ?? before ?? ways[0];
    if (before) chained.unshift(way);
    else chained.push(way);
    waiting.splice(index, 1);
  }
  return chained;
}

/** From a side's start to its end, and on through its middle, as its panel is drawn. */
function courseOf(side: Stretch[]): Point[] {
  const points = side.flatMap((stretch) =>
    stretchPoints(stretch).map(([x, y]): Point => [stretch.piece.mirrored ? -x : x, y]),
  );
  return [
    minus(points.at(-1)!, points[0]),
    minus(points[points.length >> 2], points[(3 * points.length) >> 2]),
  ];
}

export function unusedSeamId({ seams }: Pattern): string {
  let count = seams.length + 1;
  while (seams.some(({ id }) => id === `seam${count}`)) count++;
  return `seam${count}`;
}

/** Whether the seam has a twin on the figure's other side that it does not run into. */
export function canMirror(stretches: Stretches, { sides }: Pick<Seam, 'sides'>): boolean {
  const ranges = sides.flat();
  return ranges
    .map(twinRange)
    .every((twin) => stretches.find(twin) && ranges.every((range) => !overlap(range, twin)));
}

/**
 * A seam between two sets of ranges, picked in any direction. It is made the way that does not twist: two edges run
 * against each other, and a piece sewn onto an internal line lies as it is drawn.
 */
export function makeSeam(pattern: Pattern, stretches: Stretches, picked: [EdgeRange[], EdgeRange[]]): Seam {
  if (picked[0].some((range) => picked[1].some((other) => overlap(range, other) > 1e-4))) {
    throw new InputError(
      'Sew',
      'a stretch cannot be sewn to itself; pick another edge, or another part of it',
    );
  }
  if (picked.some((side) => sideLength(stretches.side(side)) < SHORTEST))
    throw new InputError('Sew', 'one side has no length');
  const junctions = new Junctions(stretches, pattern.seams);
  const [first, second] = picked.map((side) => chain(stretches, junctions, side));
  const [a, b] = [first, second].map((side) => stretches.side(side));
  const [ours, theirs] = [a, b].map(courseOf);
  const twisted =
    handOf(a) * handOf(b) ? handOf(a) === handOf(b) : dot(ours[0], theirs[0]) + dot(ours[1], theirs[1]) < 0;
  const facing = twisted ? backwards(second) : second;
  // Two halves that are picked as they are drawn would meet top to bottom. Beyond the fold, the same edge meets top to top.
  const [one, other] = [a[0].piece, b[0].piece];
  const chords = [a, b].map((side) => minus(stretchPoints(side.at(-1)!).at(-1)!, stretchPoints(side[0])[0]));
  const opposed =
    (twisted ? -1 : 1) * dot(chords[0], chords[1]) <
    -0.7 * Math.hypot(...chords[0]) * Math.hypot(...chords[1]);
  const halves = [...a, ...b].every(
    ({ piece: { panel }, hand }) => hand && panel.fold !== undefined && !panel.pair,
  );
  const across = halves && opposed && one.panel !== other.panel;
  const seam: Seam = {
    id: unusedSeamId(pattern),
    sides: [first, across ? backwards(facing).map(twinRange) : facing],
  };

  const sewn = pattern.seams.flatMap(sewnSides).flat(2);
  const free = seam.sides
    .flat()
    .map(twinRange)
    .every((twin) => sewn.every((range) => overlap(range, twin) < 1e-4));
  return free && canMirror(stretches, seam) ? { ...seam, symmetric: true } : seam;
}

export interface EdgePlace {
  edge: string;
  fraction: number;
}

/** The ranges from one place on a loop or line to another, by the shorter way round unless `longer`. */
export function rangesBetween(
  stretches: Stretches,
  start: EdgeRange,
  end: EdgePlace,
  longer = false,
): EdgeRange[] | undefined {
  const piece = stretches.piece(start.panel, start.mirrored)!;
  const { loops, lines, fold } = piece.draft;
  const path = [...loops, ...lines].find((edges) => edges.some(({ id }) => id === start.edge))!;
  const [from, to] = [start, end].map(({ edge }) => path.findIndex(({ id }) => id === edge));
  if (to < 0) return undefined;
  const ways = [1, -1].flatMap((step) => {
    const ranges: EdgeRange[] = [];
    for (let index = from, at = start.from; ; index += step, at = (1 - step) / 2) {
      if (!loops.includes(path) && !path[index]) return [];
      const { id } = path.at(index % path.length)!;
      const arrives =
        id === end.edge && (end.fraction - at) * step >= 0 && (index !== from || end.fraction !== at);
      const range = rangeOn(piece, id, at, arrives ? end.fraction : (1 + step) / 2);
      if (range.from !== range.to) ranges.push(range);
      if (arrives) return ranges.length && ranges.every(({ edge }) => edge !== fold) ? [ranges] : [];
    }
  });
  ways.sort((one, other) => sideLength(stretches.side(one)) - sideLength(stretches.side(other)));
  return ways.at(longer ? -1 : 0);
}
