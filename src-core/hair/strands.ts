/** Hairs as lines, each from its root to its tip. */
export interface Strands {
  /** Each strand's first point, and then the number of points. */
  starts: Uint32Array;
  positions: Float32Array;
  /** One for each point. */
  widths?: Float32Array;
  /** Three for each point. */
  colours?: Float32Array;
  /** Two for each strand. */
  rootUvs?: Float32Array;
}

export const strandCount = ({ starts }: Strands): number => starts.length - 1;

export const evenStarts = (strands: number, points: number): Uint32Array =>
  new Uint32Array(strands + 1).map((_, strand) => strand * points);

/** The distance from the root to each of a strand's points. */
export function distancesAlong({ starts, positions }: Strands, strand: number): number[] {
  let along = 0;
  return Array.from({ length: starts[strand + 1] - starts[strand] }, (_, index) => {
    const at = 3 * (starts[strand] + index);
    return index
      ? (along += Math.hypot(
          positions[at] - positions[at - 3],
          positions[at + 1] - positions[at - 2],
          positions[at + 2] - positions[at - 1],
        ))
      : 0;
  });
}

/** With the same number of points on every strand, evenly spread along it. */
export function resampled(strands: Strands, points: number): Strands {
  const count = strandCount(strands);
  const [before, shares] = [new Uint32Array(count * points), new Float32Array(count * points)];
  for (let strand = 0; strand < count; strand++) {
    const distances = distancesAlong(strands, strand);
    for (let point = 0, span = 0; point < points; point++) {
      const wanted = (distances.at(-1)! * point) / (points - 1);
      while (span < distances.length - 2 && distances[span + 1] < wanted) span++;
      before[strand * points + point] = strands.starts[strand] + span;
      shares[strand * points + point] =
        (wanted - distances[span]) / (distances[span + 1] - distances[span]) || 0;
    }
  }
  const carry = (values: Float32Array, width: number): Float32Array =>
    new Float32Array(before.length * width).map((_, index) => {
      const point = Math.floor(index / width);
      const from = before[point] * width + (index % width);
      return shares[point]
        ? values[from] + shares[point] * (values[from + width] - values[from])
        : values[from];
    });
  const { positions, widths, colours, rootUvs } = strands;
  return {
    starts: evenStarts(count, points),
    positions: carry(positions, 3),
    widths: widths && carry(widths, 1),
    colours: colours && carry(colours, 3),
    rootUvs,
  };
}
