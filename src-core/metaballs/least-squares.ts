/** Solves a symmetric positive definite system by Cholesky's method. Only the lower triangle is read, and overwritten. */
export function solveSymmetric(matrix: Float64Array, right: Float64Array): Float64Array {
  return solveFactored(factorise(matrix, right.length), right);
}

/** The first half of that, for a matrix that serves many right-hand sides. */
export function factorise(matrix: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = matrix[i * size + j];
      for (let a = i * size, b = j * size, end = a + j; a < end; a++, b++) sum -= matrix[a] * matrix[b];
      matrix[i * size + j] = i === j ? Math.sqrt(Math.max(sum, 1e-30)) : sum / matrix[j * size + j];
    }
  }
  return matrix;
}

export function solveFactored(matrix: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  const solution = right.slice();
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) solution[i] -= matrix[i * size + j] * solution[j];
    solution[i] /= matrix[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) solution[i] -= matrix[j * size + i] * solution[j];
    solution[i] /= matrix[i * size + i];
  }
  return solution;
}

/** Jᵀ J and Jᵀ r, summed a row of J at a time. Most of a row is zero. */
export class NormalEquations {
  readonly matrix: Float64Array;
  readonly gradient: Float64Array;
  private readonly used: Int32Array;

  constructor(readonly size: number) {
    [this.matrix, this.gradient] = [new Float64Array(size * size), new Float64Array(size)];
    this.used = new Int32Array(size);
  }

  add(row: Float32Array, residual: number, weight: number): void {
    const { matrix, gradient, used, size } = this;
    let count = 0;
    for (let i = 0; i < size; i++) if (row[i] !== 0) used[count++] = i;
    for (let a = 0; a < count; a++) {
      const scaled = weight * row[used[a]];
      const start = used[a] * size;
      gradient[used[a]] += scaled * residual;
      for (let b = 0; b <= a; b++) matrix[start + used[b]] += scaled * row[used[b]];
    }
  }
}
