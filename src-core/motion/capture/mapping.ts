import { inWords } from '../../wording';
import { sides, type Side } from '../rig';
import { fingerNames, namesOf, parseBoneName, type Finger } from './bone-names';
import { bonesAt, sampleFrames } from './captured';
import { distanceBetween, findLimbs, type Limbs, type Specimen } from './find-limbs';
import { Hierarchy } from './hierarchy';
import type { Capture, Captured, Mapping } from './schema';

export const fingers = Object.keys(fingerNames) as Finger[];

export function fingerJoints(side: Side, finger: Finger): string[] {
  const segments =
    finger === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return segments.map((segment) => side + finger + segment);
}

export const armJoints = (side: Side): string[] =>
  ['UpperArm', 'LowerArm', 'Hand'].map((name) => side + name);
export const legJoints = (side: Side): string[] =>
  ['UpperLeg', 'LowerLeg', 'Foot'].map((name) => side + name);
export const trunkJoints = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'];

/** All the joints that can follow a bone, as they are listed for people. */
export const jointGroups: Record<string, string[]> = {
  Trunk: trunkJoints,
  ...Object.fromEntries(
    sides.flatMap((side) => [
      [inWords(`${side}Arm`), [`${side}Shoulder`, ...armJoints(side)]],
      [inWords(`${side}Leg`), [...legJoints(side), `${side}Toes`]],
      [inWords(`${side}Fingers`), fingers.flatMap((finger) => fingerJoints(side, finger))],
    ]),
  ),
};
export const mappedJoints = Object.values(jointGroups).flat();

const paired = (joints: string[], bones: (number | undefined)[]): Mapping =>
  Object.fromEntries(joints.map((joint, at) => [joint, bones[at]]));

const isJoint = ({ tree, names }: Specimen, bone: number): boolean =>
  !tree.bones[bone].tip && !namesOf.end.test(names[bone].words);

/** A hand with fewer than three fingers has only markers for its direction. */
function mapFingers(specimen: Specimen, side: Side, hand: number): Mapping {
  const { tree, names } = specimen;
  const below = tree.below(hand).filter((bone) => isJoint(specimen, bone));
  const chains = fingers.map((finger, order) => {
    // 3ds Max numbers them: Finger0, Finger01, Finger02, Finger1 and so on.
    const numbered = new RegExp(`finger${order}\\d?$`, 'i');
    const own = below.filter(
      (bone) => fingerNames[finger].test(names[bone].words) || numbered.test(tree.bones[bone].name),
    );
    const fromKnuckle = (bone: number): boolean =>
      finger === 'Thumb' ||
      !(
        namesOf.palm.test(names[bone].words) ||
        (own.length > 3 && !/\d\D*$/.test(tree.bones[bone].name.replace(/^.*:/, '')))
      );
    return own.filter(fromKnuckle).slice(0, 3);
  });
  if (chains.filter(({ length }) => length).length < 3) return {};
  return Object.assign(
    {},
    ...fingers.map((finger, order) => paired(fingerJoints(side, finger), chains[order])),
  );
}

/** The neck's first joint, and the head. */
function mapHead(specimen: Specimen, chest: number, limbs: number[]): Mapping {
  const { tree, names } = specimen;
  const inLimb = (bone: number): boolean => [bone, ...tree.below(bone)].some((each) => limbs.includes(each));
  const free = tree
    .below(chest)
    .filter((bone) => isJoint(specimen, bone) && !names[bone].side && !inLimb(bone))
    .filter((bone) => !tree.lineage(bone).some((each) => limbs.includes(each)));
  let head = free.find((bone) => namesOf.head.test(names[bone].words));
  if (head === undefined) {
    const [line = []] = free.map((bone) => tree.mainLine(bone)).sort((a, b) => b.length - a.length);
    const joints = line.filter((bone) => free.includes(bone));
    head = joints.find((bone) => tree.children[bone].length > 1) ?? joints.at(-1);
  }
  if (head === undefined) return {};
  const [neck] = tree.between(chest, head);
  return { head, neck: neck === head ? undefined : neck };
}

function mapTrunk(specimen: Specimen, arms: Limbs, legs: Limbs): Mapping {
  const { tree, names } = specimen;
  const [shoulders, thighs] = [arms, legs].map((limbs) => sides.flatMap((side) => limbs[side]?.[0] ?? []));
  const central = (bones: number[], pattern?: RegExp): number | undefined =>
    tree
      .lineage(tree.fork(...bones) ?? -1)
      .findLast(
        (bone) => !bones.includes(bone) && !names[bone].side && (pattern?.test(names[bone].words) ?? true),
      );
  // A Biped hangs its thighs from the spine, and its collar bones from the neck.
  const hips = central(thighs, namesOf.hips) ?? central(thighs) ?? central(shoulders, namesOf.hips) ?? 0;
  const named = names.findIndex(({ words }) => namesOf.head.test(words));
  const top = central(shoulders) ?? tree.bones[named]?.parent ?? hips;
  const spine = tree.between(hips, top).filter((bone) => !namesOf.neck.test(names[bone].words));
  const shared = spine.length > 3 ? [spine[0], spine[spine.length >> 1], spine.at(-1)] : spine;
  const collar = (upper?: number): number | undefined => {
    const above = upper === undefined ? [] : tree.between(top, upper).slice(0, -1);
    return above.at(-1);
  };
  return {
    hips,
    ...paired(['spine', 'chest', 'upperChest'], shared),
    ...mapHead(specimen, spine.at(-1) ?? hips, [...shoulders, ...thighs]),
    ...paired(['leftShoulder', 'rightShoulder'], [collar(arms.left?.[0]), collar(arms.right?.[0])]),
  };
}

function findToes(specimen: Specimen, foot: number): number | undefined {
  const below = specimen.tree.below(foot).filter((bone) => isJoint(specimen, bone));
  const named = below.find((bone) => namesOf.toes.test(specimen.names[bone].words));
  return named ?? below.find((bone) => distanceBetween(specimen, foot, bone) > 0);
}

/** Finds the bone for each humanoid joint that the clip has. */
export function guessMapping(motion: Captured): Capture['mapping'] {
  const specimen: Specimen = {
    tree: new Hierarchy(motion.bones),
    names: motion.bones.map(({ name }) => parseBoneName(name)),
    poses: sampleFrames(motion, 0, 40).map((frame) => bonesAt(motion, frame)),
  };
  const { arms, legs } = findLimbs(specimen);
  const mapping = mapTrunk(specimen, arms, legs);
  for (const side of sides) {
    const [arm, leg] = [arms[side], legs[side]];
    if (arm) Object.assign(mapping, paired(armJoints(side), arm), mapFingers(specimen, side, arm[2]));
    if (leg)
      Object.assign(
        mapping,
        paired([...legJoints(side), `${side}Toes`], [...leg, findToes(specimen, leg[2])]),
      );
  }
  return Object.fromEntries(
    Object.entries(mapping).filter((entry): entry is [string, number] => entry[1] !== undefined),
  );
}

/** Without these a limb cannot play. */
export const missingJoints = (mapping: Mapping): string[] =>
  ['hips', ...sides.flatMap(armJoints), ...sides.flatMap(legJoints)].filter(
    (joint) => mapping[joint] === undefined,
  );
