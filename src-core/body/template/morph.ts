import { faceShapes, figureShapes, shapeParameters } from '../parameters';
import { withDefaults, type TemplateRecipe } from '../recipe';
import { TARGET_UNIT, type ShapePack } from './pack';

/** How much of each target, by name. */
export type Blend = [target: string, weight: number][];

/** The raw template is short and stocky; these bring the default figures to a dress form's proportions. */
const DEFAULT_HEIGHT = 0.115;
const DEFAULT_PROPORTIONS = 0.6;
/** The firmness that the base layer's top gives the bust. */
const SUPPORT = 0.8;
/** The raw template frowns, with parted lips. This closes them in a slight smile, and rests the eyes. */
export const AT_EASE: Blend = [
  ['mouth/mouth-angles-up', 0.5],
  ['mouth/mouth-scale-horiz-incr', 0.15],
  ['expression/units/caucasian/mouth-compression', 0.52],
  ['expression/units/caucasian/mouth-corner-puller', 0.2],
  ['eyebrows/eyebrows-trans-vert-more', 0.4],
  ['eyebrows/eyebrows-angle-up', 0.2],
  ...['left', 'right'].flatMap((side): Blend => [
    [`expression/units/caucasian/eyebrows-${side}-inner-up`, 0.16],
    [`eyes/${side[0]}-eye-height2-max`, 0.1],
    [`eyes/${side[0]}-eye-size-big`, 0.22],
    [`eyes/${side[0]}-eye-bag-min`, 0.5],
  ]),
];
/** Its women's arms are too short, and their wrists and ankles too thin, for real sleeves and cuffs. */
const FEMALE_LIMBS = { upperarmlenght: 0.3, lowerarmlenght: 0.3, wrist: 0.4, ankle: 0.35 };
/** The source puts weight on soft figures only, and mostly on the trunk. This spreads it as people carry it. */
const FAT: Blend = [
  ['head/head-fat', 0.4],
  ...tapeBlend('decrease', { neckcirc: 0.3 }),
  ...tapeBlend('increase', {
    upperarm: 0.25,
    thighcirc: 0.3,
    kneecirc: 0.45,
    calf: 0.3,
    bust: 0.15,
    waist: 0.25,
    hips: 0.15,
  }),
];

/** Every combination of the factors' names, weighted by the product of their weights. */
function product(...factors: Blend[]): Blend {
  return factors.reduce((left, right) =>
    left.flatMap(([a, aWeight]) => right.map(([b, bWeight]): Blend[number] => [a + b, aWeight * bWeight])),
  );
}

const only = (name: string, weight = 1): Blend => [[name, weight]];

/** Shares of the least, average and most of a quality, for a value from 0 to 1. */
function levels(quality: string, value: number): Blend {
  return [
    [`-min${quality}`, Math.max(0, 1 - 2 * value)],
    [`-average${quality}`, 1 - Math.abs(2 * value - 1)],
    [`-max${quality}`, Math.max(0, 2 * value - 1)],
  ];
}

function factorsOf(shape: TemplateRecipe['shape']) {
  const values = withDefaults(shapeParameters, shape);
  const old = (values.age - 25) / 65;
  const total = values.african + values.asian + values.european;
  const share = (value: number): number => (total > 0 ? value / total : 1 / 3);
  const sex: Blend = [
    ['female', 1 - values.sex],
    ['male', values.sex],
  ];
  const age: Blend = [
    ['-young', 1 - old],
    ['-old', old],
  ];
  const ancestry: Blend = [
    ['african-', share(values.african)],
    ['asian-', share(values.asian)],
    ['caucasian-', share(values.european)],
  ];
  return { values, sex, age, ancestry, muscle: levels('muscle', values.muscle) };
}

export function tapeBlend(
  change: 'decrease' | 'increase',
  weights: Record<string, number>,
  scale = 1,
): Blend {
  return Object.entries(weights).map(([tape, weight]) => [
    `measure/measure-${tape}-${change}`,
    weight * scale,
  ]);
}

export const TALLER = 'macrodetails/height/female-young-averagemuscle-averageweight-maxheight';
export const SHORTER = 'macrodetails/height/female-young-averagemuscle-averageweight-minheight';

export function sliderBlend(shape: TemplateRecipe['shape']): Blend {
  const { values, sex, age, ancestry, muscle } = factorsOf(shape);
  const weight = levels('weight', values.weight);
  const bust = product(levels('cup', values.bust), levels('firmness', SUPPORT)).filter(
    ([name]) => name !== '-averagecup-averagefirmness',
  );
  const local = [...figureShapes, ...faceShapes].flatMap(({ name, less, more, strength }) =>
    (values[name] < 0 ? less : more).flatMap((target) => only(target, strength * Math.abs(values[name]))),
  );
  return [
    ...product(only('macrodetails/'), ancestry, sex, age),
    ...product(only('macrodetails/universal-'), sex, age, muscle, only('-averageweight')),
    ...product(
      only('', Math.abs(2 * values.weight - 1)),
      weightBlend(shape, values.weight < 0.5 ? 'min' : 'max'),
    ),
    ...tapeBlend('increase', FEMALE_LIMBS, (1 - values.sex) * age[0][1]),
    ...AT_EASE,
    ...product(only('breast/female', 1 - values.sex), age, muscle, weight, bust),
    ...product(
      only('macrodetails/proportions/', DEFAULT_PROPORTIONS),
      sex,
      age,
      only('-averagemuscle-averageweight-idealproportions'),
    ),
    ...only(TALLER, DEFAULT_HEIGHT),
    ...local,
  ];
}

/** The change from this figure at average weight to the same figure at its lightest or heaviest. */
export function weightBlend(shape: TemplateRecipe['shape'], towards: 'min' | 'max'): Blend {
  const { sex, age, muscle } = factorsOf(shape);
  const change = (build: Blend): Blend =>
    product(only('macrodetails/universal-'), sex, age, build, [
      [`-${towards}weight`, 1],
      ['-averageweight', -1],
    ]);
  if (towards === 'min') return change(muscle);
  return [...change([...product(only('', 0.5), muscle), ...only('-minmuscle', 0.5)]), ...FAT];
}

/** The change from average to the largest cup; nothing for a man. */
export function cupBlend(shape: TemplateRecipe['shape'], amount: number): Blend {
  const { values, age } = factorsOf(shape);
  return product(
    only('breast/female', amount * (1 - values.sex)),
    age,
    only('-averagemuscle-averageweight-maxcup-averagefirmness'),
  );
}

export function addBlend(points: Float32Array, pack: ShapePack, blend: Blend, amount = 1): Float32Array {
  for (const [name, weight] of blend) {
    if (weight * amount === 0) continue;
    const { points: moved, offsets } = pack.targets[name];
    const scale = weight * amount * TARGET_UNIT;
    for (let i = 0; i < moved.length; i++) {
      const at = moved[i] * 3;
      points[at] += scale * offsets[i * 3];
      points[at + 1] += scale * offsets[i * 3 + 1];
      points[at + 2] += scale * offsets[i * 3 + 2];
    }
  }
  return points;
}
