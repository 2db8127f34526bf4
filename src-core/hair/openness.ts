import type { Vector } from '../geometry/mesh';
import type { Strands } from './strands';

const CELL = 0.008;
const STEPS = 5;
/** Light passes a hair in part, and comes round it too. */
const OPACITY = 0.035;

/** The grid repeats every metre, which is further than one head of hair reaches sideways. */
const cellAt = (x: number, y: number, z: number): number =>
  (Math.floor(x / CELL) & 127) | ((Math.floor(z / CELL) & 127) << 7) | ((Math.floor(y / CELL) & 127) << 14);

let grid: Float32Array | undefined;

/** How many hairs deep each cell is. */
function coverOf({ starts, positions }: Strands, widths: number[]): Float32Array {
  const cover = (grid ??= new Float32Array(128 ** 3)).fill(0);
  for (let guide = 0; guide < widths.length; guide++) {
    for (let at = 3 * starts[guide]; at < 3 * starts[guide + 1] - 3; at += 3) {
      const x = positions[at + 3] - positions[at];
      const y = positions[at + 4] - positions[at + 1];
      const z = positions[at + 5] - positions[at + 2];
      const length = Math.sqrt(x * x + y * y + z * z);
      const count = Math.ceil(length / CELL);
      for (let share = 0.5 / count; share < 1; share += 1 / count) {
        const cell = cellAt(
          positions[at] + x * share,
          positions[at + 1] + y * share,
          positions[at + 2] + z * share,
        );
        cover[cell] += (widths[guide] * length) / (count * CELL * CELL);
      }
    }
  }
  return cover;
}

/**
 * For each point of the guides, the share of the light from around that reaches it through the hair outside it.
 * @param widths For each guide, the summed width of its hairs.
 */
export function opennessOf(guides: Strands, widths: number[], centre: Vector): Float32Array {
  const [{ starts, positions }, cover] = [guides, coverOf(guides, widths)];
  const openness = new Float32Array(positions.length / 3);
  for (let point = 0; point < openness.length; point++) {
    const x = positions[3 * point];
    const y = positions[3 * point + 1];
    const z = positions[3 * point + 2];
    // Away from the head, or from the line that hangs below it.
    const across = x - centre[0];
    const up = Math.max(0, y - centre[1]);
    const ahead = z - centre[2];
    const step = CELL / (Math.sqrt(across * across + up * up + ahead * ahead) || 1);
    let covered = 0;
    for (let count = 0.7; count < STEPS; count++)
      covered += cover[cellAt(x + across * step * count, y + up * step * count, z + ahead * step * count)];
    openness[point] = Math.exp(-OPACITY * covered);
  }
  // Along each guide, which hides the cells.
  return openness.map((value, point) => {
    const along = point % starts[1];
    return (
      (2 * value +
        openness[along ? point - 1 : point] +
        openness[along < starts[1] - 1 ? point + 1 : point]) /
      4
    );
  });
}
