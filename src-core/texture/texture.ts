import { z } from 'zod';
import { bytesSchema } from '../document/schema';
import { byId, command, type Command } from '../document/command';
import { pagedSchema } from '../document/paged';

export const PAINT_SIZES = [512, 1024, 2048, 4096] as const;
export const USUAL_PAINT_SIZE = 2048;

const paintSchema = z
  .object({
    size: z.int().min(1).max(4096),
    /** Row by row from the top. Each is four bytes: sRGB red, green and blue, and then how much they cover. */
    texels: pagedSchema<Uint32Array>(Uint32Array),
  })
  .refine(
    ({ size, texels }) => texels.length === size * size,
    'the texels do not fill a square of that size',
  );

/** What lies on a surface's UVs: a picture from a file, and paint over it. Painting never changes the picture. */
export const textureSchema = z.object({
  image: z
    .object({
      name: z.string(),
      /** The PNG or JPEG file, as it was given. */
      bytes: bytesSchema,
    })
    .optional(),
  paint: paintSchema.optional(),
});

export type SurfaceTexture = z.infer<typeof textureSchema>;
export type Paint = z.infer<typeof paintSchema>;

/** Sets parts of a character's or a free mesh's texture. One that has no part left goes. */
export function changeTexture(label: string, id: string, parts: SurfaceTexture): Command {
  return command(label, ({ characters, meshes }) => {
    const owner = byId<{ id: string; texture?: SurfaceTexture }>([...characters, ...meshes], id);
    const { image, paint } = { ...owner.texture, ...parts };
    if (image || paint) owner.texture = { ...(image && { image }), ...(paint && { paint }) };
    else delete owner.texture;
  });
}
