import { Raycaster, Vector3, type Intersection, type Object3D } from 'three/webgpu';
import { rayOf } from '../../viewport/drawable';
import type { ViewRay } from '../../viewport/tool';

export function firstHit(ray: ViewRay, objects: Object3D[]): Intersection | undefined {
  const { origin, direction } = rayOf(ray);
  return new Raycaster(origin, direction).intersectObjects(objects, false)[0];
}

/** Moves part of the way to a goal, and gives whether it has moved. */
export function glide(position: Vector3, goal: Vector3, seconds: number): boolean {
  if (position.equals(goal)) return false;
  position.lerp(goal, 1 - Math.exp(-14 * seconds));
  if (position.distanceTo(goal) < 3e-4) position.copy(goal);
  return true;
}
