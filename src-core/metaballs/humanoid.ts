import { MathUtils } from 'three';
import type { Joint } from '../body/body';
import { inWords } from '../wording';
import type { DesignJoint } from './design';

const HUMANOID_JOINTS = 55;
const FINGER =
  /^(left|right)(Thumb(Metacarpal|Proximal|Distal)|(Index|Middle|Ring|Little)(Proximal|Intermediate|Distal))$/;
const LARGE =
  /^(hips|spine|chest|upperChest|neck|head|(left|right)(Shoulder|(Upper|Lower)(Arm|Leg)|Hand|Foot|Toes))$/;

export const isFaceJoint = (id: string): boolean => /^(jaw|(left|right)Eye)$/.test(id);
/** Fingers, eyes and jaw. */
export const isSmallJoint = (id: string): boolean => FINGER.test(id) || isFaceJoint(id);
export const isHumanoidJoint = (id: string): boolean => LARGE.test(id) || isSmallJoint(id);

/** Whether its skin is the template's own, and not sampled: the head, the hands and the feet. */
export const isExtremity = (id: string): boolean =>
  isSmallJoint(id) || /^(head|(left|right)(Hand|Foot|Toes))$/.test(id);

/** A design is human for as long as it has every joint of the humanoid. */
export const isHuman = (joints: readonly { id: string }[]): boolean =>
  joints.filter(({ id }) => isHumanoidJoint(id)).length === HUMANOID_JOINTS;

const sideOf = (id: string): string => /^(left|right)/.exec(id)?.[0] ?? '';
const unsided = (id: string): string => id.slice(sideOf(id).length);

const limbs = [
  ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'],
  ['Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'MiddleProximal'],
  ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
  ['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
  ...['Index', 'Middle', 'Ring', 'Little'].map((finger) =>
    ['Proximal', 'Intermediate', 'Distal'].map((segment) => finger + segment),
  ),
];
const successors = new Map(limbs.flatMap((limb) => limb.slice(1).map((next, i) => [limb[i], next])));

/** The joint at which a humanoid joint's bone ends. */
export function humanoidSuccessor(id: string): string | undefined {
  const next = successors.get(unsided(id));
  return next && sideOf(id) + next;
}

type Degrees = [least: number, most: number];

/** Forward, outward and twist, from clinical tables of range of motion, counted from the rest pose's A. */
// prettier-ignore
const usualLimits: Record<string, [Degrees, Degrees, Degrees]> = {
  spine: [[-15, 35], [-15, 15], [-15, 15]],
  chest: [[-15, 30], [-15, 15], [-20, 20]],
  upperChest: [[-10, 20], [-10, 10], [-15, 15]],
  neck: [[-35, 30], [-25, 25], [-40, 40]],
  head: [[-30, 25], [-20, 20], [-40, 40]],
  Shoulder: [[-25, 30], [-10, 40], [-15, 15]],
  UpperArm: [[-60, 150], [-60, 135], [-100, 100]],
  LowerArm: [[-15, 140], [-15, 15], [-80, 80]],
  Hand: [[-30, 30], [-80, 70], [-45, 45]],
  UpperLeg: [[-30, 125], [-30, 50], [-45, 45]],
  LowerLeg: [[-140, 8], [-8, 8], [-15, 15]],
  Foot: [[-50, 40], [-30, 30], [-35, 35]],
};

// prettier-ignore
const usualRadii: Record<string, number> = {
  hips: 0.13, spine: 0.115, chest: 0.11, upperChest: 0.12, neck: 0.05, head: 0.08, Shoulder: 0.05, UpperArm: 0.048,
  LowerArm: 0.038, Hand: 0.026, UpperLeg: 0.082, LowerLeg: 0.054, Foot: 0.034, Toes: 0.024,
};

function groupOf(id: string): string {
  const side = inWords(sideOf(id) || 'trunk');
  if (/Leg|Foot|Toes/.test(id)) return `${side} leg`;
  return /Arm|Hand/.test(id) || FINGER.test(id) ? `${side} arm` : 'Trunk';
}

/** A template figure's skeleton as a design's, to a hundredth of a millimetre. */
export function humanoidJoints(joints: readonly Joint[]): DesignJoint[] {
  return joints.map(({ name: id, parent, position: [x, y, z] }) => {
    const [forward, outward, twist] =
      usualLimits[unsided(id)]?.map((range) => range.map(MathUtils.degToRad) as Degrees) ?? [];
    const rounded = (value: number): number => Number(value.toFixed(5)) + 0;
    return {
      id,
      name: inWords(id),
      ...(parent >= 0 && { parent: joints[parent].name }),
      position: [sideOf(id) ? rounded(x) : 0, rounded(y), rounded(z)],
      radius: usualRadii[unsided(id)] ?? 0.008,
      group: groupOf(id),
      ...(forward && { limits: { forward, outward, twist } }),
    };
  });
}
