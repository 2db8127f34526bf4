import { curveLength } from '../curve';
import { findEdge } from '../paths';
import type { EdgeRange, Pattern, Seam } from '../pattern';
import type { Bench } from './bench';
import { copy, tryValue } from './solve';

const SLIVER = 1e-6;
/** A range shorter than this could not be sewn. */
const SHORTEST_RANGE = 2e-5;

/** Where a stretch of an edge has gone: its fractions before, and those on the edge that now has it. */
export interface Destination {
  was: [number, number];
  now?: [number, number];
  panel: string;
  edge: string;
}

export function rangesOf({ seams }: Pattern): EdgeRange[] {
  return seams.flatMap(({ sides }) => sides.flat());
}

export function moved({ was, now = [0, 1] }: Pick<Destination, 'was' | 'now'>, fraction: number): number {
  const result = now[0] + ((fraction - was[0]) / (was[1] - was[0])) * (now[1] - now[0]);
  return result < SLIVER ? 0 : result > 1 - SLIVER ? 1 : result;
}

function changeSides(pattern: Pattern, change: (side: EdgeRange[]) => EdgeRange[]): void {
  for (const seam of pattern.seams) seam.sides = [change(seam.sides[0]), change(seam.sides[1])];
}

/** Makes seams follow an edge's stretches to their destinations, which are in the edge's order. */
export function redirect(pattern: Pattern, panel: string, edge: string, destinations: Destination[]): void {
  changeSides(pattern, (side) =>
    side.flatMap((range) => {
      if (range.panel !== panel || range.edge !== edge) return [range];
      return (range.from > range.to ? destinations.toReversed() : destinations).flatMap((destination) => {
        const [from, to] = [range.from, range.to].map((end) =>
          Math.min(destination.was[1], Math.max(destination.was[0], end)),
        );
        if (Math.abs(to - from) < SLIVER) return [];
        const { panel, edge } = destination;
        return [{ ...range, panel, edge, from: moved(destination, from), to: moved(destination, to) }];
      });
    }),
  );
}

/** Makes one range of those that run on along an edge. */
export function mergeRanges(pattern: Pattern, panel: string, edge: string): void {
  changeSides(pattern, (side) =>
    side.reduce<EdgeRange[]>((merged, range) => {
      const last = merged.at(-1);
      const runsOn =
        last !== undefined &&
        [last, range].every(
          (each) => each.panel === panel && each.edge === edge && !each.mirrored === !range.mirrored,
        ) &&
        Math.abs(last.to - range.from) < SLIVER &&
        last.to > last.from === range.to > range.from;
      return runsOn ? [...merged.slice(0, -1), { ...last, to: range.to }] : [...merged, range];
    }, []),
  );
}

/** Takes new edges into the seams that run across the gap which they fill. */
export function sewAcross(
  pattern: Pattern,
  panel: string,
  before: string,
  added: string[],
  after: string,
): void {
  const at = (range: EdgeRange | undefined, edge: string, key: 'from' | 'to', end: number): boolean =>
    range?.panel === panel && range.edge === edge && range[key] === end;
  changeSides(pattern, (side) =>
    side.flatMap((range, index) => {
      const next = side[index + 1];
      const forwards = at(range, before, 'to', 1) && at(next, after, 'from', 0);
      if (!forwards && !(at(range, after, 'to', 0) && at(next, before, 'from', 1))) return [range];
      const [from, to] = forwards ? [0, 1] : [1, 0];
      return [
        range,
        ...(forwards ? added : added.toReversed()).map((edge) => ({ ...range, edge, from, to })),
      ];
    }),
  );
}

/** Writes out the other side of each symmetric seam of a panel, as a seam of its own. */
export function spellOutSymmetry({ pattern }: Bench, panel: string): void {
  const ids = new Set(pattern.seams.map(({ id }) => id));
  pattern.seams = pattern.seams.flatMap((seam): Seam[] => {
    if (!seam.symmetric || !seam.sides.flat().some((range) => range.panel === panel)) return [seam];
    delete seam.symmetric;
    const twin = copy(seam);
    while (ids.has(twin.id)) twin.id += 'Twin';
    ids.add(twin.id);
    for (const range of twin.sides.flat()) range.mirrored = !range.mirrored || undefined;
    return [seam, twin];
  });
}

/** Takes out of the seams whatever can no longer be sewn, and drops those that are left with an empty side. */
export function tidySeams(bench: Bench): void {
  const { pattern } = bench;
  const panels = new Map(pattern.panels.map((panel) => [panel.id, panel]));
  const named = new Set(
    pattern.seams.flatMap(({ symmetric, sides }) =>
      symmetric ? sides.flat().map(({ panel }) => panel) : [],
    ),
  );
  for (const panel of pattern.panels) {
    if (!panel.outline.some(({ id }) => id === panel.fold)) delete panel.fold;
    if (!panel.pair && panel.fold === undefined && named.has(panel.id)) spellOutSymmetry(bench, panel.id);
  }
  const scope = bench.scope();
  const sewable = ({ panel: id, edge, from, to, mirrored }: EdgeRange): boolean => {
    const panel = panels.get(id);
    const site = panel && findEdge(panel, edge);
    if (!site || edge === panel.fold || (mirrored && !panel.pair && panel.fold === undefined)) return false;
    if (
      Math.abs(to - from) > 0.01 ||
      [...site.edge.start, ...site.end].some((each) => tryValue(scope, each).fault)
    )
      return true;
    return Math.abs(to - from) * curveLength(scope.curve(panel, site.edge, site.end)) > SHORTEST_RANGE;
  };
  changeSides(pattern, (side) => side.filter(sewable));
  pattern.seams = pattern.seams.filter(({ sides }) => sides.every((side) => side.length));
}
