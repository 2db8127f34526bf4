import { onScopeDispose, shallowReactive, watch } from 'vue';
import type { FormatFunctions } from '../../../../src-core/formats/worker';
import { InputError } from '../../../../src-core/input-error';
import { connectWorker, type Remote } from '../../../../src-core/rpc';
import { platform } from '../../../platform';
import { useNotices } from '../../../stores/notices';

export interface Outcome<Result> {
  result?: Result;
  fault?: string;
  busy: boolean;
}

/** Keeps a result up to date with its source in a worker, which ends with the component. */
export function useInBackground<Source, Result>(
  source: () => Source,
  work: (formats: Remote<FormatFunctions>, from: Source) => Promise<Result>,
): Outcome<Result> {
  const { remote, close } = connectWorker<FormatFunctions>(platform.spawnWorker('formats'));
  const outcome = shallowReactive<Outcome<Result>>({ busy: true });
  let [latest, running]: [Source | undefined, boolean] = [undefined, false];
  onScopeDispose(close);

  // What changes while the worker is busy is worked out once, afterwards.
  async function run(): Promise<void> {
    const from = latest!;
    running = outcome.busy = true;
    try {
      Object.assign(outcome, { result: await work(remote, from), fault: undefined });
    } catch (error) {
      if (error instanceof InputError) Object.assign(outcome, { result: undefined, fault: error.message });
      else useNotices().report(error);
    }
    running = outcome.busy = false;
    if (latest !== from) await run();
  }
  watch(source, (from) => ((latest = from), running || run()), { immediate: true });
  return outcome;
}
