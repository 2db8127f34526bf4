import { Matrix3, Matrix4, type Quaternion, type Vector3 } from 'three';

export const scaling = (factor: number): Matrix3 => new Matrix3(factor, 0, 0, 0, factor, 0, 0, 0, factor);

/** Takes any vector to its cross product with this one, from the left. */
export const crossing = ({ x, y, z }: Vector3): Matrix3 => new Matrix3(0, -z, y, z, 0, -x, -y, x, 0);

export const outer = ({ x, y, z }: Vector3): Matrix3 =>
  new Matrix3(x * x, x * y, x * z, x * y, y * y, y * z, x * z, y * z, z * z);

export const product = (left: Matrix3, right: Matrix3): Matrix3 =>
  new Matrix3().multiplyMatrices(left, right);

export const times = (matrix: Matrix3, vector: Vector3): Vector3 => vector.clone().applyMatrix3(matrix);

/** Changes `sum`, and gives it. */
export function addTo(sum: Matrix3, term: Matrix3, factor = 1): Matrix3 {
  for (let entry = 0; entry < 9; entry++) sum.elements[entry] += factor * term.elements[entry];
  return sum;
}

/** A tensor, once the body that has it has turned. */
export function turnedTensor(tensor: Matrix3, rotation: Quaternion): Matrix3 {
  const turn = new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(rotation));
  return product(turn, tensor).multiply(turn.transpose());
}
