import { DisjointSets } from '../../geometry/disjoint-sets';
import type { EdgeRange, Seam } from '../pattern';
import { sewnSides, type Stretches } from './stretches';

const AT_CORNER = 1e-4;

/** Which corners of the panels come together, once the seams are sewn. */
export class Junctions {
  private readonly corners = new Map<string, [start: number, end: number]>();
  private readonly sets: DisjointSets;

  constructor(stretches: Stretches, seams: Seam[]) {
    let count = 0;
    for (const { panel, mirrored, draft } of stretches.sewable) {
      for (const path of [...draft.loops, ...draft.lines]) {
        const wrap = draft.loops.includes(path) ? path.length : Infinity;
        path.forEach(({ id }, index) =>
          this.corners.set(keyOf({ panel: panel.id, edge: id, mirrored }), [
            count + index,
            count + ((index + 1) % wrap),
          ]),
        );
        count += path.length + 1;
      }
    }
    this.sets = new DisjointSets(count);
    for (const { panel } of stretches.sewable) {
      if (!panel.fold || panel.pair) continue;
      const fold = { panel: panel.id, edge: panel.fold, from: 0, to: 1 };
      this.sew([[fold], [{ ...fold, mirrored: true }]]);
    }
    for (const sides of seams.flatMap(sewnSides)) this.sew(sides);
  }

  sew([first, second]: EdgeRange[][]): void {
    for (const [index, end] of [
      [0, 'from'],
      [-1, 'to'],
    ] as const) {
      const [a, b] = [first, second].map((side) => this.at(side.at(index)!, end));
      if (a !== undefined && b !== undefined) this.sets.join(a, b);
    }
  }

  /** Whether one range runs on from where another ends. */
  follows(before: EdgeRange, after: EdgeRange): boolean {
    if (keyOf(before) === keyOf(after) && Math.abs(before.to - after.from) < AT_CORNER) return true;
    const end = this.at(before, 'to');
    return end !== undefined && end === this.at(after, 'from');
  }

  private at(range: EdgeRange, end: 'from' | 'to'): number | undefined {
    const corner = Math.round(range[end]);
    const index =
      Math.abs(range[end] - corner) < AT_CORNER ? this.corners.get(keyOf(range))?.[corner] : undefined;
    return index === undefined ? undefined : this.sets.find(index);
  }
}

const keyOf = ({ panel, edge, mirrored }: Pick<EdgeRange, 'panel' | 'edge' | 'mirrored'>): string =>
  `${+!!mirrored}${panel}\n${edge}`;
