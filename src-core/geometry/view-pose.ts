import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

/** Where a camera is: `distance` behind the `target` that it looks at, along its own z. */
export interface ViewPose {
  target: Vector3;
  rotation: Quaternion;
  distance: number;
}

export const NEAREST = 0.03;
export const FURTHEST = 60;
const POLE = Math.PI / 2;
const UP = new Vector3(0, 1, 0);

/** From the camera's frame to the scene's. */
export const inScene = ({ rotation }: ViewPose, x: number, y: number, z: number): Vector3 =>
  new Vector3(x, y, z).applyQuaternion(rotation);

export const eyeOf = (view: ViewPose): Vector3 => inScene(view, 0, 0, view.distance).add(view.target);

/** The rotation of a level camera that looks against `backwards`. */
export function levelRotation(backwards: Vector3): Quaternion {
  const elevation = Math.asin(MathUtils.clamp(backwards.y / backwards.length(), -1, 1));
  const pitch = POLE - Math.abs(elevation) < 2e-3 ? -Math.sign(elevation) * POLE : -elevation;
  return new Quaternion().setFromEuler(new Euler(pitch, Math.atan2(backwards.x, backwards.z), 0, 'YXZ'));
}

/** The same line of sight, with the horizon level. */
export function levelled(view: ViewPose): ViewPose {
  const { x, y } = new Euler().setFromQuaternion(view.rotation, 'YXZ');
  return { ...view, rotation: new Quaternion().setFromEuler(new Euler(x, y, 0, 'YXZ')) };
}

/** Carries the camera round a point, by a rotation in the scene's frame. */
export function turnedAbout(view: ViewPose, pivot: Vector3, turn: Quaternion): ViewPose {
  return {
    target: view.target.clone().sub(pivot).applyQuaternion(turn).add(pivot),
    rotation: turn.clone().multiply(view.rotation).normalize(),
    distance: view.distance,
  };
}

/** A turn about the vertical and a tilt about the camera's own x. An upright camera stops at the poles. */
export function turntable(view: ViewPose, yaw: number, pitch: number): Quaternion {
  const [up, backwards] = [inScene(view, 0, 1, 0), inScene(view, 0, 0, 1)];
  const tilt = Math.atan2(-backwards.y, up.y);
  const allowed = up.y > -1e-9 ? MathUtils.clamp(tilt + pitch, -POLE, POLE) - tilt : pitch;
  return new Quaternion()
    .setFromAxisAngle(UP, yaw)
    .multiply(new Quaternion().setFromAxisAngle(inScene(view, 1, 0, 0), allowed));
}

/** Changes the distance by a factor, so that `anchor` stays where it is in the picture. */
export function zoomedAbout(view: ViewPose, anchor: Vector3, factor: number): ViewPose {
  const distance = MathUtils.clamp(view.distance * factor, NEAREST, FURTHEST);
  return { ...view, distance, target: anchor.clone().lerp(view.target, distance / view.distance) };
}

/** Part of the way from one pose to another. Between level poses the horizon stays level. */
export function between(from: ViewPose, to: ViewPose, share: number): ViewPose {
  const [start, end] = [from, to].map(({ rotation }) => new Euler().setFromQuaternion(rotation, 'YXZ'));
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => {
    const turn = MathUtils.euclideanModulo(end[axis] - start[axis] + Math.PI, 2 * Math.PI) - Math.PI;
    return start[axis] + share * turn;
  });
  return {
    target: from.target.clone().lerp(to.target, share),
    rotation: new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ')),
    distance: from.distance * (to.distance / from.distance) ** share,
  };
}
