import { z } from 'zod';

export const bytesSchema = z.custom<Uint8Array>(
  (value) => value instanceof Uint8Array,
  'expected a buffer of bytes',
);
