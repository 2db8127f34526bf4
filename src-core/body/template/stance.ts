import { MathUtils } from 'three';
import type { Pose } from '../body';
import { aimJoint, mirrorPose, skin } from '../pose';
import { between, direction, distance, vertexAt } from '../vectors';
import { jointsOf } from './measure';
import type { ShapePack } from './pack';

/** Room for two layers of cloth, half way down the upper arm and a third of the way down the thigh. */
const ARM_CLEARANCE = 0.05;
const THIGH_CLEARANCE = 0.03;
/** The least gap between thighs that would otherwise press together. */
const THIGH_GAP = 0.016;

function armClearance({ patches }: ShapePack, points: Float32Array): number {
  let least = Infinity;
  for (const a of patches.innerArm) {
    for (const b of patches.flank) {
      const dx = points[a * 3] - points[b * 3];
      const dy = points[a * 3 + 1] - points[b * 3 + 1];
      const dz = points[a * 3 + 2] - points[b * 3 + 2];
      least = Math.min(least, dx * dx + dy * dy + dz * dz);
    }
  }
  return Math.sqrt(least);
}

/**
 * The points in the pose that garments are sewn in: elbows nearly straight, and arms and legs as far out as
 * this figure needs for cloth to pass.
 */
export function takeStance(pack: ShapePack, points: Float32Array): Float32Array {
  const joints = jointsOf(pack, points);
  const [shoulder, elbow, wrist, hip, knee] = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg'].map(
    (name) => joints.find((joint) => joint.name === `left${name}`)!.position,
  );
  const thighGap = 2 * Math.min(...Array.from(pack.patches.innerThigh, (v) => vertexAt(points, v)[0]));
  const spread = MathUtils.clamp((THIGH_CLEARANCE - thighGap) / distance(hip, knee), -0.06, 0.06);
  const missing = ARM_CLEARANCE - armClearance(pack, points);
  const raise = MathUtils.clamp(missing / (0.4 * distance(shoulder, elbow)), 0, 0.3);

  const forearm = between(direction(shoulder, elbow), direction(elbow, wrist), 0.35);
  const left: Pose = {
    ...aimJoint(joints, {}, 'leftLowerArm', 'leftHand', forearm),
    leftUpperArm: [0, 0, raise],
    leftUpperLeg: [0, 0, spread],
    leftFoot: [0, 0, -spread],
  };
  const { skinJoints, skinWeights } = pack;
  return skin(points, { joints, skinJoints, skinWeights }, { ...left, ...mirrorPose(left) });
}

/** Flattens the inner thighs where they would meet, as flesh does, but with a gap left for cloth. */
export function partThighs({ thighDepths }: ShapePack, points: Float32Array): void {
  thighDepths.forEach((depth, v) => {
    if (depth === 0) return;
    const side = Math.sign(depth);
    const floor = (THIGH_GAP / 2) * MathUtils.smoothstep(Math.abs(depth), 0, 0.03);
    const x = side * points[v * 3];
    // Eases into the floor and keeps the vertices' order, so that no triangle folds over.
    if (x < 2 * floor) points[v * 3] = side * floor * (1 + 1 / (3 - x / floor));
  });
}
