import { z } from 'zod';

export const interpolations = ['smooth', 'linear', 'step'] as const;

const keySchema = z.object({
  time: z.number().nonnegative(),
  value: z.number(),
  /** From this key to the next; smooth if absent. */
  interpolation: z.enum(interpolations).optional(),
  /** Per second. Without one, the curve takes the slope that never overshoots. */
  slope: z.number().optional(),
});
export type Key = z.infer<typeof keySchema>;

/** One of a joint's three clinical angles, or with the joint `rootShift` one coordinate of the root's move. */
const curveSchema = z.object({
  joint: z.string(),
  axis: z.int().min(0).max(2),
  keys: z
    .array(keySchema)
    .min(1)
    .refine(
      (keys) => keys.every(({ time }, index) => !index || time > keys[index - 1].time),
      'its times must rise',
    ),
});
export type Curve = z.infer<typeof curveSchema>;

export const keysSchema = z.object({ kind: z.literal('keys'), curves: z.array(curveSchema) });
export type Keys = z.infer<typeof keysSchema>;
