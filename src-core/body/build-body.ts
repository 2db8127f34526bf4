import type { TriangleMesh } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import { evenFaceStarts, fromTriangles, type PolygonMesh } from '../geometry/polygon-mesh';
import { quadsOf, triangulateQuads } from '../geometry/subdivision';
import type { Platform } from '../platform';
import { shapingLayers } from '../sculpt/layers';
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
export async function detailedSkin(
  recipe: BodyRecipe,
  pose: Pose,
  platform: Platform,
): Promise<TriangleMesh> {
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

/** That skin as a modeler would have it: the template's comes in quads, with its UVs. */
export async function skinMesh(recipe: BodyRecipe, pose: Pose, platform: Platform): Promise<PolygonMesh> {
  const { positions, triangles } = await detailedSkin(recipe, pose, platform);
  if (recipe.kind === 'mesh') return fromTriangles({ positions, triangles });
  const { quads, layout } = skinLevel(
    await loadLookPack(platform),
    levelOf({ layers: shapingLayers(recipe.sculpt) }),
  );
  // The skin's second coordinate runs down the picture.
  const uvs = gather(layout.uvs, quadsOf(layout.triangles), 2).map((value, i) => (i % 2 ? 1 - value : value));
  return { positions, corners: quads, faceStarts: evenFaceStarts(quads.length / 4, 4), uvs };
}
