import { z } from 'zod';
import { parameter, parameterSchema, type Parameter } from '../document/parameter';
import { colourSchema, floatsSchema, idSchema, vectorSchema } from '../document/schema';
import { isSound } from './database';

export const SEGMENTS = 16;
/** A stored guide: its polygon, what it was grown from and its spacing, then each segment's frame, rest and stiffening. */
export const GUIDE_SIZE = 3 + 9 * SEGMENTS;

export const overallParameters = [
  parameter('length', 'Length', 'fraction', [0.1, 1, 2.5], 'Of every hair’s own length.'),
  parameter('density', 'Density', 'fraction', [0.05, 1, 1.6], 'Of every polygon’s own density.'),
  parameter(
    'volume',
    'Volume',
    'length',
    [0, 0.008, 0.04],
    'How thickly the top layers lie on those beneath.',
  ),
] as const;

export const typeParameters = [
  parameter(
    'diameter',
    'Diameter, µm',
    'count',
    [40, 72, 140],
    'Of one hair. Stiffness goes with its square.',
  ),
  parameter(
    'ellipticity',
    'Ellipticity',
    'number',
    [1, 1.41, 2],
    'The section’s long axis over its short one.',
  ),
  parameter('curlRadius', 'Curl radius', 'length', [0, 0, 0.025], 'Of the helix that a lock winds in.'),
  parameter(
    'curlPitch',
    'Curl pitch',
    'length',
    [0.006, 0.06, 0.25],
    'From one turn of that helix to the next.',
  ),
  parameter('stiffness', 'Stiffness', 'fraction', [0.25, 1, 4], 'Of mean hair’s moduli.'),
  parameter('friction', 'Friction', 'number', [0.05, 0.3, 1], 'Against skin, cloth and a brush.'),
] as const;

export const materialParameters = [
  parameter('melanin', 'Melanin', 'fraction', [0, 0.6, 1], 'From white through blond and brown to black.'),
  parameter('redness', 'Redness', 'fraction', [0, 0.3, 1], 'The share of the melanin that is red.'),
  parameter(
    'fading',
    'Lighter tips',
    'fraction',
    [0, 0.15, 1],
    'The share of the melanin that is gone at the tips.',
  ),
  parameter('grey', 'Grey', 'fraction', [0, 0, 1], 'The share of hairs that have no melanin.'),
  parameter('roughness', 'Roughness', 'fraction', [0.15, 0.32, 0.7], 'How broad the highlights are.'),
] as const;

export function shapeOf<Name extends string>(
  parameters: readonly (Parameter & { name: Name })[],
): Record<Name, z.ZodNumber> {
  return Object.fromEntries(parameters.map((each) => [each.name, parameterSchema(each)])) as Record<
    Name,
    z.ZodNumber
  >;
}

export function defaultsOf<Name extends string>(
  parameters: readonly (Parameter & { name: Name })[],
): Record<Name, number> {
  return Object.fromEntries(parameters.map((each) => [each.name, each.default])) as Record<Name, number>;
}

export const MOST_CURVE_POINTS = 32;
/** Curves, or materials, in one style. */
export const MOST_ENTRIES = 64;

const curveSchema = z.object({
  name: z.string(),
  /** In metres from the root, which is left out: along the orientation, along the normal, and sideways. */
  points: z
    .array(vectorSchema.refine((point) => Math.hypot(...point) < 3, 'it is too far from the root'))
    .min(1)
    .max(MOST_CURVE_POINTS),
});

export const materialSchema = z.object({
  name: z.string(),
  ...shapeOf(materialParameters),
  dye: colourSchema.optional(),
});

export const MOST_TIES = 31;

/** A band, or a clip round which the hair is wound. */
const tieSchema = z.object({
  /** In the head's radii from its centre. */
  position: vectorSchema.refine((point) => Math.hypot(...point) > 0.1, 'it is in the middle of the head'),
  wound: z.boolean().optional(),
});

/** All that makes a head of hair, for any head. */
const styleSchema = z.object({
  /** A record for each of the scalp's polygons. */
  database: floatsSchema.refine(
    isSound,
    'it does not hold a record for each polygon, with every field in its range',
  ),
  curves: z.array(curveSchema).min(1).max(MOST_ENTRIES),
  materials: z.array(materialSchema).min(1).max(MOST_ENTRIES),
  ...shapeOf(overallParameters),
  type: z.object(shapeOf(typeParameters)),
  ties: z.array(tieSchema).max(MOST_TIES),
  /** How the hair has been groomed and has fallen. A polygon without a guide here grows one from its record. */
  guides: floatsSchema
    .refine(({ length }) => length % GUIDE_SIZE === 0, 'it does not hold whole guides')
    .optional(),
});

export const groomSchema = styleSchema.extend({
  id: idSchema,
  name: z.string(),
  hidden: z.boolean().optional(),
  /** Earlier states that were kept. */
  versions: z
    .array(
      z.object({
        name: z.string(),
        style: styleSchema,
      }),
    )
    .optional(),
});

export type Style = z.infer<typeof styleSchema>;
export type Groom = z.infer<typeof groomSchema>;
export type HairCurve = z.infer<typeof curveSchema>;
export type HairMaterial = z.infer<typeof materialSchema>;
export type Tie = z.infer<typeof tieSchema>;
export type HairType = Style['type'];

export function styleOf({
  database,
  curves,
  materials,
  length,
  density,
  volume,
  type,
  ties,
  guides,
}: Style): Style {
  return { database, curves, materials, length, density, volume, type, ties, guides };
}

/** A record may name one that has since been removed. */
export const entryOf = <Entry>(library: Entry[], index: number): Entry => library[index] ?? library[0];
