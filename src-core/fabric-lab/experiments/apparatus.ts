import { largestMovement } from '../../cloth/movement';
import type { ClothSolver } from '../../cloth/solver';
import type { Specimen } from '../specimen';

/** Told as an experiment goes on, from 0 to 1, with the specimen as it then is. It may throw to cancel. */
export type Watcher = (progress: number, specimen: Specimen) => void;

export interface Stillness {
  /** Still means that no vertex has gone further than this in so many frames. */
  metres: number;
  frames: number;
  /** How often to wait so long before giving up. */
  tries: number;
}

/** Steps until the specimen is still, and gives its positions. A solver that diverges has no result. */
export async function untilStill(
  solver: ClothSolver,
  { metres, frames, tries }: Stillness,
  look?: (positions: Float32Array, attempt: number) => void,
): Promise<{ positions: Float32Array; still: boolean }> {
  let before = await solver.snapshot();
  for (let attempt = 1; ; attempt++) {
    for (let frame = 0; frame < frames; frame++) {
      const { notices } = await solver.step();
      if (notices.length) throw new Error('The solver could not follow this fabric through the test.');
    }
    const now = await solver.snapshot();
    const still = largestMovement(before, now) < metres;
    look?.(now[0].positions, attempt);
    if (still || attempt === tries) return { positions: now[0].positions, still };
    before = now;
  }
}
