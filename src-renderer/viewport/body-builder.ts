import type { Body, Joint, Pose } from '../../src-core/body/body';
import { meshBody } from '../../src-core/body/mesh-body';
import { isScan, photoOf, type BodyRecipe, type FigureRecipe } from '../../src-core/body/recipe';
import { drawnLevel, type FigureSurfaces } from '../../src-core/body/template/figure';
import { loadLookPack, type LookPack } from '../../src-core/body/template/look-pack';
import { loadShapePack } from '../../src-core/body/template/pack';
import { skinLevel, type SkinLevel } from '../../src-core/body/template/skin-levels';
import { jointsOf } from '../../src-core/body/template/measure';
import { posePoints, templateBody, type TemplateShape } from '../../src-core/body/template/template-body';
import type { PictureName } from '../../src-core/body/worker';
import type { Character } from '../../src-core/document/scene';
import { isClothed } from '../../src-core/dressing/garment';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { isHuman } from '../../src-core/metaballs/humanoid';
import { photoShapeKey } from '../../src-core/photo/photo';
import { FineSkin } from '../../src-core/scan/detail';
import { poseScan, scanBody } from '../../src-core/scan/scan-body';
import type { ScanRecipe } from '../../src-core/scan/schema';
import { sculptKey } from '../../src-core/sculpt/layers';
import { sameItems } from '../../src-core/same-items';
import { bodyWorker } from '../body-worker';
import { platform } from '../platform';

export interface Figure {
  look: LookPack;
  shape: TemplateShape;
  /** The mesh that `surfaces.skin` is of. */
  level: SkinLevel;
  /** The coarse skin in the pose that is drawn. */
  mesh: TriangleMesh;
  surfaces: FigureSurfaces;
  pictures: Record<PictureName, Uint8Array> & { face?: Uint8Array };
}

/** What there is to draw of a scan. */
export interface DrawnScan {
  fine: FineSkin;
  /** The light copy in the pose that is drawn, and what moved each of its vertices there. */
  surface: TriangleMesh;
  matrices: Float32Array;
}

/** A character's body as last built. A part whose causes did not change is the same object as before. */
export interface BuiltBody {
  recipe: BodyRecipe;
  pose: Pose;
  /** The figure's, which may lag behind while its clothes follow. */
  drawnPose: Pose;
  body: Body;
  rest: TriangleMesh;
  posed: TriangleMesh;
  /** Where the pose has put the skeleton's joints. */
  joints: Joint[];
  /** What there is to draw of a template body or a metaball design. */
  figure?: Figure;
  scan?: DrawnScan;
}

/** Builds one character's body again and again, repeating only the steps whose causes have changed. */
export class BodyBuilder {
  private readonly steps = new Map<string, { causes: unknown[]; result: unknown }>();
  private sized?: { size: string; sized: Float32Array };

  /** The figure to draw takes `drawnPose`, and everything else `pose`. */
  async build(character: Character, drawnPose = character.pose): Promise<BuiltBody> {
    const [{ body: recipe, pose }, clothed] = [character, isClothed(character)];
    const remote = bodyWorker();
    if (isScan(recipe)) return this.scan(recipe, pose, drawnPose, clothed);
    if (recipe.kind === 'mesh') {
      const body = await this.step('mesh', [recipe.positions, recipe.triangles], async () =>
        meshBody(recipe, await remote.survey(recipe)),
      );
      return { recipe, pose, drawnPose, body, rest: body.surface(), posed: body.surface(), joints: [] };
    }
    // The worker paints the pictures while this thread is too busy to ask it for the next step.
    const [built, pictures] = await Promise.all([
      this.unpainted(recipe, pose, drawnPose, clothed),
      this.pictures(recipe),
    ]);
    return { ...built, figure: { ...built.figure, pictures } };
  }

  private async unpainted(recipe: FigureRecipe, pose: Pose, drawnPose: Pose, clothed: boolean) {
    const remote = bodyWorker();
    const [shape, template, templateLook] = await Promise.all([
      this.shape(recipe),
      loadShapePack(platform),
      loadLookPack(platform),
    ]);
    const [pack, layout] = [shape.own?.pack ?? template, shape.own?.layout];
    const look = layout ? await this.step('look', [layout.key], () => remote.look(shape)) : templateLook;
    const body = await this.step('body', [shape], () => templateBody(pack, shape));
    const rest = await this.step('rest', [shape], () => body.surface());
    const posed = await this.step('posed', [shape, JSON.stringify(pose)], () => {
      const { points } = posePoints(pack, shape.points, pose);
      return {
        posed: { ...rest, positions: points.slice(0, rest.positions.length) },
        joints: jointsOf(pack, points),
      };
    });
    const figure = await this.figure(look, recipe, shape, drawnPose, clothed);
    const drawn =
      drawnPose === pose
        ? posed.posed
        : await this.step('drawn', [shape, drawnPose], () => body.surface(drawnPose));
    return {
      recipe,
      pose,
      drawnPose,
      body,
      rest,
      ...posed,
      figure: { ...figure, mesh: drawn },
    };
  }

