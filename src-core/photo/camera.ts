import { Quaternion, Vector3 } from 'three';

/** Metres. One portrait hardly tells how far away it was taken, so this usual distance is assumed. */
export const CAMERA_DISTANCE = 1.2;

/** How a head stands in a picture. */
export class Camera {
  readonly rotation = new Quaternion();
  /** Pixels to the metre, at the pivot. */
  scale = 1;
  /** The pixel of the pivot, and its depth. */
  readonly offset = new Vector3();

  constructor(readonly pivot: Vector3) {}

  /** In metres from the pivot: to the right, up, and towards the camera. */
  view(point: Vector3): Vector3 {
    return point.clone().sub(this.pivot).applyQuaternion(this.rotation);
  }

  /** In pixels: across, down, and away from the camera. */
  project(point: Vector3): Vector3 {
    const { x, y, z } = this.view(point);
    const nearness = 1 / (1 - z / CAMERA_DISTANCE);
    return new Vector3(x * nearness, -y * nearness, -z).multiplyScalar(this.scale).add(this.offset);
  }

  /** The direction towards the camera, in the head's frame. */
  get facing(): Vector3 {
    return new Vector3(0, 0, 1).applyQuaternion(this.rotation.clone().invert());
  }
}
