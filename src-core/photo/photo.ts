import { z } from 'zod';
import { bytesSchema } from '../document/schema';
import { parameterSchema, type Parameter } from '../document/parameter';
import { LANDMARK_COUNT } from './landmarks';

const share = { quantity: 'fraction', minimum: 0, maximum: 1, default: 1, group: 'Photo' } as const;

export const photoParameters = [
  {
    ...share,
    name: 'shape',
    label: 'Likeness',
    help: 'How much of the head’s shape is taken from the photo.',
  },
  { ...share, name: 'colour', label: 'Colour', help: 'How strongly the photo shows on the skin.' },
] as const satisfies Parameter[];

/** A portrait and what is marked on it. The head's shape and the face's colour are worked out from these. */
export const photoSchema = z.object({
  name: z.string(),
  /** A square PNG file: the face, upright and cut out of the file that was given. */
  picture: bytesSchema,
  landmarks: z.custom<Float32Array>(
    (value) =>
      value instanceof Float32Array && value.length === 3 * LANDMARK_COUNT && value.every(Number.isFinite),
    `expected three finite 32-bit floats for each of ${LANDMARK_COUNT} landmarks`,
  ),
  shape: parameterSchema(photoParameters[0]),
  colour: parameterSchema(photoParameters[1]),
});

export type Photo = z.infer<typeof photoSchema>;

/** Equal for photos that give the same head, and empty for none. */
export const photoShapeKey = (photo: Photo | undefined): string =>
  photo?.shape ? `${photo.shape} ${photo.landmarks.join()}` : '';

/** Whether the photo's brows show enough to take the place of the figure's own. */
export const hasOwnBrows = (photo: Photo | undefined): boolean => (photo?.colour ?? 0) >= 0.5;
