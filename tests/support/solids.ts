import { createProp, propMesh, type PropShape } from '../../src-core/document/prop';
import type { TriangleMesh, Vector } from '../../src-core/geometry/mesh';

export const solid = (shape: PropShape, position: Vector = [0, 0, 0]): TriangleMesh =>
  propMesh(createProp('Solid', shape, position));

/** The largest difference between two lists of numbers. */
export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>) {
  let gap = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < a.length; i++) gap = Math.max(gap, Math.abs(a[i] - b[i]));
  return gap;
}
