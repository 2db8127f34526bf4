import { intensityOf, sides, type Intensities } from './actions';
import type { Face } from './face';
import { snapshotsOf, visemeNames } from './snapshots';

/** An action, and the direction of it that is meant. */
type Pull = [action: string, sign: 1 | -1];

/** The first pull is what the shape is. The others are actions without a shape of their own, which come near it. */
const sidedShapes = (outward: 1 | -1): Record<string, Pull[]> => ({
  browDown: [
    ['squeeze_eyebrows', 1],
    ['raise_eyebrows', -1],
  ],
  browOuterUp: [
    ['raise_outer_eyebrows', 1],
    ['raise_eyebrows', 1],
  ],
  cheekSquint: [['raise_cheeks', 1]],
  eyeBlink: [['close_upper_eyelids', 1]],
  eyeLookDown: [['move_vertical_eye', -1]],
  eyeLookIn: [['move_horizontal_eye', outward > 0 ? -1 : 1]],
  eyeLookOut: [['move_horizontal_eye', outward]],
  eyeLookUp: [['move_vertical_eye', 1]],
  eyeSquint: [['close_lower_eyelids', 1]],
  eyeWide: [['close_upper_eyelids', -1]],
  mouthDimple: [['dimple_cornerlips', 1]],
  mouthFrown: [['lower_cornerlips', 1]],
  mouthLowerDown: [['lower_lowerlips', 1]],
  mouthPress: [['compress_lips', 1]],
  mouthSmile: [['raise_cornerlips', 1]],
  mouthStretch: [['stretch_cornerlips', 1]],
  mouthUpperUp: [['raise_upperlips', 1]],
  noseSneer: [['wrinkle_nose', 1]],
});

const singleShapes: Record<string, Pull[]> = {
  browInnerUp: [
    ['raise_inner_eyebrows', 1],
    ['raise_eyebrows', 1],
  ],
  cheekPuff: [['puffcheeks', 1]],
  jawForward: [['push_jaw', 1]],
  jawLeft: [['move_horizontal_jaw', 1]],
  jawOpen: [['openjaw', 1]],
  jawRight: [['move_horizontal_jaw', -1]],
  mouthClose: [['close_lips', 1]],
  mouthFunnel: [['protrude_lips', 1]],
  mouthLeft: [['move_horizontal_mouth', 1]],
  mouthPucker: [['mouth_beak', 1]],
  mouthRight: [['move_horizontal_mouth', -1]],
  mouthRollLower: [['roll_lowerlip', 1]],
  mouthRollUpper: [['roll_upperlip', 1]],
  mouthShrugLower: [['raise_chin', 1]],
  mouthShrugUpper: [['pull_midlips', 1]],
  tongueOut: [['stick_out_tongue', 1]],
};

const shapes = new Map<string, Pull[]>([
  ...sides.flatMap((side) =>
    Object.entries(sidedShapes(side === 'left' ? 1 : -1)).map(([shape, pulls]): [string, Pull[]] => [
      shape + (side === 'left' ? 'Left' : 'Right'),
      pulls.map(([action, sign]) => [`${action}_${side}`, sign]),
    ]),
  ),
  ...Object.entries(singleShapes),
]);

export const arkitNames: string[] = [...shapes.keys()].sort();

/** The morph targets of an exported face, in their order: ARKit's 52, then `viseme_sil` and the other 14. */
export const shapeNames: string[] = [...arkitNames, ...visemeNames.map((name) => `viseme_${name}`)];

/** What each of `shapeNames` shows at a weight of 1. */
export function shapeIntensities(face?: Face): Intensities[] {
  const phonemes = snapshotsOf('phoneme', face);
  return [
    ...arkitNames.map((name) => Object.fromEntries(shapes.get(name)!.slice(0, 1))),
    ...visemeNames.map((name) => phonemes.find((each) => each.name === name)!.intensities),
  ];
}

/**
 * The weights, from 0 to 1, of `arkitNames`. What ARKit has no shape for is lost: the head's turns, the nostrils,
 * the neck, the tongue's tip, a face's own actions, and the reverse of most.
 */
export function arkitWeights(intensities: Intensities): number[] {
  const pulled = ([action, sign]: Pull): number => {
    // One shape for both sides takes their mean.
    const names = /_(left|right)$/.test(action) ? [action] : sides.map((side) => `${action}_${side}`);
    return (
      names.reduce((sum, name) => sum + Math.max(0, sign * intensityOf(intensities, name)), 0) / names.length
    );
  };
  return arkitNames.map((name) =>
    Math.min(
      1,
      shapes.get(name)!.reduce((sum, pull) => sum + pulled(pull), 0),
    ),
  );
}
