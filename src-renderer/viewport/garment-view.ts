import type { Fabric } from '../../src-core/cloth/fabrics';
import type { ClothMesh } from '../../src-core/cloth/solver';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { joinedVertices, sewnNormals } from '../../src-core/geometry/sewn-surface';
import { vertexNormals } from '../../src-core/geometry/normals';
import { deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { FabricMaterial } from './fabric-material';
import { edgeDistances } from './garment-marks';
import { occlusionOf, type DepthView } from './occlusion';
import {
  curvedPositions,
  splitCloth,
  splitEdgeDistances,
  withMidpoints,
  type SplitCloth,
} from './split-cloth';

export interface GarmentLook {
  mesh: ClothMesh;
  positions: Float32Array;
  fabric: Fabric;
  colour: string;
  /** False while the panels are apart, and each has normals of its own. */
  sewn: boolean;
}

/** In metres from one step of the solver to the next: about 5 cm a second. */
const CREEP = 0.0008;

export class GarmentView implements Drawable {
  readonly object = deformingMesh(new FabricMaterial());
  surface: TriangleMesh = { positions: new Float32Array(), triangles: new Uint32Array() };
  private look?: GarmentLook;
  private mesh?: ClothMesh;
  private joined: Uint32Array = new Uint32Array();
  private sewn = false;
  private split?: SplitCloth;
  private normals: Float32Array = new Float32Array();
  private blocked = new Uint32Array();
  private uploaded?: TriangleMesh;
  private rounded?: TriangleMesh;

  /** Whether this differs from what is shown by no more than the last of a drape's settling. */
  onlyCreepsTo(next: GarmentLook): boolean {
    const shown = this.surface.positions;
    return (
      (['mesh', 'fabric', 'colour', 'sewn'] as const).every((key) => next[key] === this.look?.[key]) &&
      next.positions.every((value, i) => Math.abs(value - shown[i]) < CREEP)
    );
  }

  show(look: GarmentLook): void {
    const { mesh, positions, fabric, colour, sewn } = (this.look = look);
    this.object.material.show(fabric, colour);
    if (mesh.flat !== this.mesh?.flat || mesh.triangles !== this.mesh.triangles) this.layOut(mesh);
    this.move(positions, sewn);
  }

  /** Positions for another mesh, which a solver may still send just after a change, are passed over. */
  move(positions: Float32Array, sewn = this.sewn): void {
    if (!this.mesh || positions.length !== this.joined.length * 3) return;
    if (sewn !== this.sewn) this.clearOcclusion();
    this.sewn = sewn;
    this.surface = { positions, triangles: this.mesh.triangles };
  }

  /** Left until a frame is drawn, since the solver may step many times for each. */
  upload(draft: boolean): void {
    const { surface, joined, split } = this;
    const { geometry } = this.object;
    if (!split) return;
    if (this.uploaded !== surface) {
      this.uploaded = surface;
      this.normals = this.sewn ? sewnNormals(surface, joined) : vertexNormals(surface);
      setValues(geometry, 'position', surface.positions, 3);
      setValues(geometry, 'normal', this.normals, 3);
    }
    if (draft) return geometry.setDrawRange(0, surface.triangles.length);
    geometry.setDrawRange(surface.triangles.length, split.triangles.length);
    if (this.rounded === surface) return;
    this.rounded = surface;
    setValues(geometry, 'position', curvedPositions(split, surface.positions, this.normals), 3);
    setValues(geometry, 'normal', withMidpoints(split, this.normals, 3), 3);
  }

  markBlocked(view: DepthView): void {
    view.markBlocked(this.surface.positions, this.normals, this.blocked);
  }

  uploadOcclusion(): void {
    const joined = this.sewn ? this.joined : undefined;
    const shares = occlusionOf(this.blocked, this.normals, this.surface.triangles, joined);
    setValues(this.object.geometry, 'occlusion', withMidpoints(this.split!, shares, 2), 2);
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }

  private clearOcclusion(): void {
    this.blocked.fill(0);
    setValues(this.object.geometry, 'occlusion', new Float32Array(this.blocked.length * 2), 2);
  }

  /** The solver's triangles and the split ones share their vertices, and follow one another in one index. */
  private layOut(mesh: ClothMesh): void {
    const { flat, triangles, stitches } = mesh;
    const vertices = flat.length / 2;
    const before = this.mesh?.triangles;
    if (before?.length !== triangles.length || before.some((vertex, i) => vertex !== triangles[i])) {
      this.split = splitCloth(triangles, vertices);
      this.blocked = new Uint32Array(vertices);
      const index = new Uint32Array(triangles.length * 5);
      index.set(triangles);
      index.set(this.split.triangles, triangles.length);
      setTriangles(this.object, index);
      const drawn = vertices + this.split.onRim.length;
      for (const [name, width] of Object.entries({ position: 3, normal: 3, occlusion: 2 }))
        setValues(this.object.geometry, name, new Float32Array(drawn * width), width);
    }
    this.mesh = mesh;
    this.joined = joinedVertices(vertices, stitches);
    const { geometry } = this.object;
    setValues(geometry, 'uv', withMidpoints(this.split!, flat, 2), 2);
    setValues(geometry, 'edges', splitEdgeDistances(this.split!, edgeDistances(mesh, this.joined), flat), 2);
  }
}
