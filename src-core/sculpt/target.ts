import { Matrix3, Ray, Triangle, Vector3, type Matrix4 } from 'three';
import type { Command } from '../document/command';
import type { FaceHit } from './face-tree';
import type { Channel } from './marks';
import type { WorkingMesh } from './working-mesh';

/** Something to sculpt. A stroke changes its meshes in place, and then ends in `store` or `revert`. */
export interface SculptTarget {
  /** What brushes deform. Its plane x = 0 is the mirror. */
  readonly mesh: WorkingMesh;
  /** What is drawn and picked: `mesh` itself, or that in a pose, vertex for vertex. */
  readonly shown: WorkingMesh;
  /** From `shown` to the scene. */
  readonly matrix: Matrix4;
  readonly dynamicTopology: boolean;
  /** Whether smoothing must keep vertices from sliding along the surface, since a picture is tied to them. */
  readonly keepsLayout: boolean;
  /** Takes directions at a vertex from `shown` to `mesh`, where they differ. */
  unpose?(vertex: number): Matrix3;
  /** Carries a change from `mesh` to `shown`, where they differ. */
  repose?(channel: Channel, vertices: Uint32Array): void;
  /** The command that puts the changes into the document, if there are any. Execute it at once. */
  store(label: string): Command | undefined;
  revert(): void;
}

/** A place on a target's surface. */
export interface Spot {
  /** In the scene. */
  position: Vector3;
  normal: Vector3;
  /** The same place on the target's `mesh`, and the map from the scene's vectors to that mesh's there. */
  point: Vector3;
  toMesh: Matrix3;
  face: number;
  triangle: number;
  /** The weights of the triangle's corners, and the corner that has the most. */
  shares: Vector3;
  vertex: number;
}

function triangleOf(values: Float32Array, { triangles }: WorkingMesh, triangle: number): Triangle {
  const [a, b, c] = [0, 1, 2].map((k) => new Vector3().fromArray(values, triangles[triangle * 3 + k] * 3));
  return new Triangle(a, b, c);
}

function spotOn(target: SculptTarget, { face, triangle }: Omit<FaceHit, 'distance'>, shares: Vector3): Spot {
  const { mesh, shown, matrix } = target;
  const blend = (values: Float32Array): Vector3 => {
    const { a, b, c } = triangleOf(values, shown, triangle);
    return a.multiplyScalar(shares.x).addScaledVector(b, shares.y).addScaledVector(c, shares.z);
  };
  const vertex = shown.triangles[triangle * 3 + shares.toArray().indexOf(Math.max(...shares))];
  const toMesh = new Matrix3().setFromMatrix4(matrix).invert();
  if (target.unpose) toMesh.premultiply(target.unpose(vertex));
  const [position, normal] = [
    blend(shown.positions).applyMatrix4(matrix),
    blend(shown.normals).transformDirection(matrix),
  ];
  return { position, normal, point: blend(mesh.positions), toMesh, face, triangle, shares, vertex };
}

function sharesAt(mesh: WorkingMesh, triangle: number, point: Vector3): Vector3 {
  return (
    triangleOf(mesh.positions, mesh, triangle).getBarycoord(point, new Vector3()) ?? new Vector3(1, 0, 0)
  );
}

/** Where a ray of the scene first meets the target, within `reach` metres. */
export function pickSpot(target: SculptTarget, ray: Ray, reach = Infinity): Spot | undefined {
  const local = new Ray().copy(ray).applyMatrix4(target.matrix.clone().invert());
  const hit = target.shown.tree.hit(local, reach / target.matrix.getMaxScaleOnAxis());
  return (
    hit && spotOn(target, hit, sharesAt(target.shown, hit.triangle, local.at(hit.distance, new Vector3())))
  );
}

/** The nearest place on a mesh that shows, within `reach`. */
function nearestOn(
  mesh: WorkingMesh,
  point: Vector3,
  reach: number,
): (FaceHit & { shares: Vector3 }) | undefined {
  const [corners, closest] = [new Triangle(), new Vector3()];
  let nearest: (FaceHit & { shares: Vector3 }) | undefined;
  const visit = (first: number, end: number): void => {
    for (let face = first; face < end; face++) {
      if (mesh.hiddenFaces?.[face]) continue;
      for (let triangle = mesh.firstTriangle(face); triangle < mesh.firstTriangle(face + 1); triangle++) {
        if (mesh.isGap(triangle)) continue;
        corners.a.fromArray(mesh.positions, mesh.triangles[triangle * 3] * 3);
        corners.b.fromArray(mesh.positions, mesh.triangles[triangle * 3 + 1] * 3);
        corners.c.fromArray(mesh.positions, mesh.triangles[triangle * 3 + 2] * 3);
        const distance = corners.closestPointToPoint(point, closest).distanceTo(point);
        if (distance <= (nearest?.distance ?? reach))
          nearest = { distance, face, triangle, shares: sharesAt(mesh, triangle, closest) };
      }
    }
  };
  // Outwards by steps, since the point is mostly on or close by the surface.
  for (const share of [1 / 64, 1 / 8, 1]) {
    mesh.tree.visitNear(point, reach * share, visit);
    if (nearest && nearest.distance <= reach * share) break;
  }
  return nearest;
}

/** The place on the target that is nearest to a point of the scene, within `reach` metres. */
export function nearestSpot(target: SculptTarget, position: Vector3, reach: number): Spot | undefined {
  const local = position.clone().applyMatrix4(target.matrix.clone().invert());
  const found = nearestOn(target.shown, local, reach / target.matrix.getMaxScaleOnAxis());
  return found && spotOn(target, found, found.shares);
}

/** Where a symmetric stroke's other dab falls. */
export function mirrorSpot(target: SculptTarget, { point }: Spot, reach: number): Spot | undefined {
  const mirrored = point.clone().setX(-point.x);
  const found = nearestOn(target.mesh, mirrored, reach / target.matrix.getMaxScaleOnAxis());
  return found && spotOn(target, found, found.shares);
}
