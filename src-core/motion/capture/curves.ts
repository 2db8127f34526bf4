/** How much a curve resists sloping and bending, each as the number of frames over which that spreads a change. */
export interface Smoothness {
  tension?: number;
  stiffness?: number;
}

/** A weight that a curve all but obeys. */
export const PINNED = 1e8;

/**
 * The curve x that makes Σ weight (x − target)² + tension² x′² + stiffness⁴ x″² least over a whole clip. Its normal
 * equations have five bands, so LDLᵀ solves them in linear time.
 * @param width How many numbers each frame has.
 */
export function fitCurve(
  targets: ArrayLike<number>,
  weights: ArrayLike<number> | number,
  { tension = 0, stiffness = 0 }: Smoothness,
  width = 1,
): Float64Array {
  const count = targets.length / width;
  // Two spare rows spare the loops their edge cases.
  const [diagonal, first, second] = [0, 0, 0].map(() => new Float64Array(count + 2));
  const curve = new Float64Array(width * (count + 2));
  const [slope, bend] = [tension ** 2, stiffness ** 4];
  for (let row = 0; row < count; row++) {
    const weight = typeof weights === 'number' ? weights : weights[row];
    diagonal[row] += weight;
    for (let at = width * row; at < width * (row + 1); at++) curve[at] = weight * targets[at];
    if (row + 1 < count) {
      diagonal[row] += slope;
      diagonal[row + 1] += slope;
      first[row] -= slope;
    }
    if (row + 2 < count) {
      diagonal[row] += bend;
      diagonal[row + 1] += 4 * bend;
      diagonal[row + 2] += bend;
      first[row] -= 2 * bend;
      first[row + 1] -= 2 * bend;
      second[row] += bend;
    }
  }
  for (let row = 0; row < count; row++) {
    const near = first[row] / diagonal[row];
    const far = second[row] / diagonal[row];
    diagonal[row + 1] -= near * first[row];
    first[row + 1] -= near * second[row];
    diagonal[row + 2] -= far * second[row];
    for (let at = width * row; at < width * (row + 1); at++) {
      curve[at + width] -= near * curve[at];
      curve[at + 2 * width] -= far * curve[at];
    }
  }
  for (let row = count - 1; row >= 0; row--)
    for (let at = width * row; at < width * (row + 1); at++)
      curve[at] =
        (curve[at] - first[row] * curve[at + width] - second[row] * curve[at + 2 * width]) / diagonal[row];
  return curve.subarray(0, width * count);
}

/** Likewise for vectors, three numbers a frame. */
export function fitVectors(
  targets: ArrayLike<number>,
  weights: ArrayLike<number> | number,
  smoothness: Smoothness,
): Float64Array {
  return fitCurve(targets, weights, smoothness, 3);
}

/** Raises a curve, as smoothly as it can, until it is nowhere below `least`. */
export function raiseCurve(
  curve: Float64Array,
  least: ArrayLike<number>,
  smoothness: Smoothness,
): Float64Array {
  let raised = curve;
  for (let round = 0; round < 8; round++) {
    const lack = raised.map((value, frame) => Math.max(0, least[frame] - value));
    const most = lack.reduce((a, b) => Math.max(a, b), 0);
    if (most < 1e-6) break;
    // Later rounds overshoot, so that they end above the bound and leave no corner.
    const rise = fitCurve(
      lack,
      lack.map((value) => (value > 0 ? 30 : 1)),
      smoothness,
    );
    raised = raised.map((value, frame) => value + (1 + round / 4) * Math.max(0, rise[frame]));
  }
  return raised.map((value, frame) => Math.max(value, least[frame]));
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
}

/** Frames `from` to `to`, with the first and without the last. */
export type Run = [from: number, to: number];

export function runsOf(count: number, holds: (frame: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let frame = 0; frame < count; frame++) {
    if (!holds(frame)) continue;
    const last = runs.at(-1);
    if (last?.[1] === frame) last[1]++;
    else runs.push([frame, frame + 1]);
  }
  return runs;
}
