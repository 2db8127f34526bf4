import type { Side } from '../rig';

/** `mixamorig:LeftForeArm` and `DEF-forearm.L.001` are both a left side with words that end in `forearm`. */
export interface BoneName {
  side?: Side;
  /** Run together in lower case, without namespace, side or numbers. */
  words: string;
}

/** What may follow a side's letter with no break, as in `lfemur`. */
const JOINED =
  /^(l|r|left|right)(?=(up|upper|low|lower|fore)?(arm|leg)|femur|tibia|humerus|radius|clav|collar|hand|wrist|elbow|shoulder|hip|thigh|knee|shin|ankle|foot|toe)/;

export function parseBoneName(name: string): BoneName {
  const tokens = (name.replace(/^.*[:|]/, '').match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [])
    .map((token) => token.toLowerCase().replace(JOINED, '$1 '))
    .flatMap((token) => token.split(' '));
  const side = tokens.find((token) => /^(l|r|lf|rt|left|right)$/.test(token));
  return {
    side: side && side.startsWith('l') ? 'left' : side ? 'right' : undefined,
    words: tokens.filter((token) => token !== side && !/^(joint|jnt|bone|bend|bind)$/.test(token)).join(''),
  };
}

export const namesOf = {
  hips: /(hips?|pelvis)$/,
  neck: /neck/,
  head: /(head|face|skull)$/,
  elbow: /(forearm|lowe?r?arm|armlower|elbow|radius)$/,
  hand: /(hand|wrist)$/,
  knee: /(lowe?r?leg|leglower|shin|calf|knee|tibia|shank)$/,
  /** Mixamo's shank, but others' thigh. */
  leg: /leg$/,
  thigh: /(thigh|upp?e?r?leg|femur|hip)$/,
  foot: /(foot|ankle)$/,
  toes: /toe|ball/,
  /** These lie within a bone, and are no joint of the body's. */
  helper: /twist|roll|share/,
  /** These only mark an end. */
  end: /(end|nub|top|tip|site)$/,
  palm: /carpal|palm|inhand/,
};

export const fingerNames = {
  Thumb: /thumb/i,
  Index: /index/i,
  Middle: /mid/i,
  Ring: /ring/i,
  Little: /little|pinky|small/i,
};
export type Finger = keyof typeof fingerNames;
