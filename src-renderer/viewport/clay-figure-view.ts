import { Group, type Box3 } from 'three/webgpu';
import { partsOf } from '../../src-core/body/template/look-pack';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { fromTriangles } from '../../src-core/geometry/polygon-mesh';
import { WorkingMesh } from '../../src-core/sculpt/working-mesh';
import type { BuiltBody } from './body-builder';
import { NO_SURFACE, type Drawable } from './drawable';
import { WorkingMeshView } from './working-mesh-view';

const copyOf = ({ positions, triangles }: TriangleMesh): WorkingMesh =>
  new WorkingMesh(fromTriangles({ positions: positions.slice(), triangles }));

/** A character as the sculptor sees it: bare skin and eyeballs, in the cheapest material. */
export class ClayFigureView implements Drawable {
  readonly object = new Group();
  surface = NO_SURFACE;
  private readonly parts = new Map<'skin' | 'eyes', { source: object; view: WorkingMeshView }>();

  /** `skin` is the mesh that is being sculpted, if it is this character's. */
  show({ posed, figure }: BuiltBody, skin?: WorkingMesh): void {
    this.surface = posed;
    this.showPart('skin', skin ?? posed, () => skin ?? copyOf(posed));
    if (!figure) return this.removePart('eyes');
    const { positions } = figure.surfaces.eyes;
    this.showPart('eyes', positions, () =>
      copyOf({ positions, triangles: partsOf(figure.look, 1).eyes.triangles }),
    );
  }

  upload(): void {
    for (const { view } of this.parts.values()) view.upload();
  }

  bounds(): Box3 {
    return this.parts.get('skin')!.view.bounds();
  }

  dispose(): void {
    for (const name of [...this.parts.keys()]) this.removePart(name);
  }

  private showPart(name: 'skin' | 'eyes', source: object, make: () => WorkingMesh): void {
    const part = this.parts.get(name);
    if (part?.source === source) return;
    const view = part ? Object.assign(part.view, { mesh: make() }) : new WorkingMeshView(make());
    this.parts.set(name, { source, view });
    this.object.add(view.object);
  }

  private removePart(name: 'skin' | 'eyes'): void {
    const view = this.parts.get(name)?.view;
    view?.object.removeFromParent();
    view?.dispose();
    this.parts.delete(name);
  }
}
