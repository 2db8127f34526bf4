import { z } from 'zod';

// The window's security policy forbids `new Function`, and zod's try at it takes a tenth of a second.
z.config({ jitless: true });

export const idSchema = z.string().min(1).max(200);
export const vectorSchema = z.tuple([z.number(), z.number(), z.number()]);
export const colourSchema = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #aa3355');

export const bytesSchema = z.custom<Uint8Array>(
  (value) => value instanceof Uint8Array,
  'expected a buffer of bytes',
);

export const floatsSchema = z
  .custom<Float32Array>((value) => value instanceof Float32Array, 'expected a buffer of floats')
  .refine((values) => values.every(Number.isFinite), 'holds a number that is not finite');

export const indicesSchema = z.custom<Uint32Array>(
  (value) => value instanceof Uint32Array,
  'expected a buffer of indices',
);

export const triangleMeshSchema = z
  .object({ positions: floatsSchema, triangles: indicesSchema })
  .refine(
    ({ positions, triangles }) =>
      positions.length % 3 === 0 &&
      triangles.length % 3 === 0 &&
      triangles.every((vertex) => vertex * 3 < positions.length),
    'a triangle names a vertex that the mesh does not have',
  );

/** A new stable id, such as `prop-5f0c2a9e41d7`. Make it before the command, so that the command is pure. */
export function newId(kind: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return `${kind}-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
