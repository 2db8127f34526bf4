import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import type { Joint, JointLimits } from '../body/body';
import type { Vector } from '../geometry/mesh';
import type { DesignJoint } from './design';
import { humanoidSuccessor, isHuman, isHumanoidJoint } from './humanoid';

type Joints = readonly DesignJoint[];

/** Metres. A shorter bone has no direction. */
export const SHORTEST_BONE = 1e-4;

export const indexOfJoint = (joints: Joints, id: string | undefined): number =>
  joints.findIndex((joint) => joint.id === id);

/** For each joint, the one at which its bone ends, or -1: its first child in its own blending group. */
export function successorsOf(joints: Joints): number[] {
  const human = isHuman(joints);
  return joints.map(({ id, group }) =>
    human && isHumanoidJoint(id)
      ? indexOfJoint(joints, humanoidSuccessor(id))
      : joints.findIndex((child) => child.parent === id && child.group === group),
  );
}

export const offsetBetween = (from: Vector, to: Vector): Vector3 =>
  new Vector3(to[0] - from[0], to[1] - from[1], to[2] - from[2]);

/** The way along each joint's bone. The last of a limb goes on as the bone before it went. */
export function boneDirections(joints: Joints): Vector3[] {
  return successorsOf(joints).map((next, index) => {
    const { position, parent } = joints[index];
    const along =
      next >= 0
        ? offsetBetween(position, joints[next].position)
        : offsetBetween(joints[indexOfJoint(joints, parent)]?.position ?? position, position);
    return along.length() < SHORTEST_BONE ? new Vector3(0, 1, 0) : along.normalize();
  });
}

/** A joint and all that hangs from it, by id. */
export function descendantsOf(joints: Joints, id: string): Set<string> {
  const found = new Set([id]);
  for (const joint of joints) if (found.has(joint.parent ?? '')) found.add(joint.id);
  return found;
}

export const rotationMatrix = (rotation: Quaternion): Matrix3 =>
  new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(rotation));

/** Scales by `factor` along a unit vector, and leaves what is square to it. */
export function stretchAlong({ x, y, z }: Vector3, factor: number): Matrix3 {
  const k = factor - 1;
  // prettier-ignore
  return new Matrix3(
    1 + k * x * x, k * x * y, k * x * z,
    k * x * y, 1 + k * y * y, k * y * z,
    k * x * z, k * y * z, 1 + k * z * z,
  );
}

/** The least turn and the stretch that take one bone to another, and what lies round it along. */
export function boneChange(before: Vector3, after: Vector3): { turn: Quaternion; matrix: Matrix3 } {
  if (Math.min(before.length(), after.length()) < SHORTEST_BONE)
    return { turn: new Quaternion(), matrix: new Matrix3() };
  const along = before.clone().normalize();
  const turn = new Quaternion().setFromUnitVectors(along, after.clone().normalize());
  return {
    turn,
    matrix: rotationMatrix(turn).multiply(stretchAlong(along, after.length() / before.length())),
  };
}

/** Forward takes the bone's tip towards +Z, or upwards if it lies that way already. Outward is away from the midline. */
function limitAxes(along: Vector3, side: number): JointLimits['axes'] {
  const lying = Math.abs(along.z) > 0.7;
  const forward = along.clone().cross(lying ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1));
  const outward = forward.normalize().clone().cross(along);
  // A bone that points sideways, as a collar bone does, counts upwards as outwards.
  if (
    outward
      .clone()
      .cross(along)
      .dot(new Vector3(side, 0.3 * Math.abs(along.x), 0)) < 0
  )
    outward.negate();
  return [forward.toArray(), outward.toArray(), along.clone().multiplyScalar(side).toArray()];
}

/** A design's joints as a body has them, at `positions` where the scalings have moved them. */
export function bodyJoints(joints: Joints, positions = joints.map(({ position }) => position)): Joint[] {
  const directions = boneDirections(joints);
  return joints.map(({ id, name, parent, limits }, index) => ({
    name: id,
    label: name,
    parent: indexOfJoint(joints, parent),
    position: positions[index],
    ...(limits && {
      limits: {
        axes: limitAxes(directions[index], id.startsWith('right') ? -1 : 1),
        ranges: [limits.forward, limits.outward, limits.twist],
      },
    }),
  }));
}
