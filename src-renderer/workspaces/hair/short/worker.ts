import type { CardFunctions } from '../../../../src-core/hair/short/worker';
import { connectWorker, type Remote } from '../../../../src-core/rpc';
import { platform } from '../../../platform';
import { useStatus } from '../../../stores/status';

const open = () => connectWorker<CardFunctions>(platform.spawnWorker('cards'));
let shared: Remote<CardFunctions> | undefined;

/** For what keeps the viewport in step with the document. */
export const cardWorker = (): Remote<CardFunctions> => (shared ??= open().remote);

/** Runs what the user asked for in a worker of its own, which cancelling ends. */
export async function runCardTask<Result>(
  label: string,
  work: (remote: Remote<CardFunctions>) => Promise<Result>,
): Promise<Result> {
  const { remote, close } = open();
  const task = useStatus().startTask(label, close);
  try {
    return await work(remote);
  } finally {
    task.finish();
    close();
  }
}
