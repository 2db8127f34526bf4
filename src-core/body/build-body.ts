import type { TriangleMesh } from '../geometry/mesh';
import { triangulateQuads } from '../geometry/subdivision';
import type { Platform } from '../platform';
import type { Body, Pose } from './body';
import { meshBody } from './mesh-body';
import type { BodyRecipe } from './recipe';
import { skinAt } from './template/figure';
import { loadLookPack } from './template/look-pack';
import { loadShapePack } from './template/pack';
import { levelOf } from './template/sculpted';
import { skinLevel } from './template/skin-levels';
import { shapeTemplate, templateBody } from './template/template-body';

export async function buildBody(recipe: BodyRecipe, platform: Platform): Promise<Body> {
  if (recipe.kind === 'mesh') return meshBody(recipe);
  const pack = await loadShapePack(platform);
  return templateBody(pack, shapeTemplate(pack, recipe));
}

/** The skin in a pose, subdivided as far as its sculpt needs. */
export async function detailedSkin(recipe: BodyRecipe, pose: Pose, platform: Platform): Promise<TriangleMesh> {
  if (recipe.kind === 'mesh') return { positions: recipe.positions, triangles: recipe.triangles };
  const pack = await loadShapePack(platform);
  const shape = shapeTemplate(pack, recipe);
  const level = levelOf(shape.sculpted);
  if (!level) return templateBody(pack, shape).surface(pose);
  const look = await loadLookPack(platform);
  return {
    positions: skinAt(pack, look, shape, level, pose).positions,
    triangles: triangulateQuads(skinLevel(look, level).quads),
  };
}
