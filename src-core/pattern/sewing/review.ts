import { findEdge } from '../paths';
import type { EdgeRange, Seam } from '../pattern';
import { overlap, sewnSides, sideLength, type Stretch, type Stretches } from './stretches';

/** What can be eased into a woven seam without gathers, as in a set-in sleeve's cap. */
const MOST_EASE = 0.1;
/** Differences below this are lost in the sewing. */
export const UNNOTICED = 0.002;

export interface SeamReview {
  seam: Seam;
  /** The sides on the page: once, and again for the twin of a symmetric seam. */
  sewn: Stretch[][][];
  lengths: [number, number];
  /** How much longer the longer side is, as a share of the shorter. */
  ease: number;
  /** More ease than cloth takes, on a side that is not marked as gathered or elastic. */
  uneven: boolean;
  twisted: boolean;
  /** The ids of seams that take some of the same stretch. */
  shares: string[];
}

/** Layers that are sewn together face to face or one on another, such as a pleat's or a lining's, follow no rule of hands. */
function isLayered(seam: Seam, [first, second]: Stretch[][]): boolean {
  const [a, b] = [first[0]?.piece, second[0]?.piece];
  if (!a || !b || (a.panel.layer ?? 0) !== (b.panel.layer ?? 0)) return true;
  return (
    seam.foldAngle !== undefined ||
    (a === b && (a.panel.lines ?? []).some(({ foldAngle }) => foldAngle !== undefined))
  );
}

export function reviewSeams(seams: Seam[], stretches: Stretches): SeamReview[] {
  const users = new Map<string, { id: string; range: EdgeRange }[]>();
  const placed = seams.map((seam) => {
    const sewn = sewnSides(seam).map((sides) => sides.map((side) => stretches.side(side)));
    const plain = isLayered(seam, sewn[0]) ? [] : sewn.flat(2).filter(({ hand }) => hand);
    for (const { range } of plain) {
      const key = `${range.panel}\n${range.edge}`;
      users.set(key, [...(users.get(key) ?? []), { id: seam.id, range }]);
    }
    return { seam, sewn, plain };
  });

  return placed.map(({ seam, sewn, plain }) => {
    const [first, second] = sewn[0];
    const lengths: [number, number] = [sideLength(first), sideLength(second)];
    const [shorter, longer] = [Math.min(...lengths), Math.max(...lengths)];
    const drawnIn = [...first, ...second].some(
      ({ piece, edge }) => edge.elastic !== undefined || findEdge(piece.panel, edge.id)?.edge.gathered,
    );
    const hands = [...first.map(({ hand }) => hand), ...second.map(({ hand }) => -hand)];
    const shares = plain.flatMap(({ range, length }) =>
      users.get(`${range.panel}\n${range.edge}`)!.flatMap((other) => {
        const shared = (overlap(range, other.range) * length) / Math.abs(range.to - range.from);
        return other.id !== seam.id && shared > UNNOTICED ? other.id : [];
      }),
    );
    return {
      seam,
      sewn,
      lengths,
      ease: shorter ? longer / shorter - 1 : 0,
      uneven: !drawnIn && longer - shorter > Math.max(UNNOTICED, MOST_EASE * shorter),
      twisted: plain.length > 0 && hands.includes(1) && hands.includes(-1),
      shares: [...new Set(shares)],
    };
  });
}
