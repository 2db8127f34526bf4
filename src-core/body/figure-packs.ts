import { recent } from '../recent';
import { shapeMetaballs } from '../metaballs/metaball-shape';
import { netLook } from '../metaballs/skin/net-look';
import type { Platform } from '../platform';
import type { FigureRecipe } from './recipe';
import { loadLookPack, type LookPack } from './template/look-pack';
import { loadShapePack, type ShapePack } from './template/pack';
import { shapeTemplate, type TemplateShape } from './template/template-body';

export async function shapeFigure(recipe: FigureRecipe, platform: Platform): Promise<TemplateShape> {
  const template = await loadShapePack(platform);
  return recipe.kind === 'template' ? shapeTemplate(template, recipe) : shapeMetaballs(template, recipe);
}

export async function packOf({ own }: TemplateShape, platform: Platform): Promise<ShapePack> {
  return own?.pack ?? loadShapePack(platform);
}

const looks = recent<LookPack>(3);

export async function lookOf({ own }: TemplateShape, platform: Platform): Promise<LookPack> {
  const [template, layout] = [await loadLookPack(platform), own?.layout];
  return layout ? looks(layout.key, () => netLook(template, layout)) : template;
}

/** The template's two packs, or those that a metaball design has in their place. */
export function packsOf(shape: TemplateShape, platform: Platform): Promise<[ShapePack, LookPack]> {
  return Promise.all([packOf(shape, platform), lookOf(shape, platform)]);
}

/** For a recipe whose shape is not at hand. */
export async function lookFor(recipe: FigureRecipe, platform: Platform): Promise<LookPack> {
  if (recipe.kind === 'template') return loadLookPack(platform);
  return lookOf(await shapeFigure({ ...recipe, sculpt: undefined }, platform), platform);
}
