import { Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { sides } from '../rig';
import { bonesAt, localPose, placeBones, zeroPose } from './captured';
import { axisVector, bodyAxis, middleOf } from './survey';
import { upAxes, type Captured, type Mapping } from './schema';

/** A pose in which a clip's skeleton stands upright, with the body's own directions in it. */
export interface ReferencePose {
  pose: PosedJoint[];
  up: Vector3;
  front: Vector3;
  /** It is the zero pose, which a rigger made: palms are down or inwards, and soles level. */
  designed: boolean;
}

function across(pose: PosedJoint[], mapping: Mapping, joint: string): Vector3 | undefined {
  const [left, right] = sides.map((side) => middleOf(pose, mapping, side + joint));
  return left && right && left.sub(right).normalize();
}

const leftward = (pose: PosedJoint[], mapping: Mapping): Vector3 =>
  across(pose, mapping, 'UpperLeg') ?? across(pose, mapping, 'UpperArm') ?? new Vector3(1, 0, 0);

/** In some files every bone of the zero pose lies along one axis. */
function standsUp(pose: PosedJoint[], mapping: Mapping): boolean {
  const at = (joint: string): Vector3 | undefined => middleOf(pose, mapping, joint);
  const [up, left] = [bodyAxis(pose, mapping).normalize(), leftward(pose, mapping)];
  const upwards = [
    ...sides.flatMap((side) => [
      [`${side}Foot`, `${side}LowerLeg`],
      [`${side}LowerLeg`, `${side}UpperLeg`],
    ]),
    ['hips', 'head'],
  ].map(([from, to]) => at(from) && at(to)?.sub(at(from)!).normalize().dot(up));
  const shoulders = across(pose, mapping, 'UpperArm') ?? left;
  return (
    upwards.every((cosine = 1) => cosine > 0.8) && Math.abs(left.dot(up)) < 0.2 && shoulders.dot(left) > 0.9
  );
}

/** The mean of the clip's most upright frames. */
function meanStance(motion: Captured, mapping: Mapping, frames: number[]): PosedJoint[] {
  const [first, ...others] = frames
    .map((frame) => ({ frame, height: bodyAxis(bonesAt(motion, frame), mapping).length() }))
    .sort((a, b) => b.height - a.height)
    .slice(0, Math.ceil(frames.length / 3))
    .map(({ frame }) => localPose(motion, frame));
  others.forEach((pose, order) =>
    first.forEach(({ position, rotation }, bone) => {
      position.lerp(pose[bone].position, 1 / (order + 2));
      rotation.slerp(pose[bone].rotation, 1 / (order + 2));
    }),
  );
  return placeBones(motion.bones, first);
}

export function referencePose(motion: Captured, mapping: Mapping, frames: number[]): ReferencePose {
  const zero = placeBones(motion.bones, zeroPose(motion.bones));
  const designed = standsUp(zero, mapping);
  const pose = designed ? zero : meanStance(motion, mapping, frames);
  // A rigger stands a figure along the axes, whichever way its joints zigzag.
  const snapped = (way: Vector3): Vector3 =>
    (designed && upAxes.map(axisVector).find((axis) => axis.angleTo(way) < 0.25)) || way.normalize();
  const up = snapped(bodyAxis(pose, mapping));
  return { pose, up, front: snapped(leftward(pose, mapping).cross(up)), designed };
}

export const inverse = (rotation: Quaternion): Quaternion => rotation.clone().invert();
