import { MathUtils } from 'three';
import { solveSymmetric } from '../../metaballs/least-squares';
import type { Control } from './controls';

/** What is wanted of one tape. */
export interface Aim {
  value: number;
  /** For a typed tape: what a metre of error costs. It is met exactly unless that costs the controls more. */
  priority?: number;
  /** For one that follows: its standard deviation. */
  spread: number;
}

/** In metres: an error of a typed tape below this counts as none. */
const SLACK = 5e-5;
const ROUNDS = 12;
/** A stiffness that no error outweighs. */
const HOLDING = 1e14;

function weighedDot(first: Float32Array, second: Float32Array, weights: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += first[i] * second[i] * weights[i];
  return sum;
}

/** The tapes as a function of the controls' amounts, linear on either side of 0. */
export class TapeModel {
  private readonly offsets: number[];
  private readonly rows: Float32Array[];

  /** @param tapes With every amount at 0. */
  constructor(
    private readonly controls: Control[],
    slopes: Float32Array,
    tapes: readonly number[],
  ) {
    this.offsets = [...tapes];
    this.rows = Array.from({ length: 2 * controls.length }, (_, row) =>
      slopes.subarray(row * tapes.length, (row + 1) * tapes.length),
    );
  }

  /** Makes the model agree with a tape that was taken at these amounts. */
  correct(tape: number, amounts: number[], value: number): void {
    this.offsets[tape] += value - this.predict(tape, amounts);
  }

  /** The amounts that come nearest to the aims with the least change, by reweighted least squares within their ranges. */
  solve(aims: Aim[], start: number[]): number[] {
    const amounts = [...start];
    for (let round = 0; round < ROUNDS; round++) {
      const errors = Float32Array.from(aims, ({ value }, tape) => value - this.predict(tape, amounts));
      // The first round trusts that the typed tapes can be met; later ones let go of those that cannot.
      const weights = Float32Array.from(aims, ({ priority, spread }, tape) =>
        priority ? priority / (round ? Math.hypot(errors[tape], SLACK) : 20 * SLACK) : spread ** -2,
      );
      const step = this.step(amounts, errors, weights);
      step.forEach((change, control) => (amounts[control] += change));
      if (round && step.every((change) => Math.abs(change) < 1e-3)) break;
    }
    return amounts;
  }

  private slopesOf(control: number, way: number): Float32Array {
    return this.rows[2 * control + (way < 0 ? 0 : 1)];
  }

  private predict(tape: number, amounts: number[]): number {
    let value = this.offsets[tape];
    for (let control = 0; control < amounts.length; control++)
      value += amounts[control] * this.slopesOf(control, amounts[control])[tape];
    return value;
  }

  /** One Gauss-Newton step. A control stops at its range and at its kink, and the others are solved again. */
  private step(amounts: number[], errors: Float32Array, weights: Float32Array): Float64Array {
    const size = amounts.length;
    const [matrix, right] = [new Float64Array(size * size), new Float64Array(size)];
    // From the kink, a control goes the way that the errors pull it harder.
    const ways = amounts.map(
      (amount, control) =>
        Math.sign(amount) ||
        (weighedDot(this.slopesOf(control, 1), errors, weights) +
          weighedDot(this.slopesOf(control, -1), errors, weights) >
        0
          ? 1
          : -1),
    );
    for (let i = 0; i < size; i++) {
      const [row, stiffness] = [this.slopesOf(i, ways[i]), this.controls[i].ease ** -2];
      for (let j = 0; j <= i; j++) matrix[i * size + j] = weighedDot(row, this.slopesOf(j, ways[j]), weights);
      matrix[i * size + i] += stiffness;
      right[i] = weighedDot(row, errors, weights) - stiffness * amounts[i];
    }
    const held = new Uint8Array(size);
    for (;;) {
      const step = solveSymmetric(matrix.slice(), right);
      let stopped = false;
      for (let i = 0; i < size; i++) {
        const { range } = this.controls[i];
        const allowed =
          MathUtils.clamp(amounts[i] + step[i], ways[i] < 0 ? range[0] : 0, ways[i] < 0 ? 0 : range[1]) -
          amounts[i];
        if (!held[i] && Math.abs(allowed - step[i]) > 1e-9) {
          [held[i], stopped] = [1, true];
          matrix[i * size + i] += HOLDING;
          right[i] += HOLDING * allowed;
        }
        step[i] = allowed;
      }
      if (!stopped) return step;
    }
  }
}
