import { newId } from '../../document/schema';
import { POLYGONS } from '../grid';
import { defaultsOf } from '../groom';
import { coverOf, materialLibrary, type Region } from '../styles';
import { stripParameters, type CardHair, type Strips } from './card-hair';

/** Starting points: each is only settings, and takes any area and colour. */
export const shortStyles = {
  Crop: { lengths: 'tapered', directions: 'crown' },
  'Buzz cut': { lengths: 'tapered', directions: 'crown', length: 0.01, lift: 0.9, bend: 0.2, clump: 0.1 },
  'Side parting': {
    lengths: 'tapered',
    directions: 'parted',
    length: 0.065,
    lift: 0.55,
    bend: 0.8,
    randomAngle: 0.06,
    clump: 0.25,
  },
  'Swept back': {
    lengths: 'tapered',
    directions: 'back',
    length: 0.08,
    lift: 0.5,
    bend: 0.85,
    randomAngle: 0.04,
    clump: 0.3,
  },
  Quiff: { lengths: 'quiff', directions: 'quiff', length: 0.055, randomAngle: 0.1 },
  Spiky: {
    lengths: 'tapered',
    directions: 'tousled',
    length: 0.038,
    lift: 0.85,
    bend: 0.2,
    randomAngle: 0.25,
    clump: 0.85,
  },
  Crest: { lengths: 'crest', directions: 'crest', length: 0.065, bend: 0.2, clump: 0.7 },
  Coils: {
    lengths: 'tapered',
    directions: 'crown',
    length: 0.026,
    lift: 1.1,
    randomAngle: 0.5,
    curl: 0.0018,
  },
} satisfies Record<string, Partial<Strips> & Pick<Strips, 'lengths' | 'directions'>>;

export type ShortStyleName = keyof typeof shortStyles;

export const stripsOf = (style: ShortStyleName): Strips => ({
  kind: 'strips',
  ...defaultsOf(stripParameters),
  ...shortStyles[style],
});

export const regionCover = (region: Region): Float32Array =>
  new Float32Array(POLYGONS).map((_, polygon) => coverOf(region, polygon));

export function createShortHair(style: ShortStyleName = 'Crop', cover = regionCover('scalp')): CardHair {
  const material = materialLibrary.find(({ name }) => name === 'Dark brown') ?? materialLibrary[0];
  return { id: newId('cards'), name: 'Short hair', cover, materials: [material], source: stripsOf(style) };
}