  private async scan(recipe: ScanRecipe, pose: Pose, drawnPose: Pose, clothed: boolean): Promise<BuiltBody> {
    const { positions, triangles, rig, detail } = recipe;
    const shape = await this.step('scan', [positions, rig], async () => ({
      ...(await bodyWorker().shapeScan({ ...recipe, detail: undefined })),
      scanned: { positions, triangles },
    }));
    const fine = await this.step('fine', [positions, detail], () => new FineSkin(recipe));
    const body = await this.step('body', [shape], () => scanBody(shape));
    const rest = await this.step('rest', [shape], () => body.surface());
    const posed = await this.step('posed', [shape, JSON.stringify(pose), clothed], () =>
      poseScan(shape, pose, clothed),
    );
    const { surface, matrices } =
      drawnPose === pose
        ? posed
        : await this.step('drawn', [shape, drawnPose, clothed], () => poseScan(shape, drawnPose, clothed));
    const scan = { fine, surface, matrices };
    return { recipe, pose, drawnPose, body, rest, posed: posed.surface, joints: posed.joints, scan };
  }

  private async shape(recipe: FigureRecipe): Promise<TemplateShape> {
    const remote = bodyWorker();
    const [sliders, sculpt] = [JSON.stringify([recipe.shape, recipe.size]), sculptKey(recipe.sculpt)];
    if (recipe.kind === 'metaballs')
      return this.step('metaballs', [sliders, sculpt, recipe.design, recipe.resolution], () =>
        remote.shapeMetaballs({ ...recipe, keyDesigns: undefined }),
      );
    const size = JSON.stringify([sliders, photoShapeKey(recipe.photo)]);
    return this.step('shape', [size, sculpt], async () => {
      const { sized, shape } = await remote.shape(
        recipe,
        this.sized?.size === size ? this.sized.sized : undefined,
      );
      this.sized = { size, sized };
      return shape;
    });
  }

  private async figure(
    look: LookPack,
    recipe: FigureRecipe,
    shape: TemplateShape,
    pose: Pose,
    clothed: boolean,
  ): Promise<Omit<Figure, 'mesh' | 'pictures'>> {
    const [remote, { browStyle }, depth] = [bodyWorker(), recipe, drawnLevel(shape)];
    const [surfaces, level] = await Promise.all([
      this.step('surfaces', [shape, JSON.stringify(pose), browStyle, clothed], () =>
        remote.surfaces(shape, pose, browStyle, clothed),
      ),
      this.step('level', [look, depth], () =>
        depth > 1 ? remote.level(shape, depth) : skinLevel(look, depth),
      ),
    ]);
    return { look, shape, level, surfaces };
  }

  private async pictures(recipe: FigureRecipe): Promise<Figure['pictures']> {
    const remote = bodyWorker();
    const picture = (name: PictureName, ...causes: unknown[]): Promise<Uint8Array> =>
      this.step(name, causes, () => remote.picture(name, { ...recipe, sculpt: undefined }));
    const { appearance, browStyle } = recipe;
    const human = recipe.kind === 'template' || isHuman(recipe.design.joints);
    const photo = photoOf(recipe);
    const [skin, eyes, brows, lashes, teeth, tongue, face] = await Promise.all([
      picture('skin', human, recipe.shape.sex, recipe.shape.age, appearance.skinTone, appearance.undertone),
      picture('eyes', recipe.colours.eyeColour),
      picture('brows', browStyle),
      picture('lashes'),
      picture('teeth'),
      picture('tongue'),
      this.step(
        'face',
        [photo?.picture, photo?.landmarks],
        () => photo && remote.facePicture({ ...recipe, sculpt: undefined }),
      ),
    ]);
    return { skin, eyes, brows, lashes, teeth, tongue, face };
  }

  private async step<Result>(
    name: string,
    causes: unknown[],
    make: () => Result | Promise<Result>,
  ): Promise<Result> {
    const last = this.steps.get(name);
    if (last && sameItems(causes, last.causes)) return last.result as Result;
    const result = await make();
    this.steps.set(name, { causes, result });
    return result;
  }
}
