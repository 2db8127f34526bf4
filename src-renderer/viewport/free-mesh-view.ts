import { DoubleSide, MeshStandardNodeMaterial, type Box3, type Mesh } from 'three/webgpu';
import type { FreeMesh } from '../../src-core/sculpt/free-mesh';
import { FreeTarget } from '../../src-core/sculpt/free-target';
import { pickSpot } from '../../src-core/sculpt/target';
import { NO_SURFACE, rayOf, type Drawable, type SurfaceHit } from './drawable';
import type { ViewRay } from './tool';
import { WorkingMeshView } from './working-mesh-view';

/** For a free mesh among figures and clothes, where clay would ignore the light. */
export const litMaterial = new MeshStandardNodeMaterial({
  color: '#c4bbb0',
  roughness: 0.62,
  side: DoubleSide,
  vertexColors: true,
});

/** A free mesh on the stage. It holds the working mesh, so brushes deform the very arrays that are drawn. */
export class FreeMeshView implements Drawable {
  readonly target: FreeTarget;
  /** It may have millions of triangles, so it takes no part in the shading that is done on the CPU. */
  readonly surface = NO_SURFACE;
  readonly object: Mesh;
  private readonly view: WorkingMeshView;

  constructor(object: FreeMesh) {
    this.target = new FreeTarget(object);
    this.view = new WorkingMeshView(this.target.mesh);
    this.object = this.view.object;
  }

  /** Gives true if no more has changed than vertices and triangles. */
  show(object: FreeMesh): boolean {
    const { target, view } = this;
    target.follow(object);
    const inPlace = view.mesh === target.mesh && view.object.matrix.equals(target.matrix);
    view.mesh = target.mesh;
    view.place(target.matrix);
    return inPlace;
  }

  get views(): WorkingMeshView[] {
    return [Object.assign(this.view, { mesh: this.target.mesh })];
  }

  bounds(): Box3 {
    return this.view.bounds();
  }

  hit(viewRay: ViewRay): SurfaceHit | undefined {
    const { target } = this;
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
    this.view.dispose();
  }
}
