import type { WorkerName } from '../src-core/platform';
import { connectWorker, type Remote } from '../src-core/rpc';
import { platform } from './platform';
import { useStatus } from './stores/status';

/**
 * Gives a way to run long work in a worker of its own, shown in the status bar, where cancelling ends the worker.
 * The worker may call `progress` to fill the bar.
 */
export const taskRunner =
  <Functions extends object>(name: WorkerName) =>
  async <Result>(label: string, work: (remote: Remote<Functions>) => Promise<Result>): Promise<Result> => {
    const { remote, close } = connectWorker<Functions>(platform.spawnWorker(name), {
      progress: (fraction: number, doing: string) =>
        task.update(fraction, `${label}: ${doing.toLowerCase()}`),
    });
    const task = useStatus().startTask(label, close);
    try {
      return await work(remote);
    } finally {
      task.finish();
      close();
    }
  };
