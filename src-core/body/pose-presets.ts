import { Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Joint, Pose } from './body';
import { aimJoint, anglesOf, mirrorPose, poseJoints, rotationOf } from './pose';

/** Where a limb's segments point, as if it were the left one: so a preset suits any figure's rest pose. */
interface Side {
  arm?: [upper: Vector, lower: Vector];
  leg?: [upper: Vector, lower: Vector, foot: Vector];
}

export interface PosePreset {
  label: string;
  trunk?: Pose;
  left: Side;
  right?: Side;
}

const SLIGHT_BEND = 0.45;
const FLAT_FOOT: Vector = [0.08, -0.38, 0.92];

// prettier-ignore
export const posePresets: readonly PosePreset[] = [
  {
    label: 'Relaxed',
    trunk: { hips: [0, 0.06, 0.05], chest: [0, -0.05, -0.08], head: [0.02, 0.12, 0.05] },
    left: { arm: [[0.38, -1, -0.06], [0.24, -1, 0.26]], leg: [[0.03, -1, 0.02], [0.02, -1, -0.06], FLAT_FOOT] },
    right: { arm: [[0.34, -1, -0.04], [0.17, -1, 0.3]], leg: [[0.12, -1, 0.14], [0.14, -1, -0.05], [0.3, -0.38, 0.88]] },
  },
  { label: 'T pose', left: { arm: [[1, 0, 0], [1, 0, 0.04]] } },
  {
    label: 'Walking',
    trunk: { hips: [0, -0.08, 0], chest: [0.03, 0.16, 0], head: [0, -0.08, 0] },
    left: { arm: [[0.34, -1, -0.3], [0.2, -1, -0.04]], leg: [[0.08, -1, 0.24], [0.05, -1, 0.14], FLAT_FOOT] },
    right: { arm: [[0.33, -1, 0.2], [0.12, -1, 0.75]], leg: [[0.08, -1, -0.12], [0.05, -1, -0.56], [0.06, -0.62, 0.78]] },
  },
  {
    label: 'Waving',
    trunk: { head: [0, -0.12, 0.06] },
    left: { arm: [[0.38, -1, -0.06], [0.24, -1, 0.26]] },
    right: { arm: [[1, -0.2, 0.35], [0.2, 1, 0.3]] },
  },
  { label: 'Reaching', left: { arm: [[0.3, -0.2, 1], [0.08, 0.05, 1]] } },
  {
    label: 'Squat',
    trunk: { hips: [0.3, 0, 0], spine: [0.08, 0, 0], chest: [-0.06, 0, 0], neck: [-0.15, 0, 0], head: [-0.12, 0, 0], leftShoulder: [0, 0, 0.42], rightShoulder: [0, 0, -0.42] },
    left: { arm: [[0.42, 1, 0.42], [0.25, 1, 0.4]], leg: [[0.42, 0.16, 1], [-0.2, -1, -0.62], [0.3, -0.38, 0.88]] },
  },
];

/** A hinge with limits bends only one way, so the bone above it is twisted until that way leads to the aim. */
function turnHingeTowards(joints: readonly Joint[], pose: Pose, name: string, aim: Vector): Pose {
  const { limits, parent, position } = joints.find((joint) => joint.name === name)!;
  if (!limits) return pose;
  const above = joints[parent];
  const bone = new Vector3(...position).sub(new Vector3(...above.position)).normalize();
  const wanted = new Vector3(...aim)
    .normalize()
    .applyQuaternion(poseJoints(joints, pose)[parent].rotation.invert());
  if (wanted.angleTo(bone) < SLIGHT_BEND) return pose;
  const [least, most] = limits.ranges[0];
  const bends = new Vector3(...limits.axes[0]).cross(bone).multiplyScalar(most > -least ? 1 : -1);
  const angle = Math.atan2(bends.clone().cross(wanted).dot(bone), bends.dot(wanted));
  const twist = new Quaternion().setFromAxisAngle(bone, angle);
  return { ...pose, [above.name]: anglesOf(rotationOf(pose, above.name).multiply(twist)) };
}

function aimLeftSide(joints: readonly Joint[], start: Pose, { arm, leg }: Side): Pose {
  const chain = (pose: Pose, aims: Vector[], names: string[]): Pose =>
    aims.reduce((so, aim, i) => {
      const [name, child] = [`left${names[i]}`, `left${names[i + 1]}`];
      if (![name, child].every((each) => joints.some((joint) => joint.name === each))) return so;
      return aimJoint(joints, i === 1 ? turnHingeTowards(joints, so, name, aim) : so, name, child, aim);
    }, pose);
  const withArm = chain(start, arm ?? [], ['UpperArm', 'LowerArm', 'Hand']);
  return chain(withArm, leg ?? [], ['UpperLeg', 'LowerLeg', 'Foot', 'Toes']);
}

export function presetPose(joints: readonly Joint[], { trunk = {}, left, right = left }: PosePreset): Pose {
  return aimLeftSide(joints, mirrorPose(aimLeftSide(joints, mirrorPose(trunk), right)), left);
}
