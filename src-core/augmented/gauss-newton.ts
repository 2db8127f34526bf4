import { NormalEquations, solveSymmetric } from '../metaballs/least-squares';

const NUDGE = 1e-6;
const SHORTEST_STEP = 1 / 64;

export const sumOfSquares = (values: number[]): number => values.reduce((sum, value) => sum + value ** 2, 0);

/** Least squares for a few unknowns, with derivatives by differences. A step that does not help is halved. */
export function gaussNewton(
  residualsOf: (unknowns: number[]) => number[],
  start: number[],
  steps: number,
): number[] {
  let [unknowns, residuals] = [start, residualsOf(start)];
  const row = new Float32Array(start.length);
  for (let step = 0; step < steps; step++) {
    const nudged = unknowns.map((value, index) => residualsOf(unknowns.with(index, value + NUDGE)));
    const equations = new NormalEquations(start.length);
    residuals.forEach((residual, at) => {
      nudged.forEach((column, index) => (row[index] = (column[at] - residual) / NUDGE));
      equations.add(row, residual, 1);
    });
    const change = solveSymmetric(equations.matrix, equations.gradient);

    const [from, before] = [unknowns, sumOfSquares(residuals)];
    for (let share = 1; share >= SHORTEST_STEP && unknowns === from; share /= 2) {
      const tried = from.map((value, index) => value - share * change[index]);
      const left = residualsOf(tried);
      if (sumOfSquares(left) < before) [unknowns, residuals] = [tried, left];
    }
    if (sumOfSquares(residuals) > 0.9999 * before) break;
  }
  return unknowns;
}
