import { Vector3 } from 'three';
import { GRAVITY } from '../../gravity';
import type { Clip } from '../clip';
import { massShares } from '../ik/goal';
import type { Rig } from '../rig';
import { fromRotationVector, vectorAt } from '../rotation-vector';
import type { Contacts } from './contacts';
import { Cursor } from './cursor';
import { fitVectors } from './curves';
import { followFeet, trackFeet } from './foot-track';
import { pathSmoothing, supportsOf, wayInto, zeroMomentPoints, type Support } from './zero-moment';

/** In metres: an excess that is let pass, and the most that one step tries to mend. */
export const BALANCE_TOLERANCE = 0.01;
const LARGEST_STEP = 0.03;
/** In radians. */
const STEEPEST = 0.12;

type Points = (Vector3 | undefined)[];

/** Tips the whole body about the floor beneath it, so that each point moves by `lean` for each metre of its height. */
function applyLean(rig: Rig, clip: Clip, leans: Vector3[]): void {
  const cursor = new Cursor(rig, clip);
  leans.forEach((lean, frame) => {
    const { shift, rotations } = cursor.read(frame);
    shift.addScaledVector(lean, rig.joints[0].position[1] + shift.y - rig.floor);
    rotations[0].premultiply(fromRotationVector(new Vector3(0, 1, 0).cross(lean)));
    cursor.save();
  });
}

/** How the zero moment point should move, in each frame. It is judged smoothed, so a brief excess takes several steps. */
function wantedMoves(clip: Clip, points: Points, supports: Support[], allowed: number[]): Float64Array {
  const moves = new Float64Array(3 * points.length);
  const moved = new Vector3();
  for (let step = 0; step < 14; step++) {
    const seen = fitVectors(moves, 1, pathSmoothing(clip));
    points.forEach((point, frame) => {
      if (!point) return;
      const way = wayInto(supports[frame], moved.fromArray(seen, 3 * frame).add(point));
      const excess = Math.min(way.length() - allowed[frame], LARGEST_STEP);
      if (excess > 0)
        moved
          .fromArray(moves, 3 * frame)
          .add(way.setLength(1.7 * excess))
          .toArray(moves, 3 * frame);
    });
  }
  return moves;
}

export interface Leaning {
  /** The frames in which the zero moment point is further out than is allowed. */
  before: number;
  after: number;
  /** In radians. */
  steepest: number;
}

/**
 * Leans a clip, in place and with its feet held, until its zero moment point is no further from the support than
 * `allowed` says for each frame (Lyard and Magnenat-Thalmann 2008). A lean θ moves the point by θ Σ m y − θ″ Σ m y² / g,
 * so the lean for a whole clip is one banded solve, and is smooth however the excess comes and goes.
 */
export function keepBalance(rig: Rig, clip: Clip, contacts: Contacts, allowed: number[]): Leaning {
  const [height, spread] = [1, 2].map((power) =>
    massShares(rig).reduce((sum, { mass, centre }) => sum + mass * (centre.y - rig.floor) ** power, 0),
  );
  const tension = Math.sqrt(spread / (GRAVITY * height)) / clip.frameTime;
  const [supports, feet] = [supportsOf(rig, clip, contacts), trackFeet(rig, clip, contacts)];
  const countExcesses = (points: Points): number =>
    points.filter(
      (point, frame) =>
        point && wayInto(supports[frame], point).length() > allowed[frame] + BALANCE_TOLERANCE,
    ).length;
  const unleant = { rotations: clip.rotations.slice(), shifts: clip.shifts.slice() };
  const leans = supports.map(() => new Vector3());
  let points = zeroMomentPoints(rig, clip);
  const before = countExcesses(points);
  for (let round = 0; round < 3 && countExcesses(points); round++) {
    const more = fitVectors(wantedMoves(clip, points, supports, allowed), 1, { tension });
    leans.forEach((lean, frame) =>
      lean.addScaledVector(vectorAt(more, frame), 1 / height).clampLength(0, STEEPEST),
    );
    clip.rotations.set(unleant.rotations);
    clip.shifts.set(unleant.shifts);
    applyLean(rig, clip, leans);
    followFeet(rig, clip, feet);
    points = zeroMomentPoints(rig, clip);
  }
  return {
    before,
    after: countExcesses(points),
    steepest: leans.reduce((most, lean) => Math.max(most, lean.length()), 0),
  };
}
