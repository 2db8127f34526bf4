import { readMesh } from '../formats/mesh-file';
import type { TriangleMesh } from '../geometry/mesh';
import type { Platform, Port } from '../platform';
import { connect, transfer } from '../rpc';
import type { Pose } from './body';
import { surveyMesh, type MeshSurvey } from './mesh-body';
import type { TemplateRecipe } from './recipe';
import { eyePicture, partPicture, skinPicture } from './template/colouring';
import { figureSurfaces, type FigureSurfaces } from './template/figure';
import { loadLookPack, partsOf, type PartName } from './template/look-pack';
import { loadShapePack } from './template/pack';
import { shapeTemplate, type TemplateShape } from './template/template-body';

export type PictureName = 'skin' | Exclude<PartName, 'corneas'>;

/** It keeps nothing between calls; the window asks only for the steps whose causes have changed. */
export interface BodyService {
  shape(recipe: TemplateRecipe): Promise<TemplateShape>;
  surfaces(points: Float32Array, pose: Pose, browStyle: number): Promise<FigureSurfaces>;
  /** Square sRGB pixels with alpha. */
  picture(name: PictureName, recipe: TemplateRecipe): Promise<Uint8Array>;
  survey(mesh: TriangleMesh): Promise<MeshSurvey>;
  readMesh(bytes: Uint8Array, fileName: string): Promise<TriangleMesh>;
}

export function serve(port: Port, platform: Platform): void {
  const service: BodyService = {
    shape: async (recipe) => shapeTemplate(await loadShapePack(platform), recipe),
    async surfaces(points, pose, browStyle) {
      const [pack, look] = await Promise.all([loadShapePack(platform), loadLookPack(platform)]);
      const surfaces = figureSurfaces(pack, look, points, pose, browStyle);
      return transfer(
        surfaces,
        Object.values(surfaces).flatMap(({ positions, normals }) => [positions.buffer, normals.buffer]),
      );
    },
    async picture(name, recipe) {
      const look = await loadLookPack(platform);
      if (name === 'skin') return skinPicture(look, recipe);
      return name === 'eyes' ? eyePicture(look, recipe) : partPicture(partsOf(look, recipe.browStyle)[name]);
    },
    survey: async (mesh) => surveyMesh(mesh),
    readMesh,
  };
  connect(port, service);
}
