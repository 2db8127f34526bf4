import { Euler, Quaternion, Vector3, type Matrix4 } from 'three';
import type { Vector } from './mesh';

/** Of anything whose `rotation` is in XYZ Euler angles. */
export const orientationOf = ({ rotation }: { rotation: Vector }): Quaternion =>
  new Quaternion().setFromEuler(new Euler(...rotation));

export function transformed(positions: Float32Array, matrix: Matrix4): Float32Array {
  const [moved, point] = [new Float32Array(positions.length), new Vector3()];
  for (let at = 0; at < positions.length; at += 3)
    point.fromArray(positions, at).applyMatrix4(matrix).toArray(moved, at);
  return moved;
}
