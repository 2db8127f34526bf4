import { z } from 'zod';
import { bytesSchema } from '../document/schema';
import { between, distance, type Point } from './curve';

/** A picture under the page, to trace. */
export const underlaySchema = z.object({
  /** The PNG or JPEG file, as it was given. */
  image: bytesSchema,
  /** Of its middle, on the page. */
  position: z.tuple([z.number(), z.number()]),
  width: z.number().positive(),
  angle: z.number(),
  opacity: z.number().min(0).max(1),
});

export type Underlay = z.infer<typeof underlaySchema>;

/** Scales it about the first of two points on it, until they are their true length apart. */
export function calibrated(underlay: Underlay, from: Point, to: Point, length: number): Underlay {
  const factor = length / distance(from, to);
  return { ...underlay, position: between(from, underlay.position, factor), width: underlay.width * factor };
}
