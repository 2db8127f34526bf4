import { Color, Group, MathUtils, OrthographicCamera, type Mesh, type Texture } from 'three/webgpu';
import { photoOf, type FigureRecipe } from '../../src-core/body/recipe';
import { colouringOf, type Colouring } from '../../src-core/body/template/colouring';
import type { FigureSurfaces } from '../../src-core/body/template/figure';
import { partNames, partsOf, type Part, type SkinLayout } from '../../src-core/body/template/look-pack';
import { subdivideTo, type SkinLevel } from '../../src-core/body/template/skin-levels';
import { distance, nearestVertex, vertexAt } from '../../src-core/body/vectors';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { gather, vertexNormals } from '../../src-core/geometry/normals';
import { hasOwnBrows } from '../../src-core/photo/photo';
import type { Figure } from './body-builder';
import { boxOf, deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { occlusionOf, type DepthView } from './occlusion';
import { partMaterial } from './part-materials';
import { PictureSlot } from './picture-slot';
import { CROWN, SkinMaterial } from './skin-material';
import type { Overlay } from './texture-layers';
import { VIEW_CAMERA } from './views';

/** Cloth this near the crown lies on the hair. */
const HAIR_REACH = 0.14;
/** A little skin shows at a parting. */
const UNDER_GROOM = 0.7;

/** Metres between the lips that let in as much light as a radian of the jaw. */
const LIP_TRAVEL = 0.05;

/** The three levels of detail share their vertices, and follow one another in one index. */
const levels = ['draftTriangles', 'coarseTriangles', 'triangles'] as const;
type Level = (typeof levels)[number];

function startOf(layout: SkinLayout, level: Level): number {
  return levels.slice(0, levels.indexOf(level)).reduce((start, earlier) => start + layout[earlier].length, 0);
}

function layOutSkin(mesh: Mesh, layout: SkinLayout): void {
  const { uvs, places, marks } = layout;
  const index = new Uint32Array(startOf(layout, 'triangles') + layout.triangles.length);
  for (const level of levels) index.set(layout[level], startOf(layout, level));
  setTriangles(mesh, index);
  setValues(mesh.geometry, 'uv', uvs, 2);
  setValues(mesh.geometry, 'place', places, 3);
  setValues(mesh.geometry, 'occlusion', new Float32Array(places.length / 3), 1);
  setValues(
    mesh.geometry,
    'outlines',
    marks.filter((_, i) => i % 8 < 4),
    4,
  );
  setValues(
    mesh.geometry,
    'shares',
    marks.filter((_, i) => i % 8 >= 4),
    4,
  );
}

/** The template human: skin, eyes, brows, lashes, teeth and tongue. */
export class FigureView implements Drawable {
  readonly object = new Group();
  surface: TriangleMesh = { positions: new Float32Array(), triangles: new Uint32Array() };
  private readonly tints = { hair: new Color(), mouth: new Color() };
  private readonly skinPicture = new PictureSlot();
  private readonly facePicture = new PictureSlot();
  private browsHidden = false;
  private readonly skin = deformingMesh(new SkinMaterial(this.skinPicture.texture));
  private readonly parts = partNames.map((name) => {
    const picture = new PictureSlot();
    const mesh = deformingMesh(partMaterial(name, picture.texture, this.tints));
    mesh.castShadow = false;
    mesh.receiveShadow = !mesh.material.transparent;
    return { name, picture, mesh, laidOut: undefined as Part | undefined };
  });
  private surfaces?: FigureSurfaces;
  private level!: SkinLevel;
  /** Whether it is sculpted, or a metaball design. */
  private sculpted = false;
  /** By the pose, and as far as an expression parts the lips. */
  private readonly jawAngles = { posed: 0, expressed: 0 };
  private colouring!: Colouring;
  private crown = 0;
  private blocked = new Uint32Array();
  private normals?: Float32Array;

  constructor() {
    this.object.add(this.skin, ...this.parts.map(({ mesh }) => mesh));
  }

  show(
    recipe: FigureRecipe,
    { look, shape, level, mesh, surfaces, pictures }: Figure,
    jawAngle: number,
  ): void {
    if (level !== this.level) {
      layOutSkin(this.skin, level.layout);
      this.crown = nearestVertex(look.skin.places, CROWN, look.skin.coarseVertices);
      this.blocked = new Uint32Array(look.subdivision.vertices);
      this.surfaces = undefined;
    }
    this.level = level;
    this.sculpted = shape.sculpted !== undefined || shape.own !== undefined;
    const colouring = (this.colouring = colouringOf(recipe));
    if (pictures.face) this.facePicture.show(pictures.face);
    this.useMaterial(this.skin.material.overlay, pictures.face && this.facePicture.texture);
    this.browsHidden = hasOwnBrows(photoOf(recipe));
    this.skin.material.show(colouring);
    this.tints.hair.copy(colouring.hair);
    this.skinPicture.show(pictures.skin);
    if (mesh !== this.surface) this.normals = undefined;
    this.surface = mesh;
    this.jawAngles.posed = jawAngle;
    this.lightMouth();

    const layouts = partsOf(look, recipe.browStyle);
    for (const part of this.parts) {
      if (part.name !== 'corneas') part.picture.show(pictures[part.name]);
      if (part.laidOut === layouts[part.name]) continue;
      const { triangles, uvs, openness } = (part.laidOut = layouts[part.name]);
      setTriangles(part.mesh, triangles);
      setValues(part.mesh.geometry, 'uv', uvs, 2);
      setValues(part.mesh.geometry, 'openness', openness, 1);
    }
    if (surfaces === this.surfaces) return;
    this.surfaces = surfaces;
    this.express();
  }

  /** Draws these in place of the surfaces at rest. @param lipGap In metres. */
  express(surfaces = this.surfaces!, lipGap = 0): void {
    this.jawAngles.expressed = lipGap / LIP_TRAVEL;
    this.lightMouth();
    for (const { name, mesh } of [{ name: 'skin' as const, mesh: this.skin }, ...this.parts]) {
      setValues(mesh.geometry, 'position', surfaces[name].positions, 3);
      setValues(mesh.geometry, 'normal', surfaces[name].normals, 3);
    }
  }

  private get mouthOpen(): boolean {
    return this.jawAngles.posed + this.jawAngles.expressed > 0;
  }

  private lightMouth(): void {
    const angle = this.jawAngles.posed + this.jawAngles.expressed;
    this.tints.mouth.setScalar(MathUtils.lerp(0.08, 1, MathUtils.smoothstep(angle, 0, 0.08)));
  }

  /** A figure without a texture has a material that reads none. */
  setOverlay(overlay: Overlay | undefined): void {
    this.useMaterial(overlay, this.skin.material.face);
  }

  private useMaterial(overlay: Overlay | undefined, face: Texture | undefined): void {
    if (overlay === this.skin.material.overlay && face === this.skin.material.face) return;
    this.skin.material.dispose();
    this.skin.material = new SkinMaterial(this.skinPicture.texture, overlay, face);
    this.skin.material.show(this.colouring);
  }

  /** A draft has the simplest skin, and leaves out the inside of a closed mouth. Shadows need less than the eye. */
  setDetail(fine: boolean): void {
    const { skin } = this;
    const { layout } = this.level;
    // The draft's triangles were chosen for the template's own shape.
    const simplest = this.sculpted ? 'coarseTriangles' : 'draftTriangles';
    skin.onBeforeRender = (_renderer, _scene, camera) => {
      const forShadow = camera instanceof OrthographicCamera && camera.name !== VIEW_CAMERA;
      const level = !fine ? simplest : forShadow && !this.sculpted ? 'coarseTriangles' : 'triangles';
      skin.geometry.setDrawRange(startOf(layout, level), layout[level].length);
    };
    for (const { name, mesh, laidOut } of this.parts) {
      const inMouth = name === 'teeth' || name === 'tongue';
      const absent = !laidOut!.triangles.length || (name === 'brows' && this.browsHidden);
      mesh.visible = !absent && (!inMouth || fine || this.mouthOpen);
    }
  }

  /** Cloth collides with the scalp, so under a hood the crop is drawn flat. So it is under a groom, in that one's colour. */
  pressHair(cloth: TriangleMesh[], roots?: Color): void {
    this.skin.material.show(
      roots ? { ...this.colouring, hair: roots, scalpHair: UNDER_GROOM } : this.colouring,
    );
    const crown = vertexAt(this.surfaces!.skin.positions, this.crown);
    this.skin.material.pressHair(
      roots !== undefined ||
        cloth.some(
          (surface) =>
            boxOf(surface).max.y > crown[1] - HAIR_REACH &&
            distance(crown, vertexAt(surface.positions, nearestVertex(surface.positions, crown))) <
              HAIR_REACH,
        ),
    );
  }

  markBlocked(view: DepthView): void {
    view.markBlocked(this.surface.positions, (this.normals ??= vertexNormals(this.surface)), this.blocked);
  }

  uploadOcclusion(): void {
    const shares = occlusionOf(this.blocked, this.normals!, this.surface.triangles);
    const fronts = shares.filter((_, i) => i % 2 === 0);
    setValues(
      this.skin.geometry,
      'occlusion',
      gather(subdivideTo(this.level, fronts, 1), this.level.layout.sources, 1),
      1,
    );
  }

  dispose(): void {
    this.facePicture.texture.dispose();
    for (const { picture, mesh } of [{ picture: this.skinPicture, mesh: this.skin }, ...this.parts]) {
      picture.texture.dispose();
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }
}
