import type { TapeName } from '../../body/body';
import { tapeLabels } from '../../body/tapes';

export type Field = TapeName | 'name' | 'sex' | 'age' | 'mass' | 'unit';
export type Vocabulary = Partial<Record<Field, string[]>>;

/** Of several names for one field, the earlier is the better, and the first is the one that is written. */
export const SEAMLY: Vocabulary = {
  stature: ['height'],
  chest: ['bust_circ'],
  underbust: ['lowbust_circ'],
  waist: ['waist_circ', 'waist_natural_circ'],
  hip: ['hip_circ'],
  crotchHeight: ['leg_crotch_to_floor'],
  shoulderWidth: ['shoulder_tip_to_shoulder_tip_b'],
  armLength: ['arm_shoulder_tip_to_wrist', 'arm_shoulder_tip_to_wrist_bent'],
  upperArm: ['arm_upper_circ'],
  forearm: ['arm_lower_circ'],
  wrist: ['arm_wrist_circ'],
  neck: ['neck_circ'],
  midNeck: ['neck_mid_circ'],
  thigh: ['leg_thigh_upper_circ'],
  knee: ['leg_knee_circ'],
  calf: ['leg_calf_circ'],
  ankle: ['leg_ankle_high_circ'],
  head: ['head_circ'],
  napeHeight: ['height_neck_back'],
  waistHeight: ['height_waist_side'],
  kneeHeight: ['height_knee'],
  backLength: ['neck_back_to_waist_b'],
  crotchLength: ['crotch_length'],
  shoulderLength: ['shoulder_length'],
  bustSpan: ['bustpoint_to_bustpoint'],
  handLength: ['hand_length'],
  footLength: ['foot_length'],
};

export const GARMENT_CODE: Vocabulary = {
  stature: ['height'],
  chest: ['bust'],
  underbust: ['underbust'],
  waist: ['waist'],
  hip: ['hips'],
  wrist: ['wrist'],
  thigh: ['leg_circ'],
  shoulderWidth: ['shoulder_w'],
  backLength: ['waist_line'],
  armLength: ['arm_length'],
  bustSpan: ['bust_points'],
};

/** Only the columns that were taken as our tapes are. The survey's waist is at the navel. */
export const ANSUR: Vocabulary = {
  name: ['subjectid'],
  sex: ['Gender'],
  age: ['Age'],
  mass: ['weightkg'],
  stature: ['stature'],
  crotchHeight: ['crotchheight'],
  chest: ['chestcircumference'],
  navelWaist: ['waistcircumference'],
  hip: ['buttockcircumference'],
  head: ['headcircumference'],
  midNeck: ['neckcircumference'],
  neck: ['neckcircumferencebase'],
  thigh: ['thighcircumference'],
  calf: ['calfcircumference'],
  ankle: ['anklecircumference'],
  wrist: ['wristcircumference'],
  armLength: ['sleeveoutseam'],
  handLength: ['handlength'],
  footLength: ['footlength'],
};

/** What people write, in English and a few other languages. A tape's own label and key come before these. */
const EVERYDAY: Partial<Record<Field, string>> = {
  name: 'name, full name, client, customer, person, model, id, subject, subject id, size, nom, nombre',
  sex: 'sex, gender, geschlecht, sexe, sexo',
  age: 'age, alter, edad',
  mass: 'weight, body weight, mass, body mass, gewicht, poids, peso',
  unit: 'unit, units, einheit',
  stature:
    'height, body height, total height, standing height, körpergröße, körperhöhe, größe, hauteur, estatura, altura',
  chest:
    'bust, full bust, chest bust, bust chest, bust or chest, chest or bust, brustumfang, oberweite, brust, poitrine, pecho, busto',
  underbust: 'low bust, under chest, unterbrustumfang',
  waist: 'natural waist, taillenumfang, taille, cintura',
  navelWaist: 'waist navel, navel, waist omphalion, belly, abdomen, bauchumfang',
  hip: 'seat, hips, full hip, low hip, buttock, buttocks, hüftumfang, hüfte, hanches, bassin, cadera',
  crotchHeight:
    'inseam, inside leg, inside leg height, inside leg length, inseam length, inner leg, schritthöhe, innenbeinlänge, entrejambe, entrepierna',
  shoulderWidth:
    'shoulders, shoulder to shoulder, back shoulder width, across shoulder, shoulder breadth, schulterbreite',
  armLength: 'shoulder to wrist, outer arm length, arm, armlänge',
  upperArm: 'biceps, bicep, oberarmumfang',
  midNeck: 'collar, halsumfang, cou, cuello',
  neck: 'base of neck',
  thigh: 'upper leg, upper thigh, oberschenkelumfang, cuisse, muslo',
  wrist: 'handgelenkumfang, poignet',
  calf: 'wadenumfang, mollet',
  ankle: 'minimum leg',
  head: 'kopfumfang, tête',
  napeHeight: 'back neck height, cervicale height, cervical height',
  backLength: 'nape to waist, back waist length, back neck point to waist, rückenlänge',
  crotchLength: 'total crotch length, cross seam, total rise',
  bustSpan: 'bust point width, apex to apex',
  footLength: 'foot, fußlänge',
};

/** The same for all spellings of a name: no case, accents, spaces or words for going round. */
function plain(name: string): string {
  const letters = name
    .normalize('NFD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^a-z0-9]/g, '');
  return letters.replace(/^tour(de|du)|circumference|girth|circ$|(?<=.)(measurement|size)$/g, '');
}

export interface Recognised {
  field: Field;
  /** Lower for the better name. */
  rank: number;
}

export function recogniser(vocabulary: Vocabulary): (name: string) => Recognised | undefined {
  const known = Object.entries(vocabulary).flatMap(([field, names]) =>
    names.map((name, rank) => [name.toLowerCase(), { field, rank }]),
  );
  const fields = new Map(known as [string, Recognised][]);
  return (name) => fields.get(name.trim().toLowerCase());
}

const everyday = new Map<string, Recognised>();
const spellings = [
  ...Object.entries(tapeLabels),
  ...Object.keys(tapeLabels).map((name) => [name, name]),
  ...Object.entries(EVERYDAY).flatMap(([field, names]) => names.split(', ').map((name) => [field, name])),
  ...[SEAMLY, GARMENT_CODE].flatMap((vocabulary) =>
    Object.entries(vocabulary).map(([field, [name]]) => [field, name]),
  ),
];
spellings.forEach(
  ([field, name], rank) =>
    everyday.has(plain(name)) || everyday.set(plain(name), { field: field as Field, rank }),
);

/** In everyday use, "neck" is the middle of it, whatever our key of that name means. */
export const recogniseEveryday = (name: string): Recognised | undefined => everyday.get(plain(name));
