import { joinPages, paginate, type Paged } from '../document/paged';
import { faceService, type FaceService } from '../face/service';
import type { TriangleMesh } from '../geometry/mesh';
import { facePictureOf } from '../photo/face-picture';
import type { Platform, Port } from '../platform';
import { connect, transfer } from '../rpc';
import { sameItems } from '../same-items';
import { shapeScan, type ScanShape } from '../scan/scan-body';
import type { ScanRecipe } from '../scan/schema';
import { sculptBasis, type SculptBasis } from '../sculpt/figure-target';
import { resample, type SculptLayer } from '../sculpt/layers';
import { pageMesh, type PagedMesh } from '../sculpt/paged-mesh';
import { buffersOf } from '../sculpt/working-mesh';
import type { Pose } from './body';
import { skinMesh } from './build-body';
import { lookFor, lookOf, packsOf, shapeFigure } from './figure-packs';
import { surveyMesh, type MeshSurvey } from './mesh-body';
import type { BodyRecipe, FigureRecipe, MetaballRecipe, TemplateRecipe } from './recipe';
import { eyePicture, partPicture, skinPicture } from './template/colouring';
import { figureSurfaces, type FigureSurfaces } from './template/figure';
import { loadLookPack, partsOf, type LookPack, type PartName } from './template/look-pack';
import { loadShapePack } from './template/pack';
import { skinLevel, type SkinLevel } from './template/skin-levels';
import { shapeTemplate, sizeTemplate, type TemplateShape } from './template/template-body';

export type PictureName = 'skin' | Exclude<PartName, 'corneas'>;

/** The window asks only for the steps whose causes have changed. */
export interface BodyService extends FaceService {
  /** @param sized What an earlier call gave, if only the sculpt has changed since. */
  shape(recipe: TemplateRecipe, sized?: Float32Array): Promise<{ sized: Float32Array; shape: TemplateShape }>;
  shapeMetaballs(recipe: MetaballRecipe): Promise<TemplateShape>;
  look(shape: TemplateShape): Promise<LookPack>;
  level(shape: TemplateShape, level: number): Promise<SkinLevel>;
  sculptBasis(shape: TemplateShape, pose: Pose, level: number): Promise<SculptBasis>;
  /** A layer's offsets at another level. */
  layerAt(shape: TemplateShape, layer: SculptLayer, level: number): Promise<Paged<Float32Array>>;
  skinMesh(recipe: BodyRecipe, pose: Pose): Promise<PagedMesh>;
  surfaces(shape: TemplateShape, pose: Pose, browStyle: number, clothed: boolean): Promise<FigureSurfaces>;
  /** Square sRGB pixels with alpha. */
  picture(name: PictureName, recipe: FigureRecipe): Promise<Uint8Array>;
  facePicture(recipe: FigureRecipe): Promise<Uint8Array | undefined>;
  survey(mesh: TriangleMesh): Promise<MeshSurvey>;
  shapeScan(recipe: ScanRecipe): Promise<ScanShape>;
  readMesh(bytes: Uint8Array, fileName: string): Promise<TriangleMesh>;
}

export function serve(port: Port, platform: Platform): void {
  /** Each call brings a copy of the figure. Knowing it again spares binding its skin anew for every pose. */
  let figure: Float32Array | undefined;
  function known(shape: TemplateShape): TemplateShape {
    const { points, own } = shape;
    if (!figure || !sameItems(points, figure)) figure = points;
    return own ? shape : { ...shape, points: figure };
  }

  const service: BodyService = {
    async shape(recipe, sized) {
      const pack = await loadShapePack(platform);
      sized ??= sizeTemplate(pack, recipe);
      return { sized, shape: shapeTemplate(pack, recipe, sized) };
    },
    shapeMetaballs: (recipe) => shapeFigure(recipe, platform),
    look: (shape) => lookOf(shape, platform),
    level: async (shape, level) => skinLevel(await lookOf(shape, platform), level),
    async sculptBasis(shape, pose, level) {
      const basis = sculptBasis(...(await packsOf(shape, platform)), shape, pose, level);
      return transfer(basis, [...new Set([...basis.meshes.flatMap(buffersOf), basis.rest.frames.buffer])]);
    },
    async layerAt(shape, layer, level) {
      const { steps } = skinLevel(await lookOf(shape, platform), level);
      return paginate(resample(joinPages(layer.offsets), 3, layer.level, steps));
    },
    skinMesh: async (recipe, pose) => pageMesh(await skinMesh(recipe, pose, platform)),
    async surfaces(shape, pose, browStyle, clothed) {
      const [pack, look] = await packsOf(shape, platform);
      const surfaces = figureSurfaces(pack, look, known(shape), pose, browStyle, undefined, clothed);
      return transfer(
        surfaces,
        Object.values(surfaces).flatMap(({ positions, normals }) => [positions.buffer, normals.buffer]),
      );
    },
    async picture(name, recipe) {
      if (name === 'skin') return skinPicture(await lookFor(recipe, platform), recipe);
      const look = await loadLookPack(platform);
      return name === 'eyes' ? eyePicture(look, recipe) : partPicture(partsOf(look, recipe.browStyle)[name]);
    },
    survey: async (mesh) => surveyMesh(mesh),
    shapeScan: async (recipe) => shapeScan(recipe),
    // Its libraries would slow every start.
    readMesh: async (bytes, name) => (await import('../formats/mesh-file')).readMesh(bytes, name),
    facePicture: (recipe) => facePictureOf(recipe, platform),
    ...faceService(platform),
  };
  connect(port, service);
  // Ready for the first request, which also reports any fault.
  void loadLookPack(platform).catch(() => {});
  void loadShapePack(platform).catch(() => {});
}
