import { FRAME, type ClothQueries, type ClothSolver } from '../solver';
import { efforts } from './effort';
import type { Simulation } from './simulation';

type Answers = {
  [Kind in keyof ClothQueries]: (
    request: ClothQueries[Kind]['request'],
  ) => Promise<ClothQueries[Kind]['answer']>;
};

/** Each call starts at once, so where the back end makes a step wait, the caller must keep calls in turn. */
export function solverOf(simulation: Simulation): ClothSolver {
  const answers: Answers = {
    statistics: () => simulation.statistics(),
    state: async () => simulation.asEdits(),
  };
  return {
    step: (duration = FRAME, quality = 'high') => simulation.step(duration, efforts[quality]),
    edit: async (edit) => simulation.edit(edit),
    query: (kind, request) => answers[kind](request),
    snapshot: async () => simulation.snapshot(),
    leaveCore: async (leave) => simulation.backend.leaveCore?.(leave),
    dispose: () => simulation.dispose(),
  };
}
