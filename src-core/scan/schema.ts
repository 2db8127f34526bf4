import { z } from 'zod';
import { floatsSchema, indicesSchema, vectorSchema } from '../document/schema';
import type { TriangleMesh } from '../geometry/mesh';

const jointSchema = z.object({
  name: z.string().min(1),
  /** What its file called it. */
  label: z.string().optional(),
  parent: z.int().min(-1),
  /** In the pose that was scanned. */
  position: vectorSchema,
  /** How long a stretch of skin it bends, in metres. A file's own rig has none. */
  band: z.number().positive().optional(),
});

/** What makes a mesh move. Weights are of the recipe's own vertices. */
export const scanRigSchema = z.object({
  joints: z
    .array(jointSchema)
    .min(1)
    .refine(
      (joints) => joints.every(({ parent }, joint) => parent < joint && parent < 0 === (joint === 0)),
      'the root must come first, and each joint after its parent',
    ),
  /** The weights that came with the file, four for each vertex. They take the place of parts and bands. */
  own: z
    .object({
      skinJoints: z.custom<Uint16Array>((value) => value instanceof Uint16Array, 'expected 16-bit indices'),
      skinWeights: floatsSchema,
    })
    .optional(),
  /** By joint, what the brush has added to each vertex's weight. */
  painted: z.record(z.string(), floatsSchema).optional(),
  /** Metres in one of the file's units. */
  unit: z.number().positive(),
});

/** The whole of a scan that is too fine for cloth and motion, which work with a light copy. */
export const scanDetailSchema = z.object({
  positions: floatsSchema,
  triangles: indicesSchema,
  colours: floatsSchema.optional(),
  /** For each vertex, the triangle of the light copy that it moves with. */
  anchors: indicesSchema,
});

export type ScanJoint = z.infer<typeof jointSchema>;
export type ScanRig = z.infer<typeof scanRigSchema>;
export type ScanDetail = z.infer<typeof scanDetailSchema>;

export interface ScanMesh extends TriangleMesh {
  /** Linear RGB, three a vertex. */
  colours?: Float32Array;
}

/** A mesh recipe that has a rig. */
export interface ScanRecipe extends ScanMesh {
  kind: 'mesh';
  rig: ScanRig;
  detail?: ScanDetail;
}

const isColoured = ({ colours, positions }: ScanMesh): boolean =>
  !colours || colours.length === positions.length;

/** Whether a mesh recipe's colours, rig and detail are all of this mesh. */
export function partsAgree(recipe: ScanMesh & Partial<ScanRecipe>): boolean {
  const { rig, detail } = recipe;
  const count = recipe.positions.length / 3;
  const ownFits =
    !rig?.own ||
    (rig.own.skinJoints.length === 4 * count &&
      rig.own.skinWeights.length === 4 * count &&
      rig.own.skinJoints.every((joint) => joint < rig.joints.length));
  const detailFits =
    !detail ||
    (isColoured(detail) &&
      3 * detail.anchors.length === detail.positions.length &&
      detail.anchors.every((triangle) => 3 * triangle < recipe.triangles.length) &&
      detail.triangles.length % 3 === 0 &&
      detail.triangles.every((vertex) => vertex < detail.anchors.length));
  const paintFits = Object.values(rig?.painted ?? {}).every(({ length }) => length === count);
  return isColoured(recipe) && ownFits && detailFits && paintFits;
}
