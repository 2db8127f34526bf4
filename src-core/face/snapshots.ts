import expressions from '../../assets/face/expressions.json';
import phones from '../../assets/face/phones.json';
import visemes from '../../assets/face/visemes.json';
import { bareName, templateActionNames, type Intensities } from './actions';
import { overlaid, type Face, type Snapshot } from './face';

export type VisemeName = keyof typeof visemes;
export const visemeNames = Object.keys(visemes) as VisemeName[];

/** By lower-case ARPAbet phone. A glide has two visemes, and `hh`, which takes the next vowel's shape, none. */
export const visemesOfPhone = phones as Record<string, VisemeName[] | undefined>;

const builtIn: Record<Snapshot['kind'], Record<string, Intensities>> = {
  expression: expressions,
  phoneme: visemes,
};

/** The built-in ones and a face's own. The phonemes that are built in are the visemes. */
export function snapshotsOf(kind: Snapshot['kind'], face?: Face): Snapshot[] {
  return overlaid(
    Object.entries(builtIn[kind]).map(([name, intensities]) => ({ kind, name, intensities })),
    face?.snapshots?.filter((snapshot) => snapshot.kind === kind),
  );
}

/** The names that a face's snapshots may use. */
export function actionNamesOf(face?: Face): string[] {
  const own = (face?.actions ?? []).flatMap(({ name }) => [bareName(name), name]);
  return [...new Set([...templateActionNames, ...own])];
}
