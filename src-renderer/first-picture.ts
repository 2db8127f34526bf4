import type { WorkerHandle, WorkerName } from '../src-core/platform';
import { platform } from './platform';

/** Nothing waits longer for a picture, which may never come. */
const PATIENCE_MS = 5000;

let open: () => void;
let opened = false;

/** What the first screen does not need waits for this: a figure on screen, or the user's first move. */
export const firstPicture = new Promise<void>((resolve) => (open = resolve));
export const hasFirstPicture = (): boolean => opened;

export function showFirstPicture(): void {
  opened = true;
  open();
}

const firstMove = new Promise<unknown>((moved) => {
  for (const type of ['pointerdown', 'keydown', 'dragenter', 'wheel'])
    addEventListener(type, moved, { capture: true, once: true, passive: true });
});

setTimeout(showFirstPicture, PATIENCE_MS);
void firstMove.then(showFirstPicture);

/**
 * A worker that starts after the first picture. Messages wait for it.
 * @param onDemand It starts at the user's first move instead, or at the first message.
 */
export function deferredWorker(name: WorkerName, onDemand = false): WorkerHandle {
  let demand: () => void;
  const wanted = onDemand
    ? Promise.race([firstMove, new Promise<void>((resolve) => (demand = resolve))])
    : firstPicture;
  let worker: WorkerHandle | undefined;
  const waiting: ((worker: WorkerHandle) => void)[] = [];
  const use = (action: (worker: WorkerHandle) => void): void =>
    void (worker ? action(worker) : waiting.push(action));
  void wanted.then(() => {
    worker = platform.spawnWorker(name);
    for (const action of waiting.splice(0)) use(action);
  });
  return {
    post(message, transfer) {
      use((started) => started.post(message, transfer));
      if (onDemand) demand();
    },
    listen: (receive) => use((started) => started.listen(receive)),
    onError: (receive) => use((started) => started.onError(receive)),
    terminate: () => use((started) => started.terminate()),
  };
}
