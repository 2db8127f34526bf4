import { Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { segmentsOf, type Segment } from '../masses';
import { carriedPoint } from '../posture';
import type { Rig } from '../rig';
import type { Linkage } from './linkage';

/** Where a joint should be, how it should be turned, or both. All is in the scene. */
export interface Goal {
  joint: number;
  /** A point that is fixed to the joint, where it lies at rest. Without it, the joint itself. */
  point?: Vector3;
  position?: Vector3;
  /** Unit directions, square to each other. The position counts only along these. */
  along?: readonly Vector3[];
  /** From rest, as in `PosedJoint`. */
  rotation?: Quaternion;
  /** Likewise, the rotation counts only about these. */
  about?: readonly Vector3[];
  /** 1 unless given. Goals that can all be met are met; in a conflict the heavier wins outright. */
  weight?: number;
}

/** Keeps a joint as it is placed. */
export function pin(placed: readonly PosedJoint[], joint: number, weight = 10): Goal {
  const { position, rotation } = placed[joint];
  return { joint, position: position.clone(), rotation: rotation.clone(), weight };
}

/** A goal's position or its rotation, as up to three equations. */
export interface Task {
  weight: number;
  directions: readonly Vector3[];
  /** What is still to go, in metres. */
  error(): Vector3;
  /** Adds the derivatives of the progress along a direction to a row of the Jacobian. Call `error` first. */
  addRow(direction: Vector3, row: Float64Array): void;
  /** The point at which it pulls. A rotation has none. */
  point?: Vector3;
  joint: number;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
/** An error of one radian counts as this many metres. */
const LEVER = 0.15;
const moment = new Vector3();

function addPointRow(
  linkage: Linkage,
  joint: number,
  point: Vector3,
  direction: Vector3,
  share: number,
  row: Float64Array,
): void {
  for (const index of linkage.moversOf(joint)) {
    const { axis, pivot } = linkage.freedoms[index];
    row[index] += share * axis.dot(pivot ? moment.subVectors(point, pivot).cross(direction) : direction);
  }
}

function positionTask(rig: Rig, linkage: Linkage, goal: Goal, target: Vector3): Task {
  const { joint, along = AXES, weight = 1 } = goal;
  const rest = goal.point ?? new Vector3(...rig.joints[joint].position);
  const point = new Vector3();
  return {
    weight,
    joint,
    point,
    directions: along,
    error: () => target.clone().sub(point.copy(carriedPoint(rig, linkage.placed, joint, rest))),
    addRow: (direction, row) => addPointRow(linkage, joint, point, direction, 1, row),
  };
}

function rotationTask(linkage: Linkage, { joint, about = AXES, weight = 1 }: Goal, target: Quaternion): Task {
  return {
    weight,
    joint,
    directions: about,
    error() {
      const { x, y, z, w } = linkage.placed[joint].rotation.clone().invert().premultiply(target);
      const axis = new Vector3(x, y, z).multiplyScalar(w < 0 ? -1 : 1);
      return axis.setLength(2 * LEVER * Math.atan2(axis.length(), Math.abs(w)));
    },
    addRow(direction, row) {
      for (const index of linkage.moversOf(joint)) {
        const { axis, pivot } = linkage.freedoms[index];
        if (pivot) row[index] += LEVER * axis.dot(direction);
      }
    },
  };
}

export function tasksOf(rig: Rig, linkage: Linkage, goal: Goal): Task[] {
  return [
    ...(goal.position ? [positionTask(rig, linkage, goal, goal.position)] : []),
    ...(goal.rotation ? [rotationTask(linkage, goal, goal.rotation)] : []),
  ];
}

const weighed = new WeakMap<Rig, (Segment & { joint: number })[]>();

/** The segments that have mass, as shares of the whole. */
export function massShares(rig: Rig): (Segment & { joint: number })[] {
  if (!weighed.has(rig)) {
    const segments = segmentsOf(rig);
    const total = segments.reduce((sum, { mass }) => sum + mass, 0);
    const shares = segments.map(({ mass, centre }, joint) => ({ mass: mass / total, centre, joint }));
    weighed.set(
      rig,
      shares.filter(({ mass }) => mass > 0),
    );
  }
  return weighed.get(rig)!;
}

export function centreOfMass(rig: Rig, placed: readonly PosedJoint[]): Vector3 {
  const sum = new Vector3();
  for (const { joint, centre, mass } of massShares(rig))
    sum.addScaledVector(carriedPoint(rig, placed, joint, centre), mass);
  return sum;
}

/** Keeps the centre of mass over a place. */
export function balanceTask(rig: Rig, linkage: Linkage, over: Vector3, weight: number): Task {
  const segments = massShares(rig);
  let centres: Vector3[] = [];
  return {
    weight,
    joint: 0,
    directions: [AXES[0], AXES[2]],
    error() {
      centres = segments.map(({ joint, centre }) => carriedPoint(rig, linkage.placed, joint, centre));
      return centres.reduce(
        (left, at, index) => left.addScaledVector(at, -segments[index].mass),
        over.clone(),
      );
    },
    addRow(direction, row) {
      segments.forEach(({ joint, mass }, index) =>
        addPointRow(linkage, joint, centres[index], direction, mass, row),
      );
    },
  };
}
