import type { Parameter } from '../document/parameter';
import type { TapeName } from './body';

type Row = [
  name: TapeName,
  label: string,
  centimetres: [least: number, usual: number, most: number],
  definition: string,
];

/** After ISO 8559-1 and ISO 7250-1, on a figure in its rest pose. A girth is a taut tape: it bridges hollows. */
// prettier-ignore
const GROUPS: Record<string, Row[]> = {
  Size: [
    ['stature', 'Stature', [135, 168, 220], 'From the soles to the crown.'],
    ['chest', 'Chest', [65, 90, 160], 'Level, over the nipples.'],
    ['waist', 'Waist', [50, 72, 160], 'Level, between the lowest rib and the hip bone.'],
    ['hip', 'Hip', [70, 98, 170], 'Level, over the rearmost point of the buttocks.'],
    ['crotchHeight', 'Crotch height', [55, 80, 115], 'The inside leg: from the soles to the lowest point of the midline.'],
  ],
  Trunk: [
    ['underbust', 'Underbust', [55, 74, 150], 'Level, just under the breasts.'],
    ['navelWaist', 'Waist at navel', [52, 76, 170], 'Level, over the navel.'],
    ['bustSpan', 'Bust span', [11, 17, 32], 'Straight, from nipple to nipple.'],
    ['shoulderWidth', 'Shoulder width', [28, 38, 60], 'Across the back from shoulder tip to shoulder tip, over the nape.'],
    ['shoulderLength', 'Shoulder length', [8, 13, 21], 'From the side of the neck’s base to the shoulder tip.'],
    ['backLength', 'Back length', [28, 40, 62], 'Down the middle of the back, from the nape to the waist.'],
    ['crotchLength', 'Crotch length', [50, 70, 115], 'From the waist in front, between the legs, to the waist behind.'],
    ['napeHeight', 'Nape height', [110, 144, 192], 'From the soles to the seventh neck vertebra.'],
    ['waistHeight', 'Waist height', [80, 105, 145], 'From the soles to the waist tape.'],
  ],
  'Head and neck': [
    ['head', 'Head', [47, 55, 66], 'Above the brows, and over the back of the skull.'],
    ['midNeck', 'Neck', [25, 32, 56], 'Round the middle of the neck, just under the larynx.'],
    ['neck', 'Neck base', [28, 36, 60], 'Round the base of the neck, sloping down from the nape.'],
  ],
  Arms: [
    ['armLength', 'Arm length', [40, 55, 78], 'From the shoulder tip to the wrist, down the outside of the arm.'],
    ['upperArm', 'Upper arm', [18, 27, 55], 'Round the relaxed upper arm, just below its middle.'],
    ['forearm', 'Forearm', [17, 23, 42], 'Round the fullest part, below the elbow.'],
    ['wrist', 'Wrist', [11, 15, 24], 'Round the narrowest part.'],
    ['handLength', 'Hand length', [13, 18, 25], 'From the wrist to the tip of the middle finger.'],
  ],
  Legs: [
    ['thigh', 'Thigh', [38, 55, 95], 'Round the thigh, just under the buttock.'],
    ['knee', 'Knee', [26, 35, 60], 'Round the joint.'],
    ['calf', 'Calf', [24, 35, 58], 'Round the fullest part.'],
    ['ankle', 'Ankle', [15, 21, 34], 'Round the narrowest part of the leg, above the ankle bones.'],
    ['kneeHeight', 'Knee height', [33, 48, 68], 'From the soles to the middle of the knee.'],
    ['footLength', 'Foot length', [18, 24, 35], 'From the heel to the longest toe.'],
  ],
};

/** Every tape can be typed. One that is left out follows the others, so its default is only a hint. */
export const sizeParameters: readonly (Parameter & { name: TapeName; group: string })[] = Object.entries(
  GROUPS,
).flatMap(([group, rows]) =>
  rows.map(([name, label, [minimum, usual, maximum], help]) => ({
    name,
    label,
    quantity: 'length',
    minimum: minimum / 100,
    default: usual / 100,
    maximum: maximum / 100,
    group,
    help,
  })),
);
