import { sides, type Rig } from './rig';

export const bodyParts = ['legs', 'trunk', 'head', 'leftArm', 'rightArm', 'leftHand', 'rightHand'] as const;
export type BodyPart = (typeof bodyParts)[number];

/** The part that each joint belongs to. The pelvis, and so all travel, goes with the legs; a hand is its fingers. */
export function partsOfJoints({ joints }: Pick<Rig, 'joints'>): BodyPart[] {
  const parts: BodyPart[] = [];
  for (const { name, parent } of joints) {
    const arm = sides.find((side) => name === `${side}Shoulder` || name === `${side}UpperArm`);
    const hand = sides.find((side) => joints[parent]?.name === `${side}Hand`);
    if (arm) parts.push(`${arm}Arm`);
    else if (hand) parts.push(`${hand}Hand`);
    else if (name === 'neck' || name === 'head') parts.push('head');
    else parts.push(name === 'spine' ? 'trunk' : (parts[parent] ?? 'legs'));
  }
  return parts;
}
