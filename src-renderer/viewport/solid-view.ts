import { DoubleSide, MeshStandardNodeMaterial } from 'three/webgpu';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { sameItems } from '../../src-core/same-items';
import { vertexNormals } from '../../src-core/geometry/normals';
import { deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { behindCloth } from './shading';

/** A prop, or a body that is only a mesh: one matte colour, like a dress form. */
export class SolidView implements Drawable {
  readonly object = deformingMesh(
    new MeshStandardNodeMaterial({ roughness: 0.62, side: DoubleSide, vertexNode: behindCloth() }),
  );
  surface: TriangleMesh = { positions: new Float32Array(), triangles: new Uint32Array() };

  show(surface: TriangleMesh, colour: string, faceted = false): void {
    const { material } = this.object;
    material.color.set(colour);
    if (material.flatShading !== faceted)
      Object.assign(material, { flatShading: faceted, needsUpdate: true });
    this.reshape(surface);
  }

  reshape(surface: TriangleMesh): void {
    if (surface === this.surface) return;
    const { positions, triangles } = this.surface;
    const alike = positions.length === surface.positions.length && sameItems(triangles, surface.triangles);
    if (!alike) setTriangles(this.object, surface.triangles);
    this.surface = surface;
    setValues(this.object.geometry, 'position', surface.positions, 3);
    setValues(this.object.geometry, 'normal', vertexNormals(surface), 3);
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
