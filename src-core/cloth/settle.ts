import { largestMovement } from './movement';
import { FRAME, type ClothSolver, type StepReport } from './solver';

export interface SettleOptions {
  /** Simulated seconds after which to give up. */
  limit?: number;
  /** Called after each frame; it may throw to cancel. */
  onFrame?(report: StepReport): void;
}

export interface Settled {
  atRest: boolean;
  /** Simulated. */
  seconds: number;
  notices: string[];
}

/** Seconds for which rest must last. A fold can hang all but still for a while, and then fall. */
const PROOF = 1;

/** Runs the solver through sewing until its cloth hangs still. */
export async function settle(
  solver: ClothSolver,
  { limit = 30, onFrame }: SettleOptions = {},
): Promise<Settled> {
  const settled: Settled = { atRest: false, seconds: 0, notices: [] };
  for (let rested = 0; !settled.atRest && settled.seconds < limit; settled.seconds += FRAME) {
    const report = await solver.step();
    settled.notices.push(...report.notices);
    rested = report.phase === 'resting' ? rested + FRAME : 0;
    settled.atRest = rested >= PROOF;
    onFrame?.(report);
  }
  return settled;
}

/** Runs on, and returns the furthest that any vertex strays meanwhile, in metres. */
export async function furtherMovement(solver: ClothSolver, seconds = 1): Promise<number> {
  const before = await solver.snapshot();
  let furthest = 0;
  for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
    await solver.step();
    furthest = Math.max(furthest, largestMovement(before, await solver.snapshot()));
  }
  return furthest;
}
