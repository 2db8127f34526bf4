import type { Parameter } from '../document/parameter';

/** A slider that blends in sculpted targets: those in `less` below 0, those in `more` above. */
export interface LocalShape extends Parameter {
  less: string[];
  more: string[];
  /** The targets' weight at either end of the slider. */
  strength: number;
}

function fraction(name: string, label: string, initial: number, group: string, help: string): Parameter {
  return { name, label, quantity: 'fraction', minimum: 0, maximum: 1, default: initial, group, help };
}

/** In `stems`, `*` stands for both sides, and `[a|b]` for the endings that lessen and increase. */
function local(group: string, name: string, label: string, ...stems: string[]): LocalShape {
  const sided = stems.flatMap((stem) =>
    stem.includes('*') ? [stem.replace('*', 'l'), stem.replace('*', 'r')] : [stem],
  );
  const ending = /\[(.*)\|(.*)\]/;
  return {
    name,
    label,
    quantity: 'number',
    minimum: -1,
    maximum: 1,
    default: 0,
    strength: 1,
    group,
    help: `${label}: less below 0, more above.`,
    less: sided.map((stem) => stem.replace(ending, '$1')),
    more: sided.map((stem) => stem.replace(ending, '$2')),
  };
}

const ANCESTRY_HELP = 'A share of the blend; the three are scaled to sum to one.';

export const buildParameters: readonly Parameter[] = [
  { ...fraction('sex', 'Sex', 0, 'Build', 'From female to male.'), ends: ['Female', 'Male'] },
  {
    name: 'age',
    label: 'Age',
    quantity: 'years',
    minimum: 25,
    maximum: 90,
    default: 25,
    group: 'Build',
    help: 'Adults only.',
  },
  fraction('weight', 'Weight', 0.5, 'Build', 'From lean to heavy.'),
  fraction('muscle', 'Muscle', 0.5, 'Build', 'From soft to athletic.'),
  fraction('bust', 'Bust', 0.5, 'Build', 'Cup size; it fades out towards a male figure.'),
  fraction('african', 'African', 1 / 3, 'Ancestry', ANCESTRY_HELP),
  fraction('asian', 'Asian', 1 / 3, 'Ancestry', ANCESTRY_HELP),
  fraction('european', 'European', 1 / 3, 'Ancestry', ANCESTRY_HELP),
];

export const figureShapes: readonly LocalShape[] = [
  local('Figure', 'shoulders', 'Shoulders', 'measure/measure-shoulder-[decrease|increase]'),
  local('Figure', 'taper', 'V shape', 'torso/torso-vshape-[less|more]'),
  local('Figure', 'belly', 'Belly', 'stomach/stomach-pregnant-[decr|incr]'),
  local('Figure', 'seat', 'Seat', 'buttocks/buttocks-volume-[decr|incr]'),
  { ...local('Figure', 'thighs', 'Thighs', 'measure/measure-thighcirc-[decrease|increase]'), strength: 0.5 },
  {
    ...local('Figure', 'upperArms', 'Upper arms', 'measure/measure-upperarm-[decrease|increase]'),
    strength: 0.5,
  },
  local(
    'Figure',
    'legLength',
    'Leg length',
    'measure/measure-upperlegheight-[decrease|increase]',
    'measure/measure-lowerlegheight-[decrease|increase]',
  ),
  local(
    'Figure',
    'armReach',
    'Arm length',
    'measure/measure-upperarmlenght-[decrease|increase]',
    'measure/measure-lowerarmlenght-[decrease|increase]',
  ),
  local('Figure', 'neckLength', 'Neck length', 'measure/measure-neckheight-[decrease|increase]'),
  {
    ...local('Figure', 'neckGirth', 'Neck girth', 'measure/measure-neckcirc-[decrease|increase]'),
    strength: 0.5,
  },
];

export const faceShapes: readonly LocalShape[] = [
  local('Head', 'faceShape', 'Oval to square', 'head/head-[oval|square]'),
  local('Head', 'faceFullness', 'Fullness', 'head/head-[skinny|fat]'),
  local('Head', 'headWidth', 'Head width', 'head/head-scale-horiz-[less|more]'),
  local('Head', 'forehead', 'Forehead', 'forehead/forehead-scale-vert-[less|more]'),
  local('Head', 'cheekbones', 'Cheekbones', 'cheek/*-cheek-bones-[in|out]'),
  local('Head', 'jawWidth', 'Jaw width', 'chin/chin-bones-[in|out]'),
  local('Head', 'chinWidth', 'Chin width', 'chin/chin-width-[min|max]'),
  local('Head', 'chinDepth', 'Chin depth', 'chin/chin-prominent-[less|more]'),
  local('Head', 'earSize', 'Ear size', 'ears/*-ear-size-[small|big]'),
  local('Eyes', 'eyeSize', 'Eye size', 'eyes/*-eye-size-[small|big]'),
  local('Eyes', 'eyeOpening', 'Eye opening', 'eyes/*-eye-height2-[min|max]'),
  local('Eyes', 'eyeSpacing', 'Eye spacing', 'eyes/*-eye-move-[in|out]'),
  local('Eyes', 'eyeTilt', 'Eye tilt', 'eyes/*-eye-corner1-[down|up]'),
  local('Eyes', 'browHeight', 'Brow height', 'eyebrows/eyebrows-trans-vert-[less|more]'),
  local('Nose', 'noseWidth', 'Nose width', 'nose/nose-scale-horiz-[decr|incr]'),
  local('Nose', 'noseLength', 'Nose length', 'nose/nose-scale-vert-[decr|incr]'),
  local('Nose', 'noseBridge', 'Nose bridge', 'nose/nose-curve-[concave|convex]'),
  local('Nose', 'noseTip', 'Nose tip', 'nose/nose-point-[down|up]'),
  local('Mouth', 'mouthWidth', 'Mouth width', 'mouth/mouth-scale-horiz-[decr|incr]'),
  local('Mouth', 'mouthCorners', 'Mouth corners', 'mouth/mouth-angles-[down|up]'),
  local(
    'Mouth',
    'lips',
    'Lip fullness',
    'mouth/mouth-upperlip-volume-[deflate|inflate]',
    'mouth/mouth-lowerlip-volume-[deflate|inflate]',
  ),
];

export const shapeParameters: readonly Parameter[] = [...buildParameters, ...figureShapes, ...faceShapes];

export const appearanceParameters: readonly Parameter[] = [
  fraction('skinTone', 'Skin tone', 0.35, 'Skin', 'From the lightest to the deepest.'),
  { ...fraction('undertone', 'Undertone', 0.5, 'Skin', 'From rosy to golden.'), ends: ['Rosy', 'Golden'] },
  fraction('skinShine', 'Shine', 0.4, 'Skin', 'From matte to oily.'),
  fraction('freckles', 'Freckles', 0.1, 'Skin', 'How strongly freckles show.'),
  fraction('scalpHair', 'Cropped hair', 1, 'Hair', 'From shaved to a dense close crop.'),
  fraction('stubble', 'Stubble', 0, 'Hair', 'Beard shadow on the jaw and upper lip.'),
];

export const colourParts = [
  { name: 'eyeColour', label: 'Eyes', default: '#6b4a2b' },
  { name: 'hairColour', label: 'Hair and brows', default: '#3d2f27' },
  { name: 'baseLayerColour', label: 'Base layer', default: '#55575d' },
] as const;

export const BROW_STYLES = 12;
