import { MathUtils } from 'three';
import type { Pose } from '../body/body';
import { ROOT_SHIFT } from '../body/pose';
import type { Vector } from '../geometry/mesh';
import { wrapAngle } from '../geometry/wrap-angle';
import { sides } from '../motion/rig';

// prettier-ignore
const SIDED = [
  'Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot', 'Toes',
  'ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal',
  ...['Index', 'Middle', 'Ring', 'Little'].flatMap((finger) => ['Proximal', 'Intermediate', 'Distal'].map((bone) => finger + bone)),
];
const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'];
const JOINTS = [...TRUNK, ...sides.flatMap((side) => SIDED.map((name) => side + name))];

export const POSE_WORDS = 1 + JOINTS.length;

/** How many values each XYZ Euler angle has in a word. The middle one spans half a turn, so all step by 0.18°. */
const COUNTS = [2048, 1024, 2048];
const STEP = Math.PI / 1024;
const [LOWEST, HIGHEST] = [-2, 1];

const { clamp } = MathUtils;

function packAngles(angles: Vector = [0, 0, 0]): number {
  return COUNTS.reduce(
    (word, count, axis) =>
      word * count + clamp(Math.round(wrapAngle(angles[axis]) / STEP) + count / 2, 0, count - 1),
    0,
  );
}

function unpackAngles(word: number): Vector {
  const steps = [word >>> 21, (word >>> 11) & 1023, word & 2047];
  return steps.map((step, axis) => (step - COUNTS[axis] / 2) * STEP) as Vector;
}

/** A pose at the origin, as the root's rise in millimetres and a word for each joint. Only words that change are sent on. */
export function packPose(pose: Pose): number[] {
  const rise = clamp(pose[ROOT_SHIFT]?.[1] ?? 0, LOWEST, HIGHEST);
  return [Math.round(1000 * (rise - LOWEST)), ...JOINTS.map((name) => packAngles(pose[name]))];
}

export function unpackPose([rise, ...words]: readonly number[]): Pose {
  return {
    ...Object.fromEntries(JOINTS.map((name, index) => [name, unpackAngles(words[index])])),
    [ROOT_SHIFT]: [0, Math.min(HIGHEST, rise / 1000 + LOWEST), 0],
  };
}
