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

function findGradient(
  triangles: Uint32Array,
  terms: Float64Array,
  uvs: Float64Array,
  gradient: Float64Array,
): void {
  gradient.fill(0);
  for (let t = 0; t < triangles.length; t += 3) {
    const a = triangles[t] * 2;
    const b = triangles[t + 1] * 2;
    const c = triangles[t + 2] * 2;
    // A triangle's sides add up to nothing, so two terms and two differences say it all.
    const bx = terms[t * 2 + 2];
    const by = terms[t * 2 + 3];
    const cx = terms[t * 2 + 4];
    const cy = terms[t * 2 + 5];
    const bu = uvs[b] - uvs[a];
    const bv = uvs[b + 1] - uvs[a + 1];
    const cu = uvs[c] - uvs[a];
    const cv = uvs[c + 1] - uvs[a + 1];
    const real = bx * bu - by * bv + cx * cu - cy * cv;
    const imaginary = bx * bv + by * bu + cx * cv + cy * cu;
    gradient[b] += bx * real + by * imaginary;
    gradient[b + 1] += bx * imaginary - by * real;
    gradient[c] += cx * real + cy * imaginary;
    gradient[c + 1] += cx * imaginary - cy * real;
    gradient[a] -= (bx + cx) * real + (by + cy) * imaginary;
    gradient[a + 1] -= (bx + cx) * imaginary - (by + cy) * real;
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addScaled(target: Float64Array, step: Float64Array, scale: number): void {
  for (let at = 0; at < target.length; at++) target[at] += scale * step[at];
}

/** Turns the search direction by the preconditioned residual, and gives that residual's size. */
function redirect(
  direction: Float64Array,
  residual: Float64Array,
  inverses: Float64Array,
  error: number,
): number {
  let next = 0;
  for (let at = 0; at < residual.length; at++) next += residual[at] * residual[at] * inverses[at >> 1];
  const kept = next / error;
  for (let at = 0; at < residual.length; at++)
    direction[at] = kept * direction[at] - residual[at] * inverses[at >> 1];
  return next;
}

/** Lays a disc flat with the least change of angles, by conjugate gradients. Two numbers a vertex. */
export function flatten(patch: TriangleMesh, rim: number[]): Float64Array {
  const { triangles } = patch;
  const terms = conformalTerms(patch);
  const { uvs, pins } = shadowOf(patch, rim);
  const diagonal = new Float64Array(uvs.length / 2);
  triangles.forEach((vertex, k) => (diagonal[vertex] += terms[k * 2] ** 2 + terms[k * 2 + 1] ** 2));
  const inverses = diagonal.map((value, vertex) => (pins.includes(vertex) ? 0 : 1 / value));

  const [residual, direction, change] = [0, 1, 2].map(() => new Float64Array(uvs.length));
  findGradient(triangles, terms, uvs, residual);
  let error = redirect(direction, residual, inverses, Infinity);
  const enough = 1e-8 * error;
  for (let round = 60 + 2.5 * Math.sqrt(diagonal.length); round > 0 && error > enough; round--) {
    findGradient(triangles, terms, direction, change);
    const curvature = dot(direction, change);
    if (!(curvature > 0)) break;
    addScaled(uvs, direction, error / curvature);
    addScaled(residual, change, error / curvature);
    error = redirect(direction, residual, inverses, error);
  }
  return uvs;
}
