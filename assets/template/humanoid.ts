import type { Human } from './source';

type Entry = [joint: string, bone: string];

const fingers = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'].flatMap((finger, f) =>
  (f === 0 ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal']).map(
    (segment, s): Entry => [finger + segment, `finger${f + 1}-${s + 1}`],
  ),
);

const eachSide: Entry[] = [
  ['Eye', 'eye'],
  ['Shoulder', 'clavicle'],
  ['UpperArm', 'upperarm01'],
  ['LowerArm', 'lowerarm01'],
  ['Hand', 'wrist'],
  ...fingers,
  ['UpperLeg', 'upperleg01'],
  ['LowerLeg', 'lowerleg01'],
  ['Foot', 'foot'],
  ['Toes', 'toe3-1'],
];

/** The VRM humanoid joints, parents first, each with the source bone at whose head it lies. */
export const humanoid: Entry[] = [
  ['hips', 'spine05'],
  ['spine', 'spine04'],
  ['chest', 'spine02'],
  ['upperChest', 'spine01'],
  ['neck', 'neck01'],
  ['head', 'head'],
  ['jaw', 'jaw'],
  ...eachSide.map(([joint, bone]): Entry => [`left${joint}`, `${bone}.L`]),
  ...eachSide.map(([joint, bone]): Entry => [`right${joint}`, `${bone}.R`]),
];

/** The joint that takes over a source bone: its own, or its nearest ancestor's. All toes share one. */
export function jointOfBone(human: Human, bone: string | null): number {
  if (bone === null) return 0;
  const own = humanoid.findIndex(([, source]) => source === bone.replace(/^toe\d-\d/, 'toe3-1'));
  return own >= 0 ? own : jointOfBone(human, human.bones[bone].parent);
}

/** A vertex's joints and weights, heaviest first and summing to one. */
export function jointInfluences(human: Human, vertex: number): [joint: number, weight: number][] {
  const weights = new Map<number, number>();
  let total = 0;
  for (const [bone, weight] of human.influences(vertex)) {
    // The source has stray weights of under a hundredth, some on the opposite limb.
    if (weight < 0.01) continue;
    const joint = jointOfBone(human, bone);
    weights.set(joint, (weights.get(joint) ?? 0) + weight);
    total += weight;
  }
  return [...weights]
    .map(([joint, weight]): [number, number] => [joint, weight / total])
    .sort((a, b) => b[1] - a[1]);
}
