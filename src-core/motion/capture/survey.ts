import { Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { bonesAt, capturedFrames, sampleFrames } from './captured';
import { quantile } from './curves';
import { armJoints, guessMapping, legJoints } from './mapping';
import { upAxes, type Capture, type Captured, type Mapping, type UpAxis } from './schema';

export function axisVector(axis: UpAxis): Vector3 {
  return new Vector3().setComponent('xyz'.indexOf(axis.at(-1)!), axis.startsWith('-') ? -1 : 1);
}

/** Takes a file's frame to the scene's. */
export const uprightTurn = (up: UpAxis): Quaternion =>
  new Quaternion().setFromUnitVectors(axisVector(up), axisVector('y'));

/** Midway between these joints, if all are mapped. */
export function middleOf(pose: PosedJoint[], mapping: Mapping, ...joints: string[]): Vector3 | undefined {
  if (joints.some((joint) => mapping[joint] === undefined)) return undefined;
  return joints
    .reduce((sum, joint) => sum.add(pose[mapping[joint]!].position), new Vector3())
    .divideScalar(joints.length);
}

/** From the lowest of the body's mapped joints to the highest, as it would stand. */
export function bodyAxis(pose: PosedJoint[], mapping: Mapping): Vector3 {
  const at = (...joints: string[]): Vector3 | undefined => middleOf(pose, mapping, ...joints);
  const hips = at('hips') ?? pose[0].position;
  const top = at('head') ?? at('neck') ?? at('leftUpperArm', 'rightUpperArm') ?? hips.clone();
  return top.sub(at('leftFoot', 'rightFoot') ?? hips);
}

/** The mean length of the chains that are mapped whole, or 0. */
export function chainLength(pose: PosedJoint[], mapping: Mapping, chains: string[][]): number {
  const lengths = chains
    .filter((chain) => chain.every((joint) => mapping[joint] !== undefined))
    .map((chain) => chain.map((joint) => pose[mapping[joint]!].position))
    .map(([upper, lower, end]) => upper.distanceTo(lower) + lower.distanceTo(end));
  return lengths.reduce((sum, length) => sum + length / lengths.length, 0);
}

const sizeOf = (pose: PosedJoint[], mapping: Mapping): number =>
  chainLength(pose, mapping, [legJoints('left'), legJoints('right')]) ||
  chainLength(pose, mapping, [armJoints('left'), armJoints('right')]);

/** The axis along which the body mostly stands, unless it is lying on a floor at y = 0. */
function guessUp(motion: Captured, mapping: Mapping): UpAxis {
  const poses = sampleFrames(motion, 0, 60).map((frame) => bonesAt(motion, frame));
  const axes = poses.map((pose) => bodyAxis(pose, mapping).normalize());
  const standing = (up: UpAxis): number =>
    axes.filter((axis) => axis.dot(axisVector(up)) > 0.7).length / axes.length;
  const onFloor = (up: UpAxis): boolean => {
    const gaps = poses.map((pose) => {
      const heights = Object.values(mapping).map((bone) => pose[bone!].position.dot(axisVector(up)));
      return Math.abs(Math.min(...heights));
    });
    return quantile(gaps, 0.7) < 0.15 * sizeOf(poses[0], mapping);
  };
  const best = upAxes.reduce((a, b) => (standing(b) > standing(a) ? b : a));
  if (onFloor(best) && standing(best) > 0.5) return best;
  return standing('y') > 0.15 || onFloor('y') ? 'y' : best;
}

/** Converters put a T-pose, or a few broken frames, before the motion. They end with a jump that no body makes. */
function countDebris(motion: Captured, mapping: Mapping): number {
  const poses = Array.from({ length: Math.min(30, capturedFrames(motion)) }, (_, frame) =>
    bonesAt(motion, frame),
  );
  const steps = poses.slice(1).map((pose, frame) => {
    const moves = Object.values(mapping).map((bone) =>
      pose[bone!].position.distanceTo(poses[frame][bone!].position),
    );
    return Math.max(0, ...moves);
  });
  if (steps.length < 3) return 0;
  const usual = quantile(steps.slice(steps.length >> 1), 0.5);
  const jump = Math.max(5 * usual, Math.max(0.04, 4 * motion.frameTime) * sizeOf(poses[0], mapping));
  return steps.slice(0, 10).findLastIndex((step) => step > jump) + 1;
}

/** A clip as a source of motion, with all that its file does not say guessed. */
export function createCapture(motion: Captured): Capture {
  const mapping = guessMapping(motion);
  return {
    kind: 'capture',
    motion,
    mapping,
    up: guessUp(motion, mapping),
    skip: countDebris(motion, mapping),
    placement: 'figure',
    clearArms: true,
    plantFeet: true,
    balance: true,
  };
}
