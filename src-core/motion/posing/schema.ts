import { z } from 'zod';
import { idSchema, vectorSchema } from '../../document/schema';

export const savedPoseSchema = z.object({
  id: idSchema,
  name: z.string(),
  /** Clinical angles by joint, so that it suits any figure. The root's are without its heading. */
  angles: z.record(z.string(), vectorSchema),
  /** The gap between the figure and the floor, in statures. */
  lift: z.number().optional(),
  /** It is of the right hand's fingers alone. */
  hand: z.boolean().optional(),
});
export type SavedPose = z.infer<typeof savedPoseSchema>;
