import { z } from 'zod';
import { parameter } from '../../document/parameter';
import { floatsSchema, idSchema, indicesSchema } from '../../document/schema';
import { POLYGONS } from '../grid';
import { materialSchema, MOST_ENTRIES, shapeOf } from '../groom';

export const budgetParameter = parameter(
  'triangles',
  'Triangles',
  'count',
  [3500, 17_000, 80_000],
  'The most that the cards and the cap beneath them may have together.',
);

export const stripParameters = [
  parameter('length', 'Length', 'length', [0.003, 0.04, 0.12], 'Of the longest offset vectors.'),
  parameter('randomLength', 'Random length', 'fraction', [0, 0.3, 0.8], 'How much shorter a strip may be.'),
  parameter('lift', 'Lift', 'angle', [0.15, 0.6, Math.PI / 2], 'The angle at which hair leaves the scalp.'),
  parameter('bend', 'Bend', 'fraction', [0, 0.55, 1], 'How far the tips lie down again.'),
  parameter('randomAngle', 'Random angle', 'angle', [0, 0.15, 1], 'How far a strip strays from the pattern.'),
  parameter(
    'width',
    'Strip width',
    'length',
    [0.004, 0.011, 0.025],
    'Wider strips cover more, and show more.',
  ),
  parameter(
    'clump',
    'Clump',
    'fraction',
    [0, 0.4, 1],
    'How closely a strip’s hairs gather towards their tips.',
  ),
  parameter('curl', 'Curl', 'length', [0, 0, 0.004], 'The radius of the coils that are drawn on a strip.'),
  budgetParameter,
  parameter('seed', 'Seed', 'count', [0, 1, 999], 'Another seed gives other strips of the same kind.'),
] as const;

export const lengthPatterns = ['tapered', 'even', 'quiff', 'flat-top', 'crest'] as const;
export const directionPatterns = ['crown', 'forward', 'back', 'parted', 'quiff', 'crest', 'tousled'] as const;
export type LengthPattern = (typeof lengthPatterns)[number];
export type DirectionPattern = (typeof directionPatterns)[number];

const perPolygon = (width: number, least: number, most: number) =>
  floatsSchema.refine(
    (values) =>
      values.length === width * POLYGONS && values.every((value) => value >= least && value <= most),
    `it does not hold ${width * POLYGONS} numbers from ${least} to ${most}`,
  );

/** Short hair, as the causes from which its strips are derived. */
const stripsSchema = z.object({
  kind: z.literal('strips'),
  ...shapeOf(stripParameters),
  lengths: z.enum(lengthPatterns),
  directions: z.enum(directionPatterns),
  /** The height of the hair's outer shell over each polygon, or 0. It takes the place of the lengths. */
  shell: perPolygon(1, 0, 1).optional(),
});

/** What one picture in the atlas is of. */
const tileSchema = z.object({
  material: z.int().nonnegative(),
  width: z.number().min(1e-4).max(1),
  length: z.number().min(1e-4).max(10),
  /** How many times its hairs would cover it. */
  fullness: z.number().min(0).max(4),
  curlRadius: z.number().min(0).max(0.1),
  curlPitch: z.number().min(1e-3).max(1),
  ...(Object.fromEntries(
    ['ragged', 'clump', 'frizz', 'highlight'].map((name) => [name, z.number().min(0).max(1)]),
  ) as Record<'ragged' | 'clump' | 'frizz' | 'highlight', z.ZodNumber>),
});

export const MOST_TILES = 24;
/** A card: the direction of its root, and its tile. */
export const CARD_SIZE = 4;
/** A rung: its middle from the card's root, half of the way across, its normal, and its openness. */
export const RUNG_SIZE = 10;

/** The locks of a groom, as they lay when it was turned into cards. */
const locksSchema = z
  .object({
    kind: z.literal('locks'),
    /** Of the head that they were made on. */
    radii: z.tuple([z.number().positive(), z.number().positive(), z.number().positive()]),
    cards: floatsSchema,
    /** Each card's first rung, and then the number of rungs. */
    starts: indicesSchema,
    rungs: floatsSchema,
    tiles: z.array(tileSchema).min(1).max(MOST_TILES),
    /** For each polygon: the way that its hair leaves it, as far as it shows there, and its material. */
    roots: perPolygon(4, -1, 64),
  })
  .refine(
    ({ cards, starts, rungs, tiles }) =>
      cards.length === CARD_SIZE * (starts.length - 1) &&
      rungs.length === RUNG_SIZE * starts.at(-1)! &&
      starts.every((start, card) => (card ? start >= starts[card - 1] + 2 : !start)) &&
      cards.every((value, at) => at % CARD_SIZE < 3 || tiles[value]),
    'its cards, rungs and tiles do not agree',
  );

export const cardHairSchema = z.object({
  id: idSchema,
  name: z.string(),
  hidden: z.boolean().optional(),
  /** The share of each of the scalp's polygons that hair grows on. */
  cover: perPolygon(1, 0, 1),
  materials: z.array(materialSchema).min(1).max(MOST_ENTRIES),
  source: z.discriminatedUnion('kind', [stripsSchema, locksSchema]),
});

/** Hair as alpha-textured strips, for real-time use. */
export type CardHair = z.infer<typeof cardHairSchema>;
export type Strips = z.infer<typeof stripsSchema>;
export type Locks = z.infer<typeof locksSchema>;
export type Tile = z.infer<typeof tileSchema>;
