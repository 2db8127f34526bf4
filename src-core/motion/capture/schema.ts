import { z } from 'zod';
import { floatsSchema, vectorSchema } from '../../document/schema';

const boneSchema = z.object({
  name: z.string(),
  /** It comes earlier in the list; -1 for a root. */
  parent: z.int().min(-1),
  /** From its parent, in the zero pose. */
  offset: vectorSchema,
  /** It has a position in each frame, which stands in for its offset. */
  slides: z.boolean().optional(),
  /** The far end of its parent, and no joint: BVH's End Site. */
  tip: z.boolean().optional(),
});
export type Bone = z.infer<typeof boneSchema>;

const capturedSchema = z
  .object({
    bones: z.array(boneSchema).min(1),
    frameTime: z.number().positive(),
    /** A quaternion against its parent for each bone, frame after frame. */
    rotations: floatsSchema,
    /** Likewise, for the bones that slide. */
    positions: floatsSchema,
  })
  .refine(({ bones }) => bones.every(({ parent }, bone) => parent < bone), 'a bone comes before its parent')
  .refine(({ bones, rotations, positions }) => {
    const frames = rotations.length / (4 * bones.length);
    const sliding = bones.filter(({ slides }) => slides).length;
    return Number.isInteger(frames) && frames > 0 && positions.length === 3 * frames * sliding;
  }, 'its frames do not match its bones');
/** A clip as its file had it: on its own skeleton, in its own unit and axes. */
export type Captured = z.infer<typeof capturedSchema>;

export const upAxes = ['y', 'z', 'x', '-y', '-z', '-x'] as const;
export type UpAxis = (typeof upAxes)[number];

/** From where the figure stands, from where it was recorded, or without travel. */
export const placements = ['figure', 'recorded', 'inPlace'] as const;

export const captureSchema = z
  .object({
    kind: z.literal('capture'),
    motion: capturedSchema,
    /** The bone that each humanoid joint follows. */
    mapping: z.record(z.string(), z.int().nonnegative()),
    up: z.enum(upAxes),
    /** How many frames at its start are no part of the motion, such as a T-pose. */
    skip: z.int().nonnegative(),
    placement: z.enum(placements),
    clearArms: z.boolean(),
    plantFeet: z.boolean(),
    balance: z.boolean(),
    /** The joints that it moves, if not all that are mapped. */
    only: z.array(z.string()).optional(),
  })
  .refine(
    ({ motion, mapping }) => Object.values(mapping).every((bone) => bone < motion.bones.length),
    'its mapping names a bone that it does not have',
  );
export type Capture = z.infer<typeof captureSchema>;
export type Mapping = Partial<Capture['mapping']>;
