import { MathUtils, Vector3, type Box3, type OrthographicCamera, type PerspectiveCamera } from 'three/webgpu';
import type { ViewName } from '../../src-core/document/views';
import { directionOf } from './environment';

/** A portrait lens: wider ones distort a face, and a figure's proportions. */
export const FIELD_OF_VIEW = 24;
/** Half the picture's height at a distance of one. */
export const VIEW_SLOPE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));

export type ViewCamera = PerspectiveCamera | OrthographicCamera;
/** The name of the viewport's orthographic camera, which tells it from a shadow's. */
export const VIEW_CAMERA = 'view';

/** Azimuth and elevation. Left and right are the figure's own. */
const viewAngles: Record<ViewName, [number, number]> = {
  'three-quarter': [0.42, 0.09],
  front: [0, 0],
  back: [Math.PI, 0],
  left: [Math.PI / 2, 0],
  right: [-Math.PI / 2, 0],
  top: [0, Math.PI / 2 - 1e-3],
};

export const viewDirection = (view: ViewName): Vector3 => directionOf(...viewAngles[view]);

/** How far from a box's centre, along `backwards`, the camera must be to see all of it. */
export function framingDistance(
  camera: PerspectiveCamera,
  box: Box3,
  backwards: Vector3,
  right = new Vector3(0, 1, 0).cross(backwards).normalize(),
): number {
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  const reach = ({ x, y, z }: Vector3): number =>
    half.dot(new Vector3(Math.abs(x), Math.abs(y), Math.abs(z)));
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) / 1.06;
  const up = backwards.clone().cross(right);
  return Math.max(reach(up) / slope, reach(right) / (slope * camera.aspect), 0.2) + reach(backwards) / 2;
}

/** Keeps the depth buffer's precision where the subject is, so that cloth never flickers against skin. */
export function fitDepthRange(camera: ViewCamera, bounds: Box3): void {
  camera.near = Math.max(0.01, 0.3 * bounds.distanceToPoint(camera.position));
  camera.far =
    camera.position.distanceTo(bounds.getCenter(new Vector3())) + bounds.getSize(new Vector3()).length() + 10;
  camera.updateProjectionMatrix();
}
