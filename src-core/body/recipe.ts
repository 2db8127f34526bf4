import { z } from 'zod';
import { parameterSchema, type Parameter } from '../document/parameter';
import { colourSchema, floatsSchema, vectorSchema } from '../document/schema';
import type { TriangleMesh } from '../geometry/mesh';
import { designSchema } from '../metaballs/design';
import { isScanSkeleton } from '../scan/bones';
import { partsAgree, scanDetailSchema, scanRigSchema, type ScanRecipe } from '../scan/schema';
import {
  figureSculptSchema,
  FINEST_LEVEL,
  fitsSkin,
  templateSculptSchema,
  verticesAt,
} from '../sculpt/layers';
import { photoSchema, type Photo } from '../photo/photo';
import type { TapeName } from './body';
import { appearanceParameters, BROW_STYLES, colourParts, shapeParameters } from './parameters';
import { sizeParameters } from './tape-definitions';

function numbersSchema<Name extends string, Others = unknown>(
  parameters: readonly Parameter[],
  others: z.ZodRawShape = {},
): z.ZodType<Partial<Record<Name, number>> & Others> {
  const fields = parameters.map((parameter) => [parameter.name, parameterSchema(parameter).optional()]);
  return z.strictObject({ ...Object.fromEntries(fields), ...others }) as unknown as z.ZodType<
    Partial<Record<Name, number>> & Others
  >;
}

const templateRecipeSchema = z.object({
  kind: z.literal('template'),
  /** Values of `shapeParameters`; one that is absent has its default. */
  shape: numbersSchema<string>(shapeParameters),
  /**
   * Tapes that the figure is made to meet, in metres; one that is absent follows them and the sliders. With `byWeight`
   * it follows as it did in format versions 1 and 2, so that those figures keep their shape.
   */
  size: numbersSchema<TapeName, { byWeight?: true }>(sizeParameters, {
    byWeight: z.literal(true).optional(),
  }),
  /** Values of `appearanceParameters`. */
  appearance: numbersSchema<string>(appearanceParameters),
  colours: z.object({ eyeColour: colourSchema, hairColour: colourSchema, baseLayerColour: colourSchema }),
  browStyle: z.int().min(1).max(BROW_STYLES),
  /** Goes on after the shape and the size, and before the pose. */
  sculpt: templateSculptSchema.optional(),
  photo: photoSchema.optional(),
});

const { shape, size } = templateRecipeSchema.shape;

/** `shape` and `size` give the figure whose head, hands and feet a human design carries, and to which it is fitted. */
const metaballRecipeSchema = templateRecipeSchema.omit({ photo: true }).extend({
  kind: z.literal('metaballs'),
  design: designSchema,
  /** How often the patches are subdivided for drawing and export. */
  resolution: z.int().min(0).max(FINEST_LEVEL),
  /** Designs that are kept to morph to. */
  keyDesigns: z.array(z.object({ name: z.string(), design: designSchema, shape, size })).optional(),
  sculpt: figureSculptSchema.optional(),
});

const meshRecipeSchema = z
  .object({
    kind: z.literal('mesh'),
    positions: z.custom<Float32Array>((value) => value instanceof Float32Array, 'expected 32-bit floats'),
    triangles: z.custom<Uint32Array>((value) => value instanceof Uint32Array, 'expected 32-bit indices'),
    colours: floatsSchema.optional(),
    /** Makes it a scan, which moves. */
    rig: scanRigSchema.optional(),
    detail: scanDetailSchema.optional(),
  })
  .refine(
    ({ positions, triangles }) =>
      positions.length % 3 === 0 &&
      positions.every(Number.isFinite) &&
      triangles.length > 0 &&
      triangles.length % 3 === 0 &&
      triangles.every((vertex) => vertex < positions.length / 3),
    'the triangles must index finite vertices',
  )
  .refine(partsAgree, 'its colours, weights or detail are not of this mesh')
  .refine(({ rig }) => !rig || !!rig.own || isScanSkeleton(rig.joints), 'its rig lacks a joint or a band');

export const bodyRecipeSchema = z.discriminatedUnion('kind', [
  templateRecipeSchema,
  metaballRecipeSchema,
  meshRecipeSchema,
]);
export const poseSchema = z.record(z.string(), vectorSchema);

export type TemplateRecipe = z.infer<typeof templateRecipeSchema>;
export type MeshRecipe = z.infer<typeof meshRecipeSchema>;
export type MetaballRecipe = z.infer<typeof metaballRecipeSchema>;
/** A body with a skeleton, a skin to paint and sculpt layers. */
export type FigureRecipe = TemplateRecipe | MetaballRecipe;
export type BodyRecipe = FigureRecipe | MeshRecipe;

export const photoOf = (recipe: BodyRecipe | undefined): Photo | undefined =>
  recipe?.kind === 'template' ? recipe.photo : undefined;

export function defaultRecipe(sex: 'female' | 'male' = 'female'): TemplateRecipe {
  const [eyes, hair, baseLayer] = colourParts;
  return {
    kind: 'template',
    shape: { sex: sex === 'male' ? 1 : 0 },
    size: {},
    appearance: sex === 'male' ? { stubble: 0.35 } : {},
    colours: { eyeColour: eyes.default, hairColour: hair.default, baseLayerColour: baseLayer.default },
    browStyle: 1,
  };
}

/** The template figure that a metaball design stands for, with as much of its sculpt as was made on that skin. */
export function templateRecipeOf(recipe: FigureRecipe = defaultRecipe()): TemplateRecipe {
  const { shape, size, appearance, colours, browStyle, sculpt } = recipe;
  const layers = sculpt?.layers.filter((layer) => fitsSkin(layer, verticesAt(0))) ?? [];
  return {
    kind: 'template',
    shape,
    size,
    appearance,
    colours,
    browStyle,
    ...(layers.length && { sculpt: { layers } }),
  };
}

export function meshRecipe({ positions, triangles }: TriangleMesh): MeshRecipe {
  return { kind: 'mesh', positions, triangles };
}

export const isScan = (recipe: BodyRecipe): recipe is ScanRecipe => recipe.kind === 'mesh' && !!recipe.rig;

/** All but a plain mesh have. */
export const hasSkeleton = (recipe: BodyRecipe): boolean => recipe.kind !== 'mesh' || !!recipe.rig;

/** Every parameter's value: the given one, or else its default. */
export function withDefaults(
  parameters: readonly Parameter[],
  values: Partial<Record<string, number>>,
): Record<string, number> {
  return Object.fromEntries(parameters.map((each) => [each.name, values[each.name] ?? each.default]));
}
