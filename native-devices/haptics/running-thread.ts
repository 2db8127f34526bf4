import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Desk } from '../../src-core/haptics/desk';
import type { HapticDevice } from '../../src-core/haptics/device';
import { createMailboxMemory, Flag } from '../../src-core/haptics/mailbox';
import { deviceError } from '../driver';
import { drowsyCores } from './keep-awake';
import type { LinkRequest } from './link';
import type { ThreadData, ThreadNews } from './thread';

/** The build puts every module of the host in one folder. */
const BUILT_SCRIPT = new URL(/* @vite-ignore */ './worker-haptic-thread.js', import.meta.url);
const EXIT_PATIENCE_MS = 1000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface RunningThread {
  device: HapticDevice;
  desk: Desk;
  /** Whether the system runs it before ordinary threads. */
  prioritised: boolean;
  coresKeptAwake: number;
  /** Resolves when the thread has ended, with the reason unless it was asked to. */
  ended: Promise<Error | undefined>;
  stop(): Promise<void>;
}

/** Lets the thread send zero force before the process ends. Gives the function that undoes this. */
function stopOnExit(flags: Int32Array): () => void {
  const stopNow = (): void => {
    Atomics.store(flags, Flag.stop, 1);
    Atomics.wait(flags, Flag.stopped, 0, EXIT_PATIENCE_MS);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    stopNow();
    forget();
    // Listening has taken the signal's own effect away.
    if (!process.listenerCount(signal)) process.kill(process.pid, signal);
  };
  const forget = (): void => {
    process.off('exit', stopNow);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  process.on('exit', stopNow);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  return forget;
}

export async function startThread(
  request: LinkRequest,
  script: URL | string = BUILT_SCRIPT,
): Promise<RunningThread> {
  const coresKeptAwake = request.protocol === 'on-screen' ? 0 : await drowsyCores();
  const memory = createMailboxMemory();
  const flags = new Int32Array(memory.flags);
  const worker = new Worker(script, {
    name: 'haptic loop',
    execArgv: [],
    workerData: { request, memory } satisfies ThreadData,
  });
  const forget = stopOnExit(flags);
  let failure: Error | undefined;
  worker.on('error', (error) => (failure ??= error));
  worker.on('message', (news: ThreadNews) => {
    if (news.type === 'failed') failure ??= deviceError(news.code ?? '', news.message);
  });
  const ended = new Promise<Error | undefined>((resolve) =>
    worker.once('exit', () => {
      forget();
      Atomics.store(flags, Flag.stopped, 1);
      resolve(failure);
    }),
  );

  const [news] = (await Promise.race([once(worker, 'message'), ended.then(() => [])])) as ThreadNews[];
  if (news?.type !== 'opened') throw (await ended) ?? new Error('The haptic thread did not start');
  for (let core = 0; core < coresKeptAwake; core++) {
    // The loop runs without them, if less evenly.
    new Worker(script, { execArgv: [], workerData: memory.flags }).on('error', () => {}).unref();
  }
  return {
    coresKeptAwake,
    device: news.device,
    desk: new Desk(memory),
    prioritised: news.prioritised,
    ended,
    async stop() {
      Atomics.store(flags, Flag.stop, 1);
      await ended;
    },
  };
}
