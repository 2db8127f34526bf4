import type { TriangleMesh, Vector } from '../geometry/mesh';
import { planarHull, sectionPieces, type Plane } from '../geometry/section';
import type { Tape, TapeName } from './body';
import { sizeParameters } from './tape-definitions';
import { between, direction, distance, middleOf } from './vectors';

export type Tapes = Partial<Record<TapeName, Tape>>;

export const tapeLabels = Object.fromEntries(
  sizeParameters.map(({ name, label }) => [name, label]),
) as Record<TapeName, string>;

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
  const hull = planarHull(inside.length === 1 ? inside[0] : inside.flat(), plane.normal);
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
  const rings = [upper(0.55), upper(1), lower(0.5), lower(1)];
  const outside = rings.map((ring) =>
    ring?.path?.reduce((best, point) => (point[1] > best[1] ? point : best)),
  );
  return {
    upperArm: rings[0],
    forearm: lower(0.22),
    wrist: extreme([lower(0.92), lower(0.96), rings[3]], 'smallest'),
    armLength: outside.every((point) => point !== undefined)
      ? tapeAlong([shoulderTip, ...outside], shoulderTip[1])
      : undefined,
  };
}

export function legTapes(
  { mesh, root, middle, end }: Limb,
  crotch: number,
  sole: number,
  stature: number,
): Tapes {
  const upper = squareTo(mesh, root, middle, stature);
  const lower = squareTo(mesh, middle, end, stature);
  const underButtock = crotch - 0.015 * stature;
  return {
    thigh: upper((root[1] - underButtock) / (root[1] - middle[1])),
    knee: upper(1),
    kneeHeight: heightTape([middle[0] + 0.045 * stature, middle[1], middle[2]], sole),
    calf: extreme([0.22, 0.28, 0.34, 0.4].map(lower), 'largest'),
    ankle: extreme([0.8, 0.86, 0.92].map(lower), 'smallest'),
  };
}

/** From tip to tip over the base of the neck behind. */
export function shoulderTape(leftTip: Vector, nape: Vector, rightTip: Vector): Tape {
  return tapeAlong([leftTip, nape, rightTip], leftTip[1]);
}

/** A height, drawn as an upright rule. */
export function heightTape([x, y, z]: Vector, sole: number): Tape {
  return tapeAlong(
    [
      [x, sole, z],
      [x, y, z],
    ],
    y,
  );
}

/** A taut tape on the midline, round `points` from one end to the other. It goes the way that is further from the line between them. */
function midlineTape(from: Vector, points: readonly Vector[], to: Vector): Tape {
  const hull = planarHull([from, ...points, to], [1, 0, 0]);
  const [start, end] = [from, to].map((point) => hull.indexOf(nearestOf(hull, point)));
  const [onwards, back] = [
    [start, end],
    [end, start],
  ].map(([first, last]) =>
    tapeAlong(
      Array.from(
        { length: ((last - first + hull.length) % hull.length) + 1 },
        (_, step) => hull[(first + step) % hull.length],
      ),
      from[1],
    ),
  );
  return onwards.value > back.value ? onwards : back;
}

function nearestOf(points: readonly Vector[], to: Vector): Vector {
  return points.reduce((best, point) => (distance(point, to) < distance(best, to) ? point : best));
}

/** The tapes that start from the waist. `midline` is the skin's profile, and `sole` the floor's height. */
export function waistTapes(waist: Tape, midline: readonly Vector[], nape: Vector, sole: number): Tapes {
  if (!waist.path) return {};
  const [x, y, z] = middleOf(waist.path);
  const depths = waist.path.map((point) => point[2]);
  const [front, back]: Vector[] = [
    [x, y, Math.max(...depths)],
    [x, y, Math.min(...depths)],
  ];
  const spine = midline.filter(
    (point) =>
      point[1] > y &&
      point[1] < nape[1] &&
      point[2] < z &&
      point[2] < between(back, nape, (point[1] - y) / (nape[1] - y))[2],
  );
  return {
    waistHeight: heightTape(
      waist.path.reduce((left, point) => (point[0] > left[0] ? point : left)),
      sole,
    ),
    backLength: midlineTape(nape, spine, back),
    crotchLength: midlineTape(
      front,
      midline.filter((point) => point[1] < y),
      back,
    ),
  };
}

/** From a joint to the furthest of some points. */
export function reachTape(from: Vector, points: readonly Vector[]): Tape {
  return tapeAlong(
    [from, points.reduce((best, point) => (distance(point, from) > distance(best, from) ? point : best))],
    from[1],
  );
}

/** Heel to longest toe, on the floor. */
export function footTape(points: readonly Vector[], sole: number): Tape {
  const heel = points.reduce((best, point) => (point[2] < best[2] ? point : best));
  return reachTape(
    [heel[0], sole, heel[2]],
    points.map(([x, , z]) => [x, sole, z]),
  );
}

/** Above the brows and over the back of the skull. */
export function headTape(mesh: TriangleMesh, centre: Vector, stature: number): Tape | undefined {
  return girth(mesh, { origin: centre, normal: [0, 0.985, -0.174] }, TRUNK_REACH * stature);
}

export function withoutMissing(tapes: Tapes): Tapes {
  return Object.fromEntries(Object.entries(tapes).filter(([, tape]) => tape !== undefined));
}
