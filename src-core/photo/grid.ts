// Squares of values, row by row from the top.

/** Between cells. Beyond the square, its edge goes on. */
export function valueAt(values: Float32Array, side: number, x: number, y: number): number {
  const column = Math.max(0, Math.min(side - 1.001, x - 0.5));
  const row = Math.max(0, Math.min(side - 1.001, y - 0.5));
  const left = Math.floor(column);
  const top = Math.floor(row);
  const at = top * side + left;
  const upper = values[at] + (values[at + 1] - values[at]) * (column - left);
  const lower = values[at + side] + (values[at + side + 1] - values[at + side]) * (column - left);
  return upper + (lower - upper) * (row - top);
}

export function enlarge(values: Float32Array, side: number): Float32Array {
  const from = Math.sqrt(values.length);
  if (from === side) return values;
  const result = new Float32Array(side * side);
  for (let y = 0; y < side; y++)
    for (let x = 0; x < side; x++)
      result[y * side + x] = valueAt(values, from, ((x + 0.5) * from) / side, ((y + 0.5) * from) / side);
  return result;
}

/** Each square of `step` cells becomes its mean. */
function shrink(values: Float32Array, step: number): Float32Array {
  const side = Math.sqrt(values.length);
  const result = new Float32Array(values.length / step ** 2);
  for (let y = 0; y < side; y++) {
    const start = Math.floor(y / step) * (side / step);
    for (let x = 0; x < side; x++)
      result[start + Math.floor(x / step)] += values[y * side + x] / (step * step);
  }
  return result;
}

/** One pass of a box filter along the rows of a square, written out as columns. */
function boxPass(from: Float32Array, to: Float32Array, side: number, radius: number): void {
  for (let row = 0; row < side; row++) {
    const start = row * side;
    let sum = 0;
    for (let x = -radius; x < side; x++) {
      if (x + radius < side) sum += from[start + x + radius];
      if (x > radius) sum -= from[start + x - radius - 1];
      if (x >= 0) to[x * side + row] = sum / (2 * radius + 1);
    }
  }
}

/** Nearly a Gaussian of `spread` cells, with 0 beyond the edges. The side must be a multiple of 8. */
export function blur(values: Float32Array, spread: number): Float32Array {
  // A broad blur loses nothing on a coarser grid.
  const step = [8, 4, 2].find((each) => spread >= 2 * each) ?? 1;
  const result = shrink(values, step);
  const turned = new Float32Array(result.length);
  const [side, radius] = [Math.sqrt(result.length), Math.max(1, Math.round(spread / step - 0.5))];
  for (let pass = 0; pass < 3; pass++) {
    boxPass(result, turned, side, radius);
    boxPass(turned, result, side, radius);
  }
  return enlarge(result, side * step);
}

/**
 * Each channel's mean nearby, among cells as they are weighted (normalised convolution: Knutsson and Westin 1993).
 * Where there is next to no weight, it is the channel's `otherwise`.
 */
export function meansNearby(
  channels: Float32Array[],
  weights: Float32Array,
  spread: number,
  otherwise: (channel: number, cell: number) => number,
): Float32Array[] {
  const trace = 1e-3;
  const totals = blur(weights, spread);
  return channels.map((values, channel) => {
    const weighted = new Float32Array(values.length);
    for (let i = 0; i < values.length; i++) weighted[i] = values[i] * weights[i];
    const means = blur(weighted, spread);
    for (let i = 0; i < means.length; i++)
      means[i] = (means[i] + trace * otherwise(channel, i)) / (totals[i] + trace);
    return means;
  });
}
