import { encode } from 'fast-png';
import { loadLookPack } from '../body/template/look-pack';
import { bakeSkin } from '../body/template/skin-bake';
import type { TemplateRecipe } from '../body/recipe';
import type { Platform } from '../platform';
import { flatten } from './flatten';
import type { SurfaceTexture } from './texture';

/** A PNG file of a free mesh's texture or, with its recipe, of a figure's whole skin. */
export async function exportTexture(
  texture: SurfaceTexture,
  recipe: TemplateRecipe | undefined,
  platform: Platform,
): Promise<Uint8Array> {
  const data = recipe ? bakeSkin(await loadLookPack(platform), recipe, texture) : flatten(texture);
  const size = Math.sqrt(data.length / 4);
  return encode({ data, width: size, height: size });
}
