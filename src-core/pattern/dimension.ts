import { z } from 'zod';

export const id = z.string().min(1);

/** Metres or radians, or a formula that gives them, such as `chest / 4 + 2cm`. */
export const dimension = z.union([z.number(), z.string().min(1)]);
export const point = z.tuple([dimension, dimension]);
export const vector = z.tuple([dimension, dimension, dimension]);
export const fraction = z.number().min(0).max(1);
