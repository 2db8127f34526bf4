import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { TriangleMesh } from './mesh';

export interface SurfacePoint {
  point: Vector3;
  distance: number;
  triangle: number;
}

/** Off every axis, so that no ray runs along an edge of a symmetric mesh. */
const PROBES = [new Vector3(0.13, 0.07, 1), new Vector3(-0.09, 0.11, -1), new Vector3(0.17, 1, 0.05)].map(
  (probe) => probe.normalize(),
);

/** Questions of distance about a mesh that does not move. */
export class Surface {
  private readonly tree: MeshBVH;

  constructor({ positions, triangles }: TriangleMesh) {
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(positions, 3));
    geometry.setIndex(new BufferAttribute(triangles, 1));
    this.tree = new MeshBVH(geometry, { indirect: true });
  }

  nearest(point: Vector3, reach = Infinity): SurfacePoint | undefined {
    const found = this.tree.closestPointToPoint(point, undefined, 0, reach);
    if (!found || found.distance > reach) return undefined;
    return { point: found.point, distance: found.distance, triangle: found.faceIndex };
  }

  isWithin(point: Vector3, reach: number): boolean {
    return (this.tree.closestPointToPoint(point, undefined, reach, reach)?.distance ?? Infinity) < reach;
  }

  /** How far a ray goes before it meets the surface. */
  hit(origin: Vector3, direction: Vector3): number {
    return this.tree.raycastFirst(new Ray(origin, direction), DoubleSide)?.distance ?? Infinity;
  }

  /** From inside, most rays first meet a triangle's back. This bears small holes and overlaps. */
  contains(point: Vector3): boolean {
    const leaving = PROBES.filter(
      (probe) =>
        (this.tree.raycastFirst(new Ray(point, probe), DoubleSide)?.face?.normal.dot(probe) ?? 0) > 0,
    );
    return leaving.length > PROBES.length / 2;
  }
}
