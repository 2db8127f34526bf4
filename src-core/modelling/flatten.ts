import { Triangle, Vector3 } from 'three';
import type { TriangleMesh } from '../geometry/mesh';

/**
 * For each triangle laid flat, its three sides as complex numbers over the root of its area: the coefficients of the
 * conformal energy of Lévy et al. (2002). A sliver gets those of a faint equilateral triangle, which only holds it on.
 */
function conformalTerms({ positions, triangles }: TriangleMesh): Float64Array {
  const terms = new Float64Array(triangles.length * 2);
  const [origin, base, apex] = [new Vector3(), new Vector3(), new Vector3()];
  for (let t = 0; t < triangles.length; t += 3) {
    origin.fromArray(positions, triangles[t] * 3);
    const length = base
      .fromArray(positions, triangles[t + 1] * 3)
      .sub(origin)
      .length();
    const x =
      apex
        .fromArray(positions, triangles[t + 2] * 3)
        .sub(origin)
        .dot(base) / length;
    const y = apex.cross(base).length() / length;
    const isSliver = !(y * length > 1e-4 * Math.max(length ** 2, x * x + y * y));
    const sides = isSliver ? [-0.05, 0.087, -0.05, -0.087, 0.1, 0] : [x - length, y, -x, -y, length, 0];
    for (let k = 0; k < 6; k++) terms[t * 2 + k] = isSliver ? sides[k] : sides[k] / Math.sqrt(y * length);
  }
  return terms;
}

/** The patch seen along its mean normal, and two vertices far apart in that view. */
function shadowOf(
  { positions, triangles }: TriangleMesh,
  rim: number[],
): { uvs: Float64Array; pins: number[] } {
  const at = (vertex: number): Vector3 => new Vector3().fromArray(positions, vertex * 3);
  const [normal, triangle, each] = [new Vector3(), new Triangle(), new Vector3()];
  for (let t = 0; t < triangles.length; t += 3) {
    triangle.set(at(triangles[t]), at(triangles[t + 1]), at(triangles[t + 2]));
    normal.addScaledVector(triangle.getNormal(each), triangle.getArea());
  }
  const farthestFrom = (point: Vector3): number =>
    rim.reduce((best, vertex) => (at(vertex).distanceTo(point) > at(best).distanceTo(point) ? vertex : best));
  const first = farthestFrom(at(rim[0]));
  const pins = [first, farthestFrom(at(first))];
  const across = at(pins[1]).sub(at(first)).normalize();
  const up = normal.cross(across).normalize();
  const uvs = new Float64Array((positions.length / 3) * 2).map((_, index) =>
    each.fromArray(positions, (index >> 1) * 3).dot(index & 1 ? up : across),
  );
  return { uvs, pins };
}

/** Lays a disc flat with the least change of angles, by conjugate gradients. Two numbers a vertex. */
export function flatten(patch: TriangleMesh, rim: number[]): Float64Array {
  const { triangles } = patch;
  const terms = conformalTerms(patch);
  const { uvs, pins } = shadowOf(patch, rim);
  const gradientAt = (values: Float64Array, gradient: Float64Array): Float64Array => {
    gradient.fill(0);
    for (let t = 0; t < triangles.length; t += 3) {
      let [real, imaginary] = [0, 0];
      for (let k = t; k < t + 3; k++) {
        const at = triangles[k] * 2;
        real += terms[k * 2] * values[at] - terms[k * 2 + 1] * values[at + 1];
        imaginary += terms[k * 2] * values[at + 1] + terms[k * 2 + 1] * values[at];
      }
      for (let k = t; k < t + 3; k++) {
        const at = triangles[k] * 2;
        gradient[at] += terms[k * 2] * real + terms[k * 2 + 1] * imaginary;
        gradient[at + 1] += terms[k * 2] * imaginary - terms[k * 2 + 1] * real;
      }
    }
    return gradient;
  };
  const diagonal = new Float64Array(uvs.length / 2);
  triangles.forEach((vertex, k) => (diagonal[vertex] += terms[k * 2] ** 2 + terms[k * 2 + 1] ** 2));
  for (const pin of pins) diagonal[pin] = Infinity;

  const residual = gradientAt(uvs, new Float64Array(uvs.length)).map((value) => -value);
  const direction = residual.map((value, at) => value / diagonal[at >> 1]);
  const change = new Float64Array(uvs.length);
  let error = residual.reduce((sum, value, at) => sum + value * direction[at], 0);
  const enough = 1e-10 * error;
  for (let round = 100 + 10 * Math.sqrt(diagonal.length); round > 0 && error > enough; round--) {
    gradientAt(direction, change);
    let [curvature, next] = [0, 0];
    for (let at = 0; at < uvs.length; at++) curvature += direction[at] * change[at];
    if (!(curvature > 0)) break;
    for (let at = 0; at < uvs.length; at++) {
      uvs[at] += (error / curvature) * direction[at];
      residual[at] -= (error / curvature) * change[at];
      next += residual[at] ** 2 / diagonal[at >> 1];
    }
    for (let at = 0; at < uvs.length; at++)
      direction[at] = residual[at] / diagonal[at >> 1] + (next / error) * direction[at];
    error = next;
  }
  return uvs;
}
