/** By action name, from -1 to 1. An action that is left out is at rest. */
export type Intensities = Record<string, number>;

export const actionGroups = [
  'Brows',
  'Eyes',
  'Nose and cheeks',
  'Lips',
  'Jaw and tongue',
  'Head',
  'Your own',
] as const;
export type ActionGroup = (typeof actionGroups)[number];

/** A minimal perceptible action of the template. */
export interface ActionEntry {
  name: string;
  group: ActionGroup;
  /** It comes as `NAME_left` and `NAME_right`, the figure's own, and its bare name stands for both. */
  sided: boolean;
  help: string;
}

const entries = (group: ActionGroup, sided: boolean, helps: Record<string, string>): ActionEntry[] =>
  Object.entries(helps).map(([name, help]) => ({ name, group, sided, help }));

/** The names are those of Kalra et al. (1991) where they give one. */
export const templateActions: ActionEntry[] = [
  ...entries('Brows', true, {
    raise_eyebrows: 'Lifts the whole brow, or lowers it.',
    raise_inner_eyebrows: 'Lifts the end by the nose.',
    raise_outer_eyebrows: 'Lifts the end by the temple.',
    squeeze_eyebrows: 'Draws the brows down and together.',
  }),
  ...entries('Eyes', true, {
    close_upper_eyelids: 'Shuts the eye at 1, and opens it wide below 0.',
    close_lower_eyelids: 'Narrows the eye from below.',
    move_horizontal_eye: "Looks to the figure's left, or to its right.",
    move_vertical_eye: 'Looks up, or down. The lids follow.',
  }),
  ...entries('Nose and cheeks', true, {
    wrinkle_nose: 'Pulls up the side of the nose.',
    flare_nostrils: 'Widens the nostril, or narrows it.',
    raise_cheeks: 'Bunches the cheek under the eye.',
    puffcheeks: 'Blows the cheek out, or sucks it in.',
  }),
  ...entries('Lips', true, {
    raise_cornerlips: 'Smiles.',
    lower_cornerlips: 'Turns the corner down.',
    stretch_cornerlips: 'Widens the mouth, or narrows it.',
    dimple_cornerlips: 'Tucks the corner into the cheek.',
    raise_upperlips: 'Bares the upper teeth.',
    lower_lowerlips: 'Bares the lower teeth.',
    compress_lips: 'Presses the lips together.',
  }),
  ...entries('Lips', false, {
    close_lips: 'Keeps the lips shut over an open jaw, when it equals openjaw.',
    protrude_lips: 'Pushes the lips out into an open funnel.',
    mouth_beak: 'Purses the lips.',
    roll_upperlip: 'Rolls the upper lip in, or out.',
    roll_lowerlip: 'Rolls the lower lip in, or out.',
    pull_midlips: 'Lifts the middle of the upper lip.',
    raise_chin: 'Pushes the chin and the lower lip up.',
    move_horizontal_mouth: "Slides the mouth to the figure's left, or to its right.",
  }),
  ...entries('Jaw and tongue', false, {
    openjaw: 'Drops the jaw.',
    move_horizontal_jaw: "Slides the jaw to the figure's left, or to its right.",
    push_jaw: 'Juts the jaw, or draws it back.',
    stick_out_tongue: 'Puts the tongue out, or draws it back.',
    raise_tongue: 'Lifts the tip of the tongue, or lowers it.',
  }),
  ...entries('Head', false, {
    tense_neck: 'Tightens the cords of the neck.',
    turn_head: "Turns to the figure's left, or to its right.",
    nod_head: 'Bows the head, or lifts the chin.',
    roll_head: "Tilts towards the figure's left shoulder, or its right.",
  }),
];

export const sides = ['left', 'right'] as const;

/** `raise_eyebrows` for `raise_eyebrows_left`. */
export const bareName = (name: string): string =>
  name.endsWith('_left') ? name.slice(0, -5) : name.endsWith('_right') ? name.slice(0, -6) : name;

/** Every name that `Intensities` may hold on the template: bare, left and right. */
export const templateActionNames: string[] = templateActions.flatMap(({ name, sided }) =>
  sided ? [name, ...sides.map((side) => `${name}_${side}`)] : [name],
);

const mouthActions = new Set([
  'puffcheeks',
  ...templateActions.filter(({ group }) => /^(Lips|Jaw)/.test(group)).map(({ name }) => name),
]);

/** Whether it is one of the template's, and moves something other than the mouth: a phoneme may not use it. */
export const isBeyondMouth = (name: string): boolean =>
  templateActionNames.includes(name) && !mouthActions.has(bareName(name));

const given = (intensities: Intensities, name: string): number =>
  Object.hasOwn(intensities, name) ? intensities[name] : 0;

/** What one action is asked for: its own entry and, on one side, the entry for both. */
export function intensityOf(intensities: Intensities, name: string): number {
  const bare = bareName(name);
  const sum = given(intensities, name) + (bare === name ? 0 : given(intensities, bare));
  return Math.max(-1, Math.min(1, sum));
}

export const isAtRest = (intensities: Intensities = {}): boolean =>
  Object.values(intensities).every((intensity) => !intensity);

/** The sum of some intensities, each times its share. */
export function mixIntensities(...parts: [Intensities, share: number][]): Intensities {
  const sum: Intensities = {};
  for (const [intensities, share] of parts)
    for (const [name, intensity] of Object.entries(intensities))
      sum[name] = given(sum, name) + share * intensity;
  return sum;
}

/** What the head's actions turn it by at an intensity of 1: XYZ angles of the `head` joint, in radians. */
export const headTurns: Record<string, [number, number, number]> = {
  nod_head: [0.35, 0, 0],
  turn_head: [0, 0.6, 0],
  roll_head: [0, 0, -0.3],
};
