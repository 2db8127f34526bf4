import { Plane, Vector3 } from 'three';
import { rayOf } from './drawable';
import type { ViewRay } from './tool';

/** Where a ray crosses a height. */
export const pointAtHeight = (ray: ViewRay, height: number): Vector3 | null =>
  rayOf(ray).intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
