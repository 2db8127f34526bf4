import { encode } from 'fast-png';
import { lookFor } from '../body/figure-packs';
import { bakeSkin } from '../body/template/skin-bake';
import type { FigureRecipe } from '../body/recipe';
import { facePictureOf } from '../photo/face-picture';
import type { Platform } from '../platform';
import { flatten } from './flatten';
import type { SurfaceTexture } from './texture';

/** A PNG file of a free mesh's texture or, with its recipe, of a figure's whole skin. */
export async function exportTexture(
  texture: SurfaceTexture,
  recipe: FigureRecipe | undefined,
  platform: Platform,
): Promise<Uint8Array> {
  const data = recipe
    ? bakeSkin(
        await lookFor(recipe, platform),
        recipe,
        texture,
        undefined,
        await facePictureOf(recipe, platform),
      )
    : flatten(texture);
  const size = Math.sqrt(data.length / 4);
  return encode({ data, width: size, height: size });
}
