import { z } from 'zod';
import { parameterSchema, type Parameter } from '../document/parameter';

export const tissues = ['bone', 'muscle', 'fat'] as const;
export type Tissue = (typeof tissues)[number];

/** How far a new metaball's field reaches: bone keeps its edges, and fat melts into its neighbours. */
export const usualReach: Record<Tissue, number> = { bone: 1.35, muscle: 1.5, fat: 1.75 };

/** Metres. No joint lies further from the origin, and no metaball further from its joint. */
export const FURTHEST = 20;
export const LARGEST_RADIUS = 5;
export const THINNEST_JOINT = 0.002;
export const MOST_JOINTS = 200;
export const MOST_METABALLS = 1000;

export const weightParameter: Parameter = {
  name: 'weight',
  label: 'Weight',
  quantity: 'number',
  minimum: -3,
  maximum: 3,
  default: 1,
  help: 'At 1 a lone metaball’s skin is its ellipsoid. Below 0 it carves.',
};

export const reachParameter: Parameter = {
  name: 'reach',
  label: 'Reach',
  quantity: 'fraction',
  minimum: 1.15,
  maximum: 2.5,
  default: usualReach.muscle,
  help: 'How far beyond the ellipsoid it blends with its neighbours.',
};

export const bulgeParameter: Parameter = {
  name: 'bulge',
  label: 'Bulge',
  quantity: 'fraction',
  minimum: -0.4,
  maximum: 0.6,
  default: 0.15,
  help: 'How much thicker it is when its joint is bent by 90°. It shortens as it thickens.',
};

const scaling = (name: string, label: string, minimum: number, maximum: number, help: string): Parameter => ({
  name,
  label,
  quantity: 'fraction',
  minimum,
  maximum,
  default: 1,
  help,
});

export const scalingNames = ['overall', 'depth', 'upperWidth', 'lowerWidth', 'legs'] as const;
export type ScalingName = (typeof scalingNames)[number];

export const scalingParameters: readonly Parameter[] = [
  scaling('overall', 'Overall', 0.5, 1.5, 'Everything, alike in all directions.'),
  scaling('depth', 'Depth', 0.6, 1.6, 'From front to back.'),
  scaling('upperWidth', 'Upper width', 0.6, 1.6, 'Chest, shoulders and arms.'),
  scaling('lowerWidth', 'Lower width', 0.6, 1.6, 'Hips and legs.'),
  scaling('legs', 'Legs to trunk', 0.8, 1.2, 'Longer legs and a shorter trunk, at the same height.'),
];

/** Ids that differ only in a leading `left` and `right` are each other's mirror images. */
const idSchema = z
  .string()
  .regex(/^[a-z][A-Za-z0-9]{0,99}$/, 'expected letters and digits, such as leftBiceps')
  .refine((id) => !(id in {}), 'this word is reserved');

const triple = (number: z.ZodNumber) => z.tuple([number, number, number]);
const placeSchema = triple(z.number().min(-FURTHEST).max(FURTHEST));
const rangeSchema = z.tuple([z.number().min(-Math.PI).max(0), z.number().min(0).max(Math.PI)]);

const jointSchema = z.object({
  /** What poses call it. The humanoid's joints have their VRM names. */
  id: idSchema,
  name: z.string(),
  /** An earlier joint. Only the first has none. */
  parent: idSchema.optional(),
  /** At rest, in the body's frame, before the scalings. */
  position: placeSchema,
  /** About how thick the limb is here: it sizes the opening from which a branch grows. */
  radius: z.number().min(THINNEST_JOINT).max(LARGEST_RADIUS),
  /** The blending group of the skin round it. */
  group: z.string().min(1),
  /** The least and the most that it turns from rest. */
  limits: z.object({ forward: rangeSchema, outward: rangeSchema, twist: rangeSchema }).optional(),
});

const metaballSchema = z.object({
  id: idSchema,
  name: z.string(),
  joint: idSchema,
  tissue: z.enum(tissues),
  /** It shapes the skin of these blending groups, and no other. */
  groups: z.array(z.string()),
  /** From its joint, whose axes at rest are the body's. */
  position: placeSchema,
  rotation: triple(z.number()),
  /** A muscle's fibres run along the second. */
  radii: triple(z.number().min(0).max(LARGEST_RADIUS)),
  weight: parameterSchema(weightParameter),
  reach: parameterSchema(reachParameter),
  bulge: z.object({ joint: idSchema, amount: parameterSchema(bulgeParameter) }).optional(),
});

export const designSchema = z
  .object({
    joints: z.array(jointSchema).min(1).max(MOST_JOINTS),
    metaballs: z.array(metaballSchema).max(MOST_METABALLS),
    /** One that is absent is 1. */
    scalings: z.strictObject(
      Object.fromEntries(scalingParameters.map((each) => [each.name, parameterSchema(each).optional()])),
    ) as unknown as z.ZodType<Partial<Record<ScalingName, number>>>,
  })
  .superRefine(({ joints, metaballs }, context) => {
    const fault = (message: string, ...path: (string | number)[]): void =>
      context.addIssue({ code: 'custom', message, path });
    const [jointIds, metaballIds] = [new Set<string>(), new Set<string>()];
    joints.forEach(({ id, parent }, index) => {
      if (jointIds.has(id)) fault('another joint has this id', 'joints', index, 'id');
      if (index ? !jointIds.has(parent ?? '') : parent !== undefined)
        fault(index ? 'expected an earlier joint' : 'the first joint has none', 'joints', index, 'parent');
      jointIds.add(id);
    });
    metaballs.forEach(({ id, joint, bulge }, index) => {
      if (metaballIds.has(id)) fault('another metaball has this id', 'metaballs', index, 'id');
      if (!jointIds.has(joint)) fault('there is no such joint', 'metaballs', index, 'joint');
      if (bulge && !jointIds.has(bulge.joint))
        fault('there is no such joint', 'metaballs', index, 'bulge', 'joint');
      metaballIds.add(id);
    });
  });

export type DesignJoint = z.infer<typeof jointSchema>;
export type Metaball = z.infer<typeof metaballSchema>;
/** A skeleton, and the bone, muscle and fat on it. */
export type Design = z.infer<typeof designSchema>;

/** An ellipsoid with a smaller radius than this has no field. */
const LEAST_RADIUS = 1e-4;

export const hasNoSize = ({ radii }: Metaball): boolean => Math.min(...radii) < LEAST_RADIUS;

export const groupsOf = ({ joints }: { joints: readonly DesignJoint[] }): string[] => [
  ...new Set(joints.map(({ group }) => group)),
];

const designKeys = new WeakMap<Design, string>();

/** Equal for designs that give the same skin, whatever their names and limits. */
export function designKey(design: Design): string {
  if (!designKeys.has(design)) {
    const { joints, metaballs, scalings } = design;
    const causes = [
      joints.map(({ id, parent, position, radius, group }) => [id, parent, position, radius, group]),
      metaballs.map(({ joint, tissue, groups, position, rotation, radii, weight, reach, bulge }) => [
        [joint, tissue, groups, position, rotation, radii],
        [weight, reach, bulge?.joint, bulge?.amount],
      ]),
      scalingNames.map((name) => scalings[name] ?? 1),
    ];
    designKeys.set(design, JSON.stringify(causes));
  }
  return designKeys.get(design)!;
}
