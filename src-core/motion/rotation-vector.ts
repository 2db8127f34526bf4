import { Quaternion, Vector3 } from 'three';

/** A rotation as its axis times its angle, in which form it can be smoothed like any curve. */
export function rotationVector({ x, y, z, w }: Quaternion): Vector3 {
  const axis = new Vector3(x, y, z);
  return axis.setLength(2 * Math.atan(axis.length() / (w || 1e-12)));
}

export function fromRotationVector(vector: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(vector.clone().normalize(), vector.length());
}

export const vectorAt = (vectors: ArrayLike<number>, index: number): Vector3 =>
  new Vector3().fromArray(vectors, 3 * index);
