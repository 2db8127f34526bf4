import { onTestFinished } from 'vitest';
import { createClothSolver } from '../../src-core/cloth/cpu-solver';
import { testPlatform } from './platform';

/** A solver with these edits made, which is disposed of when the test ends. */
export async function solverWith(edits, settings = {}, platform = testPlatform) {
  const solver = await createClothSolver(platform, settings);
  onTestFinished(() => solver.dispose());
  for (const edit of edits) await solver.edit(edit);
  return solver;
}

/** Steps for so long, calling `each` after every frame, and returns the first cloth's positions. */
export async function runFor(solver, seconds, each = () => {}) {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) await each(await solver.step(), frame);
  return (await solver.snapshot())[0].positions;
}
