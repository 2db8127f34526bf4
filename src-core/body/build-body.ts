import type { Platform } from '../platform';
import type { Body } from './body';
import { meshBody } from './mesh-body';
import type { BodyRecipe } from './recipe';
import { loadShapePack } from './template/pack';
import { shapeTemplate, templateBody } from './template/template-body';

export async function buildBody(recipe: BodyRecipe, platform: Platform): Promise<Body> {
  if (recipe.kind === 'mesh') return meshBody(recipe);
  const pack = await loadShapePack(platform);
  return templateBody(pack, shapeTemplate(pack, recipe));
}
