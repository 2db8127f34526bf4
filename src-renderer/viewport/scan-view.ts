import { DoubleSide, MeshStandardNodeMaterial } from 'three/webgpu';
import type { DrawnScan } from './body-builder';
import { deformingMesh, NO_SURFACE, setTriangles, setValues, type Drawable } from './drawable';
import { behindCloth } from './shading';

/** A rigged scan. All of it is drawn, and picks go by its light copy. */
export class ScanView implements Drawable {
  readonly object = deformingMesh(
    new MeshStandardNodeMaterial({ roughness: 0.62, side: DoubleSide, vertexNode: behindCloth() }),
  );
  surface = NO_SURFACE;
  private shown?: DrawnScan;

  /** @param plain The colour of a scan that has none. */
  show(scan: DrawnScan, plain: string): void {
    const { fine, matrices, surface } = scan;
    if (fine === this.shown?.fine && matrices === this.shown.matrices) return;
    if (fine !== this.shown?.fine) {
      const { triangles, colours } = fine.mesh;
      setTriangles(this.object, triangles);
      if (colours) setValues(this.object.geometry, 'color', colours, 3);
      Object.assign(this.object.material, { vertexColors: !!colours, needsUpdate: true });
      this.object.material.color.set(colours ? '#ffffff' : plain);
    }
    const { positions, normals } = fine.moved(matrices);
    setValues(this.object.geometry, 'position', positions, 3);
    setValues(this.object.geometry, 'normal', normals, 3);
    [this.shown, this.surface] = [scan, surface];
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
