import type { Matrix4, Object3D } from 'three/webgpu';
import { sameItems } from '../../src-core/same-items';
import type { FigureSurfaces } from '../../src-core/body/template/figure';
import { loadShapePack, type ShapePack } from '../../src-core/body/template/pack';
import type { Scene } from '../../src-core/document/scene';
import { isAtRest, type Intensities } from '../../src-core/face/actions';
import { builtInFace } from '../../src-core/face/design-face';
import type { Face } from '../../src-core/face/face';
import { FigureFace, figureHead } from '../../src-core/face/figure-face';
import { freeHead, withPositions } from '../../src-core/face/free-head';
import { loadFacePack, setUpOf, type FacePack, type Head } from '../../src-core/face/head';
import { loadFaceKernel } from '../../src-core/face/moving-skin';
import { Rig } from '../../src-core/face/rig';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { matrixOf, type FreeMesh } from '../../src-core/sculpt/free-mesh';
import { platform } from '../platform';
import type { BuiltBody } from './body-builder';
import { discard, type Drawable } from './drawable';
import { FigureView } from './figure-view';
import { FreeMeshView } from './free-mesh-view';
import { SolidView } from './solid-view';

/** A face that is not at rest, with what it was last drawn from. */
interface Moved {
  causes: unknown[];
  intensities?: Intensities;
  rig: Rig;
  figure?: { face: FigureFace; surfaces: FigureSurfaces; triangles: Uint32Array };
  /** How the head has turned, in the scene's frame. */
  turn?: Matrix4;
}

/** Expressions on the stage. They are worked out once for each picture, and not at all for a face at rest. */
export class StageFaces {
  private wanted = new Map<
    string,
    { face?: Face; intensities: Intensities; mesh?: FreeMesh; hair: string[] }
  >();
  private packs?: [ShapePack, FacePack, WebAssembly.Module];
  private readonly moved = new Map<string, Moved>();
  /** A free mesh's own view holds what brushes change, so its expression is drawn by another. */
  private readonly standIns = new Map<string, FreeMeshView>();
  private readonly carried = new Map<Object3D, Matrix4>();

  constructor(
    private readonly parent: Object3D,
    private readonly onChange: () => void,
  ) {}

  /** How a head's actions have turned this hair of it. */
  turnOf(hair: Object3D): number[] | undefined {
    return this.carried.get(hair)?.toArray();
  }

  /** A figure's skin with its expression, if it has one. */
  skinOf(id: string): TriangleMesh | undefined {
    const figure = this.moved.get(id)?.figure;
    return figure && { positions: figure.face.surfaces.skin.positions, triangles: figure.triangles };
  }

  /** @param passing What shows in place of the scene's expressions. */
  async show(scene: Scene, passing: ReadonlyMap<string, Intensities> = new Map()): Promise<void> {
    const before = this.wanted;
    this.wanted = new Map();
    for (const owner of [...scene.characters, ...scene.meshes]) {
      const { id, face } = owner;
      const intensities = passing.get(id) ?? face?.expression;
      if (!intensities || isAtRest(intensities)) continue;
      const hair = 'body' in owner ? [...(owner.grooms ?? []), ...(owner.cardHair ?? [])] : [];
      this.wanted.set(id, {
        face,
        intensities,
        mesh: 'mesh' in owner ? owner : undefined,
        hair: hair.map((each) => each.id),
      });
    }
    const changed =
      before.size !== this.wanted.size ||
      [...this.wanted].some(
        ([id, { face, intensities }]) =>
          before.get(id)?.face !== face || before.get(id)?.intensities !== intensities,
      );
    if (this.wanted.size && !this.packs)
      this.packs = await Promise.all([
        loadShapePack(platform),
        loadFacePack(platform),
        loadFaceKernel(platform),
      ]);
    if (changed) this.onChange();
  }

  standInFor(id: string): FreeMeshView | undefined {
    return this.standIns.get(id);
  }

