import { z } from 'zod';
import { bodyRecipeSchema, poseSchema } from '../body/recipe';
import { DEFAULT_FABRIC } from '../cloth/fabrics';
import { parameter, parameterSchema } from '../document/parameter';
import {
  bytesSchema,
  colourSchema,
  floatsSchema,
  idSchema,
  indicesSchema,
  newId,
  vectorSchema,
} from '../document/schema';
import { fabricChoiceSchema, printSchema } from '../pattern/finishes';
import { patternSchema, type Pattern } from '../pattern/pattern';
import { underlaySchema } from '../pattern/underlay';

export const spacingParameter = parameter(
  'spacing',
  'Mesh spacing',
  'length',
  [0.008, 0.015, 0.025],
  'The length of a triangle’s side. Finer meshes show smaller folds and take longer.',
);

const numbersSchema = z.record(z.string(), z.number());

/** What decides the shape of the cut panels, given the pattern. */
const cutSchema = z.object({
  /** The design's sliders; one that is absent has its default. */
  values: numbersSchema,
  /** The measurements that it is drafted from. Where absent, it follows its wearer's. */
  size: numbersSchema.optional(),
  /** One of the sizes of the pattern's grading; its sample size if absent. */
  grade: z.string().optional(),
  spacing: parameterSchema(spacingParameter),
});

const drapeSchema = z
  .object({
    mesh: z.object({
      flat: floatsSchema,
      triangles: indicesSchema,
      stitches: indicesSchema,
      panelStarts: indicesSchema,
      rim: floatsSchema,
      segments: floatsSchema.optional(),
    }),
    positions: floatsSchema,
    /** A drape says what it was made from, so that it can be carried over once any of that has changed. */
    cut: cutSchema,
    /** The garment's own, in a file from before patterns could be edited. */
    pattern: patternSchema.optional(),
    wornOn: z.object({ body: bodyRecipeSchema, pose: poseSchema }),
    /** How it hung before the timeline moved it. Each jump of the playhead starts from this, so none can spoil it. */
    home: z.object({ positions: floatsSchema, pose: poseSchema }).optional(),
  })
  .refine(({ mesh, positions, home }) => {
    const count = positions.length / 3;
    const inRange = (vertex: number): boolean => vertex < count;
    return (
      (home?.positions ?? positions).length === count * 3 &&
      mesh.flat.length === count * 2 &&
      mesh.rim.length === count * 2 &&
      mesh.panelStarts.at(-1) === count &&
      mesh.triangles.length % 3 === 0 &&
      mesh.stitches.length % 2 === 0 &&
      mesh.triangles.every(inRange) &&
      mesh.stitches.every(inRange) &&
      (mesh.segments ?? []).every((value: number, index: number) => index % 4 < 2 || inRange(value))
    );
  }, 'the positions do not match the mesh');

/** The user's change to a panel's automatic place: a turn about its centre, then a shift. */
const moveSchema = z.object({
  shift: vectorSchema,
  quaternion: z.tuple([z.number(), z.number(), z.number(), z.number()]),
});

/** A garment on a character, or kept in a wardrobe. */
export const garmentSchema = cutSchema
  .extend({
    id: idSchema,
    name: z.string(),
    hidden: z.boolean().optional(),
    fabric: fabricChoiceSchema,
    colour: colourSchema,
    print: printSchema.optional(),
    /** The PNG or JPEG files that its prints name. */
    printPictures: z.record(idSchema, z.object({ name: z.string(), bytes: bytesSchema })).optional(),
    pattern: patternSchema,
    underlay: underlaySchema.optional(),
    /** By the id of the cut panel. */
    moves: z.record(z.string(), moveSchema),
    /** Its panels wait in their places, to be arranged. */
    unsewn: z.boolean().optional(),
    /** Sewn beside the character rather than around it. */
    inAir: z.boolean().optional(),
    /** Absent until the seams have closed. */
    drape: drapeSchema.optional(),
  })
  .transform(({ drape, ...garment }): typeof garment & { drape?: Drape } =>
    drape ? { ...garment, drape: { ...drape, pattern: drape.pattern ?? garment.pattern } } : garment,
  );

export type Garment = z.infer<typeof garmentSchema>;
export type Drape = z.infer<typeof drapeSchema> & { pattern: Pattern };
export type Cut = z.infer<typeof cutSchema>;
export type PanelMove = z.infer<typeof moveSchema>;

export function createGarment(pattern: Pattern, choices: Partial<Garment> = {}): Garment {
  return {
    id: newId('garment'),
    name: pattern.name,
    fabric: DEFAULT_FABRIC,
    colour: '#6f93b8',
    pattern,
    values: {},
    spacing: spacingParameter.default,
    moves: {},
    ...choices,
  };
}

/** Whether any of these garments lies on its wearer. */
export function isClothed({ garments }: { garments: Garment[] }): boolean {
  return garments.some(({ hidden, inAir }) => !hidden && !inAir);
}
