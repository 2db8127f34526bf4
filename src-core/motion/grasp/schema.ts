import { z } from 'zod';
import { parameterSchema, type Parameter } from '../../document/parameter';
import { idSchema, vectorSchema } from '../../document/schema';

export const graspNames = ['lateral', 'pinch', 'tripod', 'wrap', 'disk'] as const;
export type GraspName = (typeof graspNames)[number];

export const releaseTime: Parameter = {
  name: 'time',
  label: 'Set down at',
  quantity: 'time',
  minimum: 0,
  maximum: 3600,
  default: 0,
  help: 'When the hand starts to set it down, from the start of the strip. It is lifted first.',
};

export const graspSchema = z.object({
  kind: z.literal('grasp'),
  prop: idSchema,
  /** Without it, the easier hand, or both for a large thing. */
  hand: z.enum(['left', 'right', 'both']).optional(),
  /** Without it, the one that suits the prop's shape and size. */
  grasp: z.enum(graspNames).optional(),
  /** Without it, the prop stays in the hand. `place` is the point that it comes to stand on. */
  release: z.object({ time: parameterSchema(releaseTime), place: vectorSchema }).optional(),
});
export type Grasp = z.infer<typeof graspSchema>;
