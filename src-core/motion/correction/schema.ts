import { z } from 'zod';
import { parameterSchema, type Parameter } from '../../document/parameter';
import { vectorSchema } from '../../document/schema';

// prettier-ignore
export const correctionParameters = {
  seconds: { name: 'seconds', label: 'Lasts', quantity: 'time', minimum: 0, maximum: 600, default: 1, help: 'How long the constraint holds.' },
  ease: { name: 'ease', label: 'Ease', quantity: 'time', minimum: 0.1, maximum: 3, default: 0.5, help: 'How long the motion takes to bend to it beforehand, and to return afterwards.' },
} as const satisfies Record<string, Parameter>;

/** A joint is kept at a point, or on one side of a plane through it. Left and ahead are the scene's: +X and +Z. */
export const constraints = ['at', 'above', 'below', 'leftOf', 'rightOf', 'aheadOf', 'behind'] as const;

export const correctionSchema = z.object({
  kind: z.literal('correction'),
  joint: z.string(),
  constraint: z.enum(constraints),
  position: vectorSchema,
  seconds: parameterSchema(correctionParameters.seconds),
  ease: parameterSchema(correctionParameters.ease),
  /** Whether the trunk and the legs may help a limb. The feet keep to their steps either way. */
  wholeBody: z.boolean(),
});
export type Correction = z.infer<typeof correctionSchema>;
