import { Matrix4, Vector3 } from 'three';
import type { Body, Pose } from '../../body/body';
import { anglesOf, ROOT_SHIFT, rotationOf } from '../../body/pose';
import { footingOf, movePosture, poseOf, postureOf } from '../../motion/posture';
import { Rig } from '../../motion/rig';

/** A difference between two poses: the largest turn of a joint in radians, and the root's move in metres. */
export interface Reach {
  turn: number;
  travel: number;
}

/** A collider's vertices move in straight lines, so a limb that turned further at once would shrink. */
const LONGEST_STRIDE: Reach = { turn: 0.15, travel: 0.1 };
/** Cloth is not slid over the floor for less than this. */
const SHORTEST_SLIDE: Reach = { turn: 0.1, travel: 0.02 };

const shiftOf = (pose: Pose): Vector3 => new Vector3(...(pose[ROOT_SHIFT] ?? []));
const jointsOf = (from: Pose, to: Pose): string[] =>
  Object.keys({ ...from, ...to }).filter((name) => name !== ROOT_SHIFT);

export const travelBetween = (from: Pose, to: Pose): number => shiftOf(from).distanceTo(shiftOf(to));

/** How many times `reach` two poses are apart. */
export function reachesBetween(from: Pose, to: Pose, reach: Reach): number {
  const turns = jointsOf(from, to).map((joint) => rotationOf(from, joint).angleTo(rotationOf(to, joint)));
  return Math.max(Math.max(0, ...turns) / reach.turn, travelBetween(from, to) / reach.travel);
}

/** The next pose on the way to another, with all joints arriving together. Both say where their root is, or neither. */
export function strideTowards(from: Pose, to: Pose): Pose {
  const share = 1 / reachesBetween(from, to, LONGEST_STRIDE);
  if (share >= 1) return to;
  const pose: Pose = {};
  for (const joint of jointsOf(from, to))
    pose[joint] = anglesOf(rotationOf(from, joint).slerp(rotationOf(to, joint), share));
  if (to[ROOT_SHIFT]) pose[ROOT_SHIFT] = shiftOf(from).lerp(shiftOf(to), share).toArray();
  return pose;
}

/** A pose, slid and turned over the floor, and the matrix that does the same to its clothes. Gravity cannot tell. */
export interface Slide {
  pose: Pose;
  matrix: number[];
}

/** Takes `from` to where `to` stands, facing the same way. Gives nothing if it is there already. */
export function slideTowards(body: Body, from: Pose, to: Pose): Slide | undefined {
  const rig = new Rig(body);
  const posture = postureOf(rig, from);
  const [start, end] = [footingOf(rig, posture), footingOf(rig, postureOf(rig, to))];
  const [turn, travel] = [end.heading - start.heading, Math.hypot(end.x - start.x, end.z - start.z)];
  if (Math.abs(turn) < SHORTEST_SLIDE.turn && travel < SHORTEST_SLIDE.travel) return undefined;
  const matrix = new Matrix4()
    .makeTranslation(end.x, 0, end.z)
    .multiply(new Matrix4().makeRotationY(turn))
    .multiply(new Matrix4().makeTranslation(-start.x, 0, -start.z));
  const names = rig.joints.map(({ name }) => name);
  return { pose: poseOf(names, movePosture(rig, posture, start, end)), matrix: matrix.toArray() };
}
