import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Joint, JointLimits, Pose, Skeleton } from './body';

/** Under this name a pose may hold the root's move from rest, in metres. A pose without it stands on the floor. */
export const ROOT_SHIFT = 'rootShift';

/** A joint in a pose. At rest every joint's axes are the body's, as in a normalised VRM rig. */
export interface PosedJoint {
  position: Vector3;
  rotation: Quaternion;
}

export function rotationOf(pose: Pose, joint: string): Quaternion {
  return new Quaternion().setFromEuler(new Euler(...(pose[joint] ?? [0, 0, 0])));
}

export function anglesOf(rotation: Quaternion): Vector {
  const { x, y, z } = new Euler().setFromQuaternion(rotation);
  return [x + 0, y + 0, z + 0];
}

export function isRestPose(pose: Pose): boolean {
  return Object.values(pose).every((angles) => angles.every((angle) => angle === 0));
}

export function poseJoints(joints: readonly Joint[], pose: Pose): PosedJoint[] {
  const posed: PosedJoint[] = [];
  for (const joint of joints) {
    const position = new Vector3(...joint.position);
    const rotation = rotationOf(pose, joint.name);
    if (joint.parent >= 0) {
      const parent = posed[joint.parent];
      position.sub(new Vector3(...joints[joint.parent].position));
      position.applyQuaternion(parent.rotation).add(parent.position);
      rotation.premultiply(parent.rotation);
    } else position.add(new Vector3(...(pose[ROOT_SHIFT] ?? [])));
    posed.push({ position, rotation });
  }
  return posed;
}

/** Linear blend skinning, which is what a glTF viewer does with the exported figure. */
export function skin(
  rest: Float32Array,
  { joints, skinJoints, skinWeights }: Skeleton,
  pose: Pose,
): Float32Array {
  const matrices = new Float64Array(joints.length * 16);
  poseJoints(joints, pose).forEach(({ position, rotation }, index) => {
    const shift = position.sub(new Vector3(...joints[index].position).applyQuaternion(rotation));
    matrices.set(new Matrix4().makeRotationFromQuaternion(rotation).setPosition(shift).elements, index * 16);
  });
  const posed = new Float32Array(rest.length);
  for (let v = 0; v < rest.length / 3; v++) {
    const x = rest[v * 3];
    const y = rest[v * 3 + 1];
    const z = rest[v * 3 + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let k = v * 4; k < v * 4 + 4 && skinWeights[k] > 0; k++) {
      const weight = skinWeights[k];
      const m = skinJoints[k] * 16;
      sumX += weight * (matrices[m] * x + matrices[m + 4] * y + matrices[m + 8] * z + matrices[m + 12]);
      sumY += weight * (matrices[m + 1] * x + matrices[m + 5] * y + matrices[m + 9] * z + matrices[m + 13]);
      sumZ += weight * (matrices[m + 2] * x + matrices[m + 6] * y + matrices[m + 10] * z + matrices[m + 14]);
    }
    posed[v * 3] = sumX;
    posed[v * 3 + 1] = sumY;
    posed[v * 3 + 2] = sumZ;
  }
  return posed;
}

/** Splits a turn into a twist about the bone and then a swing of it, and keeps each within its range. */
function limitAngles(angles: Vector, { axes, ranges }: JointLimits): Vector {
  const [forward, outward, bone] = axes.map((axis) => new Vector3(...axis));
  const rotation = new Quaternion().setFromEuler(new Euler(...angles));
  const tip = bone.clone().applyQuaternion(rotation);
  const swing = bone.clone().cross(tip).setLength(bone.angleTo(tip));
  const { x, y, z, w } = new Quaternion().setFromUnitVectors(bone, tip).invert().multiply(rotation);
  const asked = [swing.dot(forward), swing.dot(outward), 2 * Math.atan(bone.dot({ x, y, z }) / (w || 1e-12))];
  const allowed = asked.map((angle, i) => MathUtils.clamp(angle, ...ranges[i]));
  if (allowed.every((angle, i) => Math.abs(angle - asked[i]) < 1e-9)) return angles;
  swing.copy(forward).multiplyScalar(allowed[0]).addScaledVector(outward, allowed[1]);
  return anglesOf(
    rotation
      .setFromAxisAngle(swing.clone().normalize(), swing.length())
      .multiply(new Quaternion().setFromAxisAngle(bone, allowed[2])),
  );
}

/** The nearest pose that the joints' limits allow. What it says of other joints is dropped. */
export function limitPose(joints: readonly Joint[], pose: Pose): Pose {
  return Object.fromEntries(
    [...joints, { name: ROOT_SHIFT, limits: undefined }]
      .filter(({ name }) => name in pose)
      .map(({ name, limits }) => [name, limits ? limitAngles(pose[name], limits) : pose[name]]),
  );
}

/** The same joint on the other side; one on the midline is its own. */
export function oppositeJoint(name: string): string {
  return name.replace(/^(left|right)/, (side) => (side === 'left' ? 'right' : 'left'));
}

export function mirrorAngles([x, y, z]: Vector): Vector {
  return [x, 0 - y, 0 - z];
}

export function mirrorPose(pose: Pose): Pose {
  return Object.fromEntries(
    Object.entries(pose).map(([name, angles]) => [
      oppositeJoint(name),
      name === ROOT_SHIFT ? angles : mirrorAngles(angles),
    ]),
  );
}

/** Turns a joint, by the least rotation, until the way to `child` lies along `aim` in the body's frame. */
export function aimJoint(
  joints: readonly Joint[],
  pose: Pose,
  name: string,
  child: string,
  aim: Vector,
): Pose {
  const posed = poseJoints(joints, pose);
  const index = joints.findIndex((joint) => joint.name === name);
  const tip = posed[joints.findIndex((joint) => joint.name === child)].position;
  const turn = new Quaternion().setFromUnitVectors(
    tip.clone().sub(posed[index].position).normalize(),
    new Vector3(...aim).normalize(),
  );
  const parent = posed[joints[index].parent]?.rotation ?? new Quaternion();
  return {
    ...pose,
    [name]: anglesOf(parent.clone().invert().multiply(turn).multiply(posed[index].rotation)),
  };
}
