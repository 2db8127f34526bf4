import type { Fabric } from '../../src-core/cloth/fabrics';
import type { ClothMesh } from '../../src-core/cloth/solver';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { joinedVertices, sewnNormals } from '../../src-core/geometry/sewn-surface';
import { vertexNormals } from '../../src-core/geometry/normals';
import { deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { FabricMaterial } from './fabric-material';
import { edgeDistances, foldDepths } from './garment-marks';

export interface GarmentLook {
  mesh: ClothMesh;
  positions: Float32Array;
  fabric: Fabric;
  colour: string;
  /** False while the panels are apart, and each has normals of its own. */
  sewn: boolean;
}

export class GarmentView implements Drawable {
  readonly object = deformingMesh(new FabricMaterial());
  surface: TriangleMesh = { positions: new Float32Array(), triangles: new Uint32Array() };
  private mesh?: ClothMesh;
  private joined: Uint32Array = new Uint32Array();
  private sewn = false;
  private uploaded?: TriangleMesh;

  show({ mesh, positions, fabric, colour, sewn }: GarmentLook): void {
    this.object.material.show(fabric, colour);
    if (mesh.flat !== this.mesh?.flat || mesh.triangles !== this.mesh.triangles) {
      this.mesh = mesh;
      this.joined = joinedVertices(mesh.flat.length / 2, mesh.stitches);
      setTriangles(this.object, mesh.triangles);
      setValues(this.object.geometry, 'uv', mesh.flat, 2);
      setValues(this.object.geometry, 'edges', edgeDistances(mesh, this.joined), 2);
    }
    this.move(positions, sewn);
  }

  /** Positions for another mesh, which a solver may still send just after a change, are passed over. */
  move(positions: Float32Array, sewn = this.sewn): void {
    if (!this.mesh || positions.length !== this.joined.length * 3) return;
    this.sewn = sewn;
    this.surface = { positions, triangles: this.mesh.triangles };
  }

  /** Left until a frame is drawn, since the solver may step many times for each. */
  upload(): void {
    const { surface, joined } = this;
    if (this.uploaded === surface) return;
    this.uploaded = surface;
    const normals = this.sewn ? sewnNormals(surface, joined) : vertexNormals(surface);
    const { geometry } = this.object;
    setValues(geometry, 'position', surface.positions, 3);
    setValues(geometry, 'normal', normals, 3);
    setValues(geometry, 'fold', foldDepths(surface.positions, normals, surface.triangles, joined), 1);
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
