import type { FormatFunctions } from '../../src-core/formats/worker';
import { connectWorker, type Remote } from '../../src-core/rpc';
import { platform } from '../platform';
import { useStatus } from '../stores/status';

/** Started with the window and never stopped, so that work can be kept even after the host has gone. */
export const formats = connectWorker<FormatFunctions>(platform.spawnWorker('formats')).remote;

/** Runs long work in a worker of its own, shown in the status bar, where cancelling ends the worker. */
export async function runFormatTask<Result>(
  label: string,
  work: (remote: Remote<FormatFunctions>) => Promise<Result>,
): Promise<Result> {
  const { remote, close } = connectWorker<FormatFunctions>(platform.spawnWorker('formats'));
  const task = useStatus().startTask(label, close);
  try {
    return await work(remote);
  } finally {
    task.finish();
    close();
  }
}
