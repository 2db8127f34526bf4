import type { CardFunctions } from '../../../../src-core/hair/short/worker';
import { connectWorker, type Remote } from '../../../../src-core/rpc';
import { platform } from '../../../platform';
import { taskRunner } from '../../../task-runner';

let shared: Remote<CardFunctions> | undefined;

/** For what keeps the viewport in step with the document. */
export const cardWorker = (): Remote<CardFunctions> =>
  (shared ??= connectWorker<CardFunctions>(platform.spawnWorker('cards')).remote);

export const runCardTask = taskRunner<CardFunctions>('cards');
