import { Color, Group, type Mesh } from 'three/webgpu';
import type { TemplateRecipe } from '../../src-core/body/recipe';
import { colouringOf } from '../../src-core/body/template/colouring';
import type { FigureSurfaces } from '../../src-core/body/template/figure';
import { partNames, partsOf, type Part, type SkinLayout } from '../../src-core/body/template/look-pack';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import type { Figure } from './body-builder';
import { deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { partMaterial } from './part-materials';
import { PictureSlot } from './picture-slot';
import { SkinMaterial } from './skin-material';

function layOutSkin(mesh: Mesh, { triangles, coarseTriangles, uvs, places, marks }: SkinLayout): void {
  const both = new Uint32Array(coarseTriangles.length + triangles.length);
  both.set(coarseTriangles);
  both.set(triangles, coarseTriangles.length);
  setTriangles(mesh, both);
  setValues(mesh.geometry, 'uv', uvs, 2);
  setValues(mesh.geometry, 'place', places, 3);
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
  private readonly hair = new Color();
  private readonly skinPicture = new PictureSlot();
  private readonly skin = deformingMesh(new SkinMaterial(this.skinPicture.texture));
  private readonly parts = partNames.map((name) => {
    const picture = new PictureSlot();
    const mesh = deformingMesh(partMaterial(name, picture.texture, this.hair));
    mesh.castShadow = false;
    mesh.receiveShadow = !mesh.material.transparent;
    return { name, picture, mesh, laidOut: undefined as Part | undefined };
  });
  private surfaces?: FigureSurfaces;
  private mouthOpen = false;

  constructor(private readonly layout: SkinLayout) {
    layOutSkin(this.skin, layout);
    this.object.add(this.skin, ...this.parts.map(({ mesh }) => mesh));
  }

  show(recipe: TemplateRecipe, { look, mesh, surfaces, pictures }: Figure, mouthOpen: boolean): void {
    const colouring = colouringOf(recipe);
    this.skin.material.show(colouring);
    this.hair.copy(colouring.hair);
    this.skinPicture.show(pictures.skin);
    this.surface = mesh;
    this.mouthOpen = mouthOpen;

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
    for (const { name, mesh } of [{ name: 'skin' as const, mesh: this.skin }, ...this.parts]) {
      setValues(mesh.geometry, 'position', surfaces[name].positions, 3);
      setValues(mesh.geometry, 'normal', surfaces[name].normals, 3);
    }
  }

  /** The coarse skin has a quarter of the triangles, and leaves out the inside of a closed mouth. */
  setDetail(fine: boolean): void {
    const { coarseTriangles, triangles } = this.layout;
    if (fine) this.skin.geometry.setDrawRange(coarseTriangles.length, triangles.length);
    else this.skin.geometry.setDrawRange(0, coarseTriangles.length);
    for (const { name, mesh } of this.parts) {
      if (name === 'teeth' || name === 'tongue') mesh.visible = fine || this.mouthOpen;
    }
  }

  dispose(): void {
    for (const { picture, mesh } of [{ picture: this.skinPicture, mesh: this.skin }, ...this.parts]) {
      picture.texture.dispose();
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }
}
