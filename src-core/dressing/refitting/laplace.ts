/** Asks that the value at `to` exceed the value at `from` by `difference`. */
export interface Differences {
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  difference: ArrayLike<number>;
}

const ITERATION_LIMIT = 400;
/** Of the first residual. */
const TOLERANCE = 1e-3;

/**
 * The values that best meet the differences while each is drawn to its target with its weight: a screened
 * Poisson equation on a graph, solved by conjugate gradients with a Jacobi preconditioner.
 */
export function solveLaplace(
  { from, to, difference }: Differences,
  weights: Float64Array,
  targets: Float64Array,
): Float64Array {
  const count = weights.length;
  const values = targets.slice();
  const diagonal = weights.slice();
  const residual = new Float64Array(count);
  for (let edge = 0; edge < from.length; edge++) {
    const shortfall = difference[edge] - values[to[edge]] + values[from[edge]];
    residual[to[edge]] += shortfall;
    residual[from[edge]] -= shortfall;
    diagonal[to[edge]]++;
    diagonal[from[edge]]++;
  }

  const direction = new Float64Array(count);
  const product = new Float64Array(count);
  let previous = Infinity;
  let first = 0;
  for (let iteration = 0; iteration < ITERATION_LIMIT; iteration++) {
    let size = 0;
    for (let i = 0; i < count; i++) size += (residual[i] * residual[i]) / diagonal[i];
    if (iteration === 0) first = size;
    if (size <= TOLERANCE * TOLERANCE * first + 1e-16) break;
    for (let i = 0; i < count; i++) {
      direction[i] = residual[i] / diagonal[i] + (size / previous) * direction[i];
      product[i] = weights[i] * direction[i];
    }
    for (let edge = 0; edge < from.length; edge++) {
      const pull = direction[to[edge]] - direction[from[edge]];
      product[to[edge]] += pull;
      product[from[edge]] -= pull;
    }
    let curvature = 0;
    for (let i = 0; i < count; i++) curvature += direction[i] * product[i];
    for (let i = 0; i < count; i++) {
      values[i] += (size / curvature) * direction[i];
      residual[i] -= (size / curvature) * product[i];
    }
    previous = size;
  }
  return values;
}

/** Each triangle's three sides, in the order of its corners. */
export function triangleSides(triangles: Uint32Array): { from: Uint32Array; to: Uint32Array } {
  return {
    from: triangles,
    to: triangles.map((_, corner) => triangles[corner % 3 === 2 ? corner - 2 : corner + 1]),
  };
}
