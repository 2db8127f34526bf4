import { Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { ScanJoint } from './schema';

/** Each joint's parent, and its usual band as a share of stature. Parents come first. */
const TRUNK: [name: string, parent: string, band?: number][] = [
  ['hips', ''],
  ['spine', 'hips', 0.1],
  ['chest', 'spine', 0.1],
  ['upperChest', 'chest', 0.1],
  ['neck', 'upperChest', 0.045],
  ['head', 'neck', 0.035],
];
const SIDE: typeof TRUNK = [
  ['Shoulder', 'upperChest', 0.08],
  ['UpperArm', 'Shoulder', 0.08],
  ['LowerArm', 'UpperArm', 0.055],
  ['Hand', 'LowerArm', 0.03],
  ['UpperLeg', 'hips', 0.11],
  ['LowerLeg', 'UpperLeg', 0.07],
  ['Foot', 'LowerLeg', 0.035],
  ['Toes', 'Foot', 0.025],
];

const BONES = [
  ...TRUNK,
  ...['left', 'right'].flatMap((side) =>
    SIDE.map(([name, parent, band]): (typeof TRUNK)[number] => [
      side + name,
      /^[A-Z]/.test(parent) ? side + parent : parent,
      band,
    ]),
  ),
];

const scanJointNames = BONES.map(([name]) => name);

/** Whether these are the joints that parts and bands are worked out from. */
export const isScanSkeleton = (joints: readonly ScanJoint[]): boolean =>
  joints.length === BONES.length &&
  BONES.every(([name, parent, band], at) => {
    const joint = joints[at];
    return joint.name === name && (joints[joint.parent]?.name ?? '') === parent && !joint.band === !band;
  });

/** A scan's skeleton, from where its joints are. */
export function skeletonAt(places: Record<string, Vector>, stature: number): ScanJoint[] {
  return BONES.map(([name, parent, band]) => ({
    name,
    parent: scanJointNames.indexOf(parent),
    position: places[name],
    ...(band && { band: band * stature }),
  }));
}

export function placeOf(joints: readonly ScanJoint[], name: string): Vector3 {
  return new Vector3(...joints.find((joint) => joint.name === name)!.position);
}

export function wayOf(joints: readonly ScanJoint[], from: string, to: string): Vector3 {
  return placeOf(joints, to).sub(placeOf(joints, from)).normalize();
}

export const midlineOf = (joints: readonly ScanJoint[]): number =>
  (placeOf(joints, 'leftUpperLeg').x + placeOf(joints, 'rightUpperLeg').x) / 2;

/** With the way along x in which each lies. */
export const SIDES = [
  ['left', 1],
  ['right', -1],
] as const;
