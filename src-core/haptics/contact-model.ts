import { z } from 'zod';

/** Small enough to send 60 times a second and to search 1,000 times. */
export const MOST_TRIANGLES = 1024;

const coordinate = z.number().min(-1e6).max(1e6);
export const pointSchema = z.tuple([coordinate, coordinate, coordinate]);

const patch = {
  /** Three corners each, in the scene's frame: nine numbers a triangle. */
  corners: z.custom<Float32Array>(
    (value) =>
      value instanceof Float32Array &&
      value.length % 9 === 0 &&
      value.length <= 9 * MOST_TRIANGLES &&
      value.every(Number.isFinite),
    `expected the finite corners of at most ${MOST_TRIANGLES} triangles`,
  ),
  /** Every triangle that reaches into this ball is there, so the proxy may move freely within it. */
  centre: pointSchema,
  radius: z.number().nonnegative(),
  /** N/m in the scene. The thread lowers it to what the device can hold. */
  stiffness: z.number().positive(),
  friction: z.number().min(0).max(2),
};

/** The little that the 1 kHz thread needs to know of a simulation near the stylus. */
export const contactModelSchema = z.discriminatedUnion('kind', [
  /** A solid's outside. A stylus that finds itself within passes out freely. */
  z.object({ kind: z.literal('surface'), ...patch }),
  /** Felt from both sides, softly, since its simulation makes it give way. */
  z.object({ kind: z.literal('cloth'), ...patch }),
]);

export type ContactModel = z.infer<typeof contactModelSchema>;
export type Patch = Pick<ContactModel, 'corners' | 'centre' | 'radius'>;

/** Each publishes one model, at its own rate. */
export const sourceNames = ['solids', 'cloth'] as const;
export type SourceName = (typeof sourceNames)[number];
