import { Box3, DoubleSide, MeshStandardNodeMaterial, type Mesh } from 'three/webgpu';
import { joinPages } from '../../src-core/document/paged';
import { isAngular } from '../../src-core/geometry/normals';
import { matrixOf, type FreeMesh } from '../../src-core/sculpt/free-mesh';
import { FreeTarget } from '../../src-core/sculpt/free-target';
import type { PagedMesh } from '../../src-core/sculpt/paged-mesh';
import { pickSpot } from '../../src-core/sculpt/target';
import { WorkingMesh } from '../../src-core/sculpt/working-mesh';
import { NO_SURFACE, rayOf, type Drawable, type SurfaceHit } from './drawable';
import type { Overlay } from './texture-layers';
import { TexturedSurface } from './textured-surface';
import type { ViewRay } from './tool';
import { WorkingMeshView } from './working-mesh-view';

/** For a free mesh among figures and clothes, where clay would ignore the light. */
const [smooth, faceted] = [false, true].map(
  (flatShading) =>
    new MeshStandardNodeMaterial({
      color: '#c4bbb0',
      roughness: 0.62,
      side: DoubleSide,
      vertexColors: true,
      flatShading,
    }),
);

export function litMaterialFor({
  positions,
  triangles,
  triangleCount,
}: WorkingMesh): MeshStandardNodeMaterial {
  return isAngular({ positions, triangles: triangles.subarray(0, 3 * triangleCount) }) ? faceted : smooth;
}

/** Makes a working mesh elsewhere. It gives nothing if that fails. */
export type MeshPreparer = (mesh: PagedMesh) => Promise<WorkingMesh | undefined>;

/** Up to here, a working mesh is made in about a frame or two. */
const MOST_PROMPT_CORNERS = 200_000;

/** A free mesh on the stage. It holds the working mesh, so brushes deform the very arrays that are drawn. */
export class FreeMeshView implements Drawable {
  /** It may have millions of triangles, so it takes no part in the shading that is done on the CPU. */
  readonly surface = NO_SURFACE;
  private readonly view = new WorkingMeshView(new WorkingMesh());
  readonly object: Mesh = this.view.object;
  private current?: FreeTarget;
  /** What `current` is of. */
  private shown?: FreeMesh;
  /** What to show once the mesh that is being prepared has come. Meanwhile the last one stays in the picture. */
  private waiting?: FreeMesh;
  private waitingBounds?: Box3;

  constructor(
    private readonly onPrepared: () => void,
    private readonly prepare?: MeshPreparer,
  ) {}

  /** Absent while a large mesh is being prepared. */
  get target(): FreeTarget | undefined {
    return this.waiting ? undefined : this.current;
  }

  get views(): WorkingMeshView[] {
    return [Object.assign(this.view, { mesh: this.current?.mesh ?? this.view.mesh })];
  }

  /** Gives true if no more has changed than vertices and triangles. */
  show(object: FreeMesh): boolean {
    const { view, prepare } = this;
    const isLong = object.mesh.corners.length > MOST_PROMPT_CORNERS && !this.current?.canFollow(object.mesh);
    if (prepare && (this.waiting || isLong)) {
      if (!this.waiting) void prepare(object.mesh).then((mesh) => this.receive(new FreeTarget(object, mesh)));
      [this.waiting, this.waitingBounds] = [object, undefined];
      return true;
    }
    const target = (this.current ??= new FreeTarget(object));
    target.follow((this.shown = object));
    const inPlace = view.mesh === target.mesh && view.object.matrix.equals(target.matrix);
    view.mesh = target.mesh;
    view.place(target.matrix);
    return inPlace;
  }

  /** Gives the surface that draws the texture, if there is one and the mesh has UVs for it. */
  setOverlay(given: Overlay | undefined): TexturedSurface | undefined {
    const { view } = this;
    const overlay = this.shown?.mesh.uvs && given;
    if (overlay === view.textured?.overlay) return view.textured;
    view.textured?.dispose();
    view.textured = overlay && new TexturedSurface(overlay, () => this.shown!.mesh);
    if (view.textured) this.object.add(view.textured.object);
    return view.textured;
  }

  bounds(): Box3 {
    const { waiting } = this;
    if (!waiting) return this.view.bounds();
    this.waitingBounds ??= new Box3()
      .setFromArray(joinPages(waiting.mesh.positions))
      .applyMatrix4(matrixOf(waiting));
    return this.waitingBounds.clone();
  }

  hit(viewRay: ViewRay): SurfaceHit | undefined {
    const { target } = this;
    if (!target) return undefined;
    const ray = rayOf(viewRay);
    const spot = pickSpot(target, ray);
    return (
      spot && {
        position: spot.position.toArray(),
        distance: spot.position.distanceTo(ray.origin),
        triangle: spot.triangle,
        face: target.numberOf('faces', spot.face),
        vertex: target.numberOf('vertices', spot.vertex),
      }
    );
  }

  dispose(): void {
    this.setOverlay(undefined);
    this.view.dispose();
  }

  private receive(target: FreeTarget): void {
    const wanted = this.waiting!;
    [this.current, this.waiting] = [target, undefined];
    this.show(wanted);
    this.onPrepared();
  }
}
