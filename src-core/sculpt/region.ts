import { Vector3 } from 'three';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import type { SculptTarget } from './target';

/** The faces of a target that may reach into a ball, as loose triangles in the scene's frame. */
export function regionOf({ shown, matrix }: SculptTarget, centre: Vector, radius: number): TriangleMesh {
  const point = new Vector3(...centre).applyMatrix4(matrix.clone().invert());
  const found: number[] = [];
  shown.tree.visitNear(point.clone(), radius / matrix.getMaxScaleOnAxis(), (first, end) => {
    for (let face = first; face < end; face++) {
      if (shown.hiddenFaces?.[face]) continue;
      for (let triangle = shown.firstTriangle(face); triangle < shown.firstTriangle(face + 1); triangle++) {
        if (!shown.isGap(triangle)) found.push(triangle);
      }
    }
  });
  const triangles = new Uint32Array(3 * found.length).map((_, corner) => corner);
  const positions = new Float32Array(3 * triangles.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    const vertex = shown.triangles[3 * found[Math.floor(corner / 3)] + (corner % 3)];
    point
      .fromArray(shown.positions, 3 * vertex)
      .applyMatrix4(matrix)
      .toArray(positions, 3 * corner);
  }
  return { positions, triangles };
}