  /** Brings the views up to date. @param still Puts every face at rest, as a sculptor needs it. */
  update(
    viewOf: (id: string) => Drawable | undefined,
    bodies: ReadonlyMap<string, BuiltBody>,
    still: boolean,
  ): void {
    const wanted: typeof this.wanted = still || !this.packs ? new Map() : this.wanted;
    for (const id of this.moved.keys()) if (!wanted.has(id)) this.relax(id, viewOf(id), bodies.get(id));
    for (const object of this.carried.keys()) object.matrixAutoUpdate = true;
    this.carried.clear();
    for (const [id, { face, intensities, mesh, hair }] of wanted) {
      const [view, built] = [viewOf(id), bodies.get(id)];
      if (mesh) this.moveMesh(mesh, intensities);
      else if (view instanceof FigureView && built) this.moveFigure(id, view, built, face, intensities);
      else if (view instanceof SolidView && built) {
        const moved = this.movedOf(id, built.rest, face);
        if (moved.intensities !== intensities || view.surface === built.posed)
          view.reshape({ ...built.rest, positions: moved.rig.positionsFor(intensities) });
        Object.assign(moved, { intensities, turn: moved.rig.headTurn });
      }
      const turn = this.moved.get(id)?.turn;
      for (const object of turn ? hair.flatMap((each) => viewOf(each)?.object ?? []) : []) {
        object.updateMatrix();
        object.matrix.premultiply(turn!);
        object.matrixAutoUpdate = false;
        this.carried.set(object, turn!);
      }
    }
  }

  private movedOf(id: string, head: Head, face: Face | undefined, builtIn?: FacePack): Moved {
    const [last, causes] = [this.moved.get(id), [head.positions, face?.regions, face?.actions]];
    if (!sameItems(causes, last?.causes)) {
      const rig = new Rig(head, setUpOf(head, face, builtIn));
      this.moved.set(id, { causes, rig, figure: last?.figure });
    }
    return this.moved.get(id)!;
  }

  private moveFigure(
    id: string,
    view: FigureView,
    built: BuiltBody,
    face: Face | undefined,
    intensities: Intensities,
  ): void {
    const { recipe, figure, drawnPose: pose } = built;
    if (!figure || recipe.kind === 'mesh') return;
    const { look, shape, level, surfaces } = figure;
    const [template, facePack, kernel] = this.packs!;
    const builtIn = builtInFace(template, facePack, shape);
    const pack = shape.own?.pack ?? template;
    const head = figureHead(pack, look, shape);
    const moved = this.movedOf(id, head, face, builtIn);
    const { regions } = moved.rig.setUp;
    if (moved.figure?.surfaces === surfaces && moved.intensities === intensities) return;
    // A new rig has no intensities yet, and only its regions can reach further than before.
    if (moved.figure?.surfaces !== surfaces || (!moved.intensities && !moved.figure.face.serves(regions))) {
      const still = { pack, look, head, level, pose, browStyle: recipe.browStyle, surfaces, kernel };
      moved.figure = { surfaces, triangles: level.layout.triangles, face: new FigureFace(still, regions) };
    }
    moved.intensities = intensities;
    const offsets = moved.rig.deform(intensities);
    const { landmarks } = facePack;
    const apart = [0, 1, 2].map(
      (axis) => offsets[landmarks.lipLine * 3 + axis] - offsets[landmarks.lowerLip * 3 + axis],
    );
    view.express(moved.figure!.face.move(offsets), builtIn ? Math.hypot(...apart) : 0);
    const { matrix } = moved.figure!.face.posed;
    moved.turn =
      moved.rig.headTurn && matrix.clone().multiply(moved.rig.headTurn).multiply(matrix.clone().invert());
  }

  private moveMesh(object: FreeMesh, intensities: Intensities): void {
    const moved = this.movedOf(object.id, freeHead(object), object.face);
    const view = this.standIns.get(object.id) ?? new FreeMeshView(this.onChange);
    this.standIns.set(object.id, view);
    this.parent.add(view.object);
    view.object.visible = false;
    if (moved.intensities === intensities && view.target?.matrix.equals(matrixOf(object))) return;
    moved.intensities = intensities;
    const positions = moved.rig.positionsFor(intensities);
    view.show({ ...object, mesh: withPositions(object, positions) });
  }

  private relax(id: string, view: Drawable | undefined, built: BuiltBody | undefined): void {
    this.moved.delete(id);
    if (view instanceof FigureView) view.express();
    if (view instanceof SolidView && built) view.reshape(built.posed);
    discard(this.standIns.get(id)?.object);
    this.standIns.get(id)?.dispose();
    this.standIns.delete(id);
  }
}
