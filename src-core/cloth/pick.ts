import { Ray, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { ClothMesh, ClothPoint } from './solver';

interface ClothHit extends ClothPoint {
  position: Vector;
  distance: number;
}

/** Where a ray first meets cloth, from either side, and the nearest corner of that triangle. */
export function pickCloth(
  cloths: { id: string; mesh: ClothMesh; positions: Float32Array }[],
  { origin, direction }: { origin: Vector; direction: Vector },
): ClothHit | null {
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
  const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
  const point = new Vector3();
  let nearest: ClothHit | null = null;
  for (const {
    id,
    mesh: { triangles },
    positions,
  } of cloths) {
    for (let first = 0; first < triangles.length; first += 3) {
      corners.forEach((corner, side) => corner.fromArray(positions, triangles[first + side] * 3));
      if (!ray.intersectTriangle(...corners, false, point)) continue;
      const distance = point.distanceTo(ray.origin);
      if (nearest && nearest.distance <= distance) continue;
      const reaches = corners.map((corner) => corner.distanceTo(point));
      nearest = {
        cloth: id,
        vertex: triangles[first + reaches.indexOf(Math.min(...reaches))],
        position: point.toArray(),
        distance,
      };
    }
  }
  return nearest;
}
