import { Quaternion, Vector3, type Matrix3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { GRAVITY } from '../../gravity';
import { inertiasOf, segmentsOf } from '../masses';
import type { Rig } from '../rig';
import { rotationVector } from '../rotation-vector';
import { addTo, scaling } from './matrices';

export const FREE_FALL = new Vector3(0, -GRAVITY, 0);

/** In kilograms and metres: a joint that has no segment of its own, such as a collar bone's, gets a small ball. */
const LEAST = { mass: 0.02, gyration: 0.02 };

/** A rigid body, which hangs from its parent by a ball joint. Its vectors are those of the rest pose. */
export interface Link {
  /** In the rig. */
  joint: number;
  /** Among the links, and earlier; -1 for the first. */
  parent: number;
  /** From the parent's joint to its own. */
  offset: Vector3;
  mass: number;
  /** From its joint. */
  centre: Vector3;
  /** About its centre. */
  inertia: Matrix3;
}

/** Where a link's joint is and how it moves, in the scene. */
export interface LinkState extends PosedJoint {
  velocity: Vector3;
  spin: Vector3;
}

/** The rates of a link's velocity and spin. */
export interface Acceleration {
  linear: Vector3;
  angular: Vector3;
}

/** A joint's branch. Fingers, toes and eyes weigh too little to count, unless they are all that there is. */
export function linksOf(rig: Rig, first = rig.joints[0].name): Link[] {
  const [segments, inertias, branch] = [segmentsOf(rig), inertiasOf(rig), rig.branch(first)];
  const bearing = branch.filter((joint) =>
    rig.branch(rig.joints[joint].name).some((each) => segments[each].mass > 0),
  );
  const joints = bearing.length ? bearing : branch;
  return joints.map((joint) => {
    const { position, parent } = rig.joints[joint];
    const { mass, centre } = segments[joint];
    const place = new Vector3(...position);
    return {
      joint,
      parent: joints.indexOf(parent),
      offset: place.clone().sub(new Vector3(...(rig.joints[parent]?.position ?? position))),
      mass: Math.max(mass, LEAST.mass),
      centre: centre.clone().sub(place),
      inertia: addTo(scaling(LEAST.mass * LEAST.gyration ** 2), inertias[joint]),
    };
  });
}

/** The axis of the shortest turn from one rotation to another, as long as its angle. */
export function turnBetween(from: Quaternion, to: Quaternion): Vector3 {
  return rotationVector(to.clone().multiply(from.clone().invert()));
}

/** A joint as it is `now`, with the velocities that have brought it there from `before`. */
export function stateOf(before: PosedJoint, now: PosedJoint, seconds: number): LinkState {
  return {
    position: now.position.clone(),
    rotation: now.rotation.clone(),
    velocity: now.position.clone().sub(before.position).divideScalar(seconds),
    spin: turnBetween(before.rotation, now.rotation).divideScalar(seconds),
  };
}

/** Of a point that is fixed to a link, at `arm` from its joint. */
export const velocityAt = ({ velocity, spin }: LinkState, arm: Vector3): Vector3 =>
  spin.clone().cross(arm).add(velocity);

/** What spin alone adds to the acceleration of such a point. */
export const centripetal = ({ spin }: LinkState, arm: Vector3): Vector3 =>
  spin.clone().cross(spin.clone().cross(arm));
