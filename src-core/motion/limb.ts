import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../body/pose';
import { placeJoints, type Posture } from './posture';
import type { Rig, Side } from './rig';

/** The three joints of an arm or a leg, from the trunk outwards. */
export type Limb = [upper: number, lower: number, end: number];

export const armOf = (rig: Rig, side: Side): Limb =>
  ['UpperArm', 'LowerArm', 'Hand'].map((name) => rig.index(side + name)) as Limb;
export const legOf = (rig: Rig, side: Side): Limb =>
  ['UpperLeg', 'LowerLeg', 'Foot'].map((name) => rig.index(side + name)) as Limb;

export function limbLength({ joints }: Rig, limb: Limb): number {
  const [upper, lower, end] = limb.map((joint) => new Vector3(...joints[joint].position));
  return upper.distanceTo(lower) + lower.distanceTo(end);
}

/**
 * Bends a knee or an elbow about its hinge, and swings the limb by the least turn, to bring its end to `target` or as
 * near as it reaches. The end takes `rotation` in the scene; without one, it keeps its own.
 */
export function reachWithLimb(
  rig: Rig,
  posture: Posture,
  [upper, lower, end]: Limb,
  target: Vector3,
  rotation?: Quaternion,
  placed: readonly PosedJoint[] = placeJoints(rig, posture),
): void {
  const hinge = rig.anatomy.axis(lower, 0).applyQuaternion(placed[upper].rotation);
  const first = placed[lower].position.clone().sub(placed[upper].position);
  const second = placed[end].position.clone().sub(placed[lower].position);
  const way = target.clone().sub(placed[upper].position);
  // The law of cosines, on the parts of the bones that lie square to the hinge.
  const along = first.dot(hinge) * second.dot(hinge);
  const [cosine, sine] = [first.dot(second) - along, hinge.dot(first.clone().cross(second))];
  const wanted = (way.lengthSq() - first.lengthSq() - second.lengthSq()) / 2 - along;
  const angle = Math.acos(MathUtils.clamp(wanted / Math.hypot(cosine, sine), -1, 1));
  const bend = new Quaternion().setFromAxisAngle(hinge, angle - Math.atan2(sine, cosine));
  const reached = second.applyQuaternion(bend).add(first).normalize();
  const swing = new Quaternion().setFromUnitVectors(reached, way.normalize());

  const above = placed[rig.joints[upper].parent].rotation;
  const turned = [
    above,
    swing.clone().multiply(placed[upper].rotation),
    swing.multiply(bend).multiply(placed[lower].rotation),
    rotation ?? placed[end].rotation,
  ];
  [upper, lower, end].forEach((joint, link) => {
    posture.rotations[joint] = turned[link]
      .clone()
      .invert()
      .multiply(turned[link + 1])
      .normalize();
  });
}
