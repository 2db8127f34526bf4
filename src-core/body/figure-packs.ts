import { mouldOf, shapeMetaballs } from '../metaballs/metaball-shape';
import { inheritLayer } from '../metaballs/skin/inherited-layers';
import { netLook, type NetLayout } from '../metaballs/skin/net-look';
import type { Platform } from '../platform';
import { recent } from '../recent';
import { shapingLayers } from '../sculpt/layers';
import type { FigureRecipe } from './recipe';
import { loadLookPack, type LookPack } from './template/look-pack';
import { loadShapePack, type ShapePack } from './template/pack';
import { shapeTemplate, type TemplateShape } from './template/template-body';

export async function shapeFigure(recipe: FigureRecipe, platform: Platform): Promise<TemplateShape> {
  const template = await loadShapePack(platform);
  if (recipe.kind === 'template') return shapeTemplate(template, recipe);
  const { layout } = mouldOf(template, recipe);
  const earlier = layout?.human ? shapingLayers(recipe.sculpt, template.skinVertices) : [];
  if (!earlier.length) return shapeMetaballs(template, recipe);
  const [plain, branched] = await Promise.all([lookOn(undefined, platform), lookOn(layout, platform)]);
  return shapeMetaballs(
    template,
    recipe,
    earlier.map((layer) => inheritLayer(layer, plain, branched, layout!)),
  );
}

export async function packOf({ own }: TemplateShape, platform: Platform): Promise<ShapePack> {
  return own?.pack ?? loadShapePack(platform);
}

const looks = recent<LookPack>(3);

async function lookOn(layout: NetLayout | undefined, platform: Platform): Promise<LookPack> {
  const template = await loadLookPack(platform);
  return layout ? looks(layout.key, () => netLook(template, layout)) : template;
}

export const lookOf = ({ own }: TemplateShape, platform: Platform): Promise<LookPack> =>
  lookOn(own?.layout, platform);

/** The template's two packs, or those that a metaball design has in their place. */
export function packsOf(shape: TemplateShape, platform: Platform): Promise<[ShapePack, LookPack]> {
  return Promise.all([packOf(shape, platform), lookOf(shape, platform)]);
}

/** For a recipe whose shape is not at hand. */
export async function lookFor(recipe: FigureRecipe, platform: Platform): Promise<LookPack> {
  if (recipe.kind === 'template') return loadLookPack(platform);
  return lookOn(mouldOf(await loadShapePack(platform), recipe).layout, platform);
}
