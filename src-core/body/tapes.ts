import type { TriangleMesh, Vector } from '../geometry/mesh';
import { planarHull, sectionPieces, type Plane } from '../geometry/section';
import type { Tape, TapeName } from './body';
import { between, direction, distance, middleOf } from './vectors';

export type Tapes = Partial<Record<TapeName, Tape>>;

export const tapeLabels: Record<TapeName, string> = {
  stature: 'Stature',
  chest: 'Chest',
  underbust: 'Underbust',
  waist: 'Waist',
  navelWaist: 'Waist at navel',
  hip: 'Hip',
  crotchHeight: 'Crotch height',
  shoulderWidth: 'Shoulder width',
  armLength: 'Arm length',
  upperArm: 'Upper arm',
  wrist: 'Wrist',
  neck: 'Neck base',
  thigh: 'Thigh',
  knee: 'Knee',
  calf: 'Calf',
  ankle: 'Ankle',
};

/** How far from a tape's centre the middle of a cut may lie and still be inside it, over stature. */
export const TRUNK_REACH = 0.1;
export const LIMB_REACH = 0.04;

export function tapeAlong(path: Vector[], height: number): Tape {
  let value = 0;
  for (let i = 1; i < path.length; i++) value += distance(path[i - 1], path[i]);
  return { value, height, path };
}

/** A taut tape bridges hollows, so it is the convex hull of the cut. Other limbs in the plane stay outside. */
export function girth(mesh: TriangleMesh, plane: Plane, reach: number): Tape | undefined {
  const inside = sectionPieces(mesh, plane).filter(
    (piece) => distance(middleOf(piece), plane.origin) < reach,
  );
  const hull = planarHull(inside.flat(), plane.normal);
  return hull.length < 3 ? undefined : tapeAlong([...hull, hull[0]], plane.origin[1]);
}

export function levelGirth(mesh: TriangleMesh, centre: Vector, reach: number): Tape | undefined {
  return girth(mesh, { origin: centre, normal: [0, 1, 0] }, reach);
}

/** The largest or smallest of some tapes. */
export function extreme(tapes: (Tape | undefined)[], which: 'largest' | 'smallest'): Tape | undefined {
  const sorted = tapes.filter((tape) => tape !== undefined).sort((a, b) => a.value - b.value);
  return sorted.at(which === 'largest' ? -1 : 0);
}

export interface Limb {
  /** The limb, and as little else as is known. */
  mesh: TriangleMesh;
  root: Vector;
  middle: Vector;
  end: Vector;
}

function squareTo(mesh: TriangleMesh, from: Vector, to: Vector, stature: number) {
  return (share: number): Tape | undefined =>
    girth(mesh, { origin: between(from, to, share), normal: direction(from, to) }, LIMB_REACH * stature);
}

export function armTapes({ mesh, root, middle, end }: Limb, shoulderTip: Vector, stature: number): Tapes {
  const upper = squareTo(mesh, root, middle, stature);
  const lower = squareTo(mesh, middle, end, stature);
  // The tape runs down the outside of the arm: through the highest point of each ring.
  const outside = [upper(0.55), upper(1), lower(0.5), lower(1)].map((ring) =>
    ring?.path?.reduce((best, point) => (point[1] > best[1] ? point : best)),
  );
  return {
    upperArm: upper(0.55),
    wrist: extreme([0.92, 0.96, 1].map(lower), 'smallest'),
    armLength: outside.every((point) => point !== undefined)
      ? tapeAlong([shoulderTip, ...outside], shoulderTip[1])
      : undefined,
  };
}

export function legTapes({ mesh, root, middle, end }: Limb, crotch: number, stature: number): Tapes {
  const upper = squareTo(mesh, root, middle, stature);
  const lower = squareTo(mesh, middle, end, stature);
  const underButtock = crotch - 0.015 * stature;
  return {
    thigh: upper((root[1] - underButtock) / (root[1] - middle[1])),
    knee: upper(1),
    calf: extreme([0.22, 0.28, 0.34, 0.4].map(lower), 'largest'),
    ankle: extreme([0.8, 0.86, 0.92].map(lower), 'smallest'),
  };
}

/** From tip to tip over the base of the neck behind. */
export function shoulderTape(leftTip: Vector, nape: Vector, rightTip: Vector): Tape {
  return tapeAlong([leftTip, nape, rightTip], leftTip[1]);
}

/** Stature and crotch height, drawn as upright rules. */
export function heightTape([x, y, z]: Vector, sole: number): Tape {
  return tapeAlong(
    [
      [x, sole, z],
      [x, y, z],
    ],
    y,
  );
}

export function withoutMissing(tapes: Tapes): Tapes {
  return Object.fromEntries(Object.entries(tapes).filter(([, tape]) => tape !== undefined));
}
