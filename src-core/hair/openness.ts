import type { Vector } from '../geometry/mesh';
import type { Strands } from './strands';

const CELL = 0.008;
const STEPS = 5;
/** Light passes a hair in part, and comes round it too. */
const OPACITY = 0.035;

/**
 * For each point of the guides, the share of the light from around that reaches it through the hair outside it.
 * @param widths For each guide, the summed width of its hairs.
 */
export function opennessOf({ starts, positions }: Strands, widths: number[], centre: Vector): Float32Array {
  const cover = new Map<number, number>();
  const keyOf = (x: number, y: number, z: number): number =>
    (Math.round((x - centre[0]) / CELL) & 255) |
    ((Math.round((y - centre[1]) / CELL) & 511) << 8) |
    ((Math.round((z - centre[2]) / CELL) & 255) << 17);
  widths.forEach((width, guide) => {
    for (let at = 3 * starts[guide]; at < 3 * starts[guide + 1] - 3; at += 3) {
      const [x, y, z] = [
        positions[at + 3] - positions[at],
        positions[at + 4] - positions[at + 1],
        positions[at + 5] - positions[at + 2],
      ];
      const length = Math.hypot(x, y, z);
      const count = Math.ceil(length / CELL);
      for (let share = 0.5 / count; share < 1; share += 1 / count) {
        const key = keyOf(
          positions[at] + x * share,
          positions[at + 1] + y * share,
          positions[at + 2] + z * share,
        );
        cover.set(key, (cover.get(key) ?? 0) + (width * length) / count / CELL ** 2);
      }
    }
  });
  const openness = new Float32Array(positions.length / 3).map((_, point) => {
    const [x, y, z] = [positions[3 * point], positions[3 * point + 1], positions[3 * point + 2]];
    // Away from the head, or from the line that hangs below it.
    const [across, up, ahead] = [x - centre[0], Math.max(0, y - centre[1]), z - centre[2]];
    const step = CELL / (Math.hypot(across, up, ahead) || 1);
    let covered = 0;
    for (let count = 0.7; count < STEPS; count++)
      covered +=
        cover.get(keyOf(x + across * step * count, y + up * step * count, z + ahead * step * count)) ?? 0;
    return Math.exp(-OPACITY * covered);
  });
  // Along each guide, which hides the cells.
  return openness.map((value, point) => {
    const [along, last] = [point % starts[1], starts[1] - 1];
    return (2 * value + openness[along ? point - 1 : point] + openness[along < last ? point + 1 : point]) / 4;
  });
}
