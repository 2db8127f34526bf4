import { z } from 'zod';
import { bytesSchema, idSchema, vectorSchema } from './schema';

export const referenceSchema = z.object({
  id: idSchema,
  name: z.string(),
  hidden: z.boolean().optional(),
  /** The PNG or JPEG file, as it was given. */
  image: bytesSchema,
  /** Of its middle. */
  position: vectorSchema,
  /** XYZ Euler angles. Without any, it faces +Z. */
  rotation: vectorSchema,
  /** Its width follows from the picture's shape. */
  height: z.number().positive(),
  opacity: z.number().min(0).max(1),
  /** Whether it is drawn over what stands before it. */
  inFront: z.boolean().optional(),
});

/** A picture in the scene to model after. It is neither exported nor rendered. */
export type Reference = z.infer<typeof referenceSchema>;
