import { Box3, Euler, Quaternion, Vector3 } from 'three';
import { fingersOf, postureInPose } from '../../../../src-core/motion/posing/library';
import type { SavedPose } from '../../../../src-core/motion/posing/schema';
import { carriedPoint, placeJoints } from '../../../../src-core/motion/posture';
import type { Rig } from '../../../../src-core/motion/rig';

export interface Stroke {
  path: string;
  width: number;
  /** From 0 for the farthest to 1 for the nearest. */
  nearness: number;
}

interface Bone {
  from: Vector3;
  to: Vector3;
  /** In statures. */
  width: number;
}

/** By the joint that turns the bone. */
// prettier-ignore
const WIDTHS: [RegExp, number][] = [
  [/^(hips|spine|chest|upperChest)$/, 0.11], [/UpperLeg$/, 0.075], [/LowerLeg$|Shoulder$/, 0.056], [/Arm$|neck/, 0.044],
];

const turn = (x: number, y: number, z = 0): Quaternion => new Quaternion().setFromEuler(new Euler(x, y, z));

function bodyBones(rig: Rig, pose: SavedPose): Bone[] {
  const placed = placeJoints(rig, postureInPose(rig, pose));
  const view = turn(0.1, rig.isHumanoid ? 0.75 : 1.1);
  const bones = rig.joints.flatMap(({ name, parent }, joint): Bone[] => {
    if (parent < 0 || /Eye|jaw|Thumb|Index|Ring|Little|Intermediate|Distal/.test(name)) return [];
    const owner = /Shoulder$|UpperLeg$|^neck$/.test(name) ? name : rig.joints[parent].name;
    const width = WIDTHS.find(([names]) => names.test(owner))?.[1] ?? 0.04;
    return [{ from: placed[parent].position.clone(), to: placed[joint].position.clone(), width }];
  });
  if (rig.isHumanoid) {
    const above = (height: number): Vector3 =>
      carriedPoint(
        rig,
        placed,
        rig.index('head'),
        rig.restPosition('head').add({ x: 0, y: height * rig.stature, z: 0 }),
      );
    bones.push({ from: above(0.01), to: above(0.035), width: 0.11 });
  }
  for (const { from, to } of bones) for (const point of [from, to]) point.applyQuaternion(view);
  return bones;
}

/** From the side of the palm, with the fingers up. */
function handBones(rig: Rig, pose: SavedPose): Bone[] {
  const placed = placeJoints(rig, postureInPose(rig, pose));
  const [hand, fingers] = [rig.index('rightHand'), fingersOf(rig, 'right')];
  const bones = fingers.flatMap((joint): Bone[] => {
    const { parent, name } = rig.joints[joint];
    const bone = { from: placed[parent].position.clone(), to: placed[joint].position.clone() };
    if (!name.endsWith('Distal')) return [{ ...bone, width: parent === hand ? 0.016 : 0.0105 }];
    const tip = rig.restPosition(rig.joints[parent].name).lerp(rig.restPosition(name), 1.85);
    return [bone, { from: bone.to.clone(), to: carriedPoint(rig, placed, joint, tip) }].map((each) => ({
      ...each,
      width: 0.0095,
    }));
  });
  const view = turn(0, Math.PI / 2 - 0.45)
    .multiply(turn(0, 0, Math.PI))
    .multiply(rig.anatomy.neutral[hand]);
  for (const { from, to } of bones) for (const point of [from, to]) point.applyQuaternion(view);
  return bones;
}

/** A figure of round strokes in a square of side 100, farthest first. */
export function drawPose(rig: Rig, pose: SavedPose): Stroke[] {
  const bones = pose.hand ? handBones(rig, pose) : bodyBones(rig, pose);
  const bounds = new Box3().setFromPoints(bones.flatMap(({ from, to }) => [from, to]));
  const [size, centre] = [bounds.getSize(new Vector3()), bounds.getCenter(new Vector3())];
  const scale = 84 / Math.max(size.x, size.y, (pose.hand ? 0.1 : 0.95) * rig.stature);
  const spot = ({ x, y }: Vector3): string =>
    `${50 + (x - centre.x) * scale} ${94 - (y - bounds.min.y) * scale}`;
  return bones
    .map(({ from, to, width }) => ({
      path: `M${spot(from)}L${spot(to)}`,
      width: width * rig.stature * scale,
      nearness: ((from.z + to.z) / 2 - bounds.min.z) / (size.z || 1),
    }))
    .sort((a, b) => a.nearness - b.nearness);
}
