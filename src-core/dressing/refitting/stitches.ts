import { distance, vertexAt } from '../../body/vectors';
import type { Drape } from '../garment';

const SHUT = 1e-4;

/** A drape's stitches are all shut, except for a moment after a seam has been added to its pattern. */
export function stitchesOf(
  { mesh: { stitches }, positions }: Pick<Drape, 'mesh' | 'positions'>,
  which: 'open' | 'shut',
): Uint32Array {
  return stitches.filter(
    (vertex, end) =>
      distance(vertexAt(positions, vertex), vertexAt(positions, stitches[end ^ 1])) < SHUT ===
      (which === 'shut'),
  );
}
