import type { BodyService } from '../src-core/body/worker';
import { lastingWorker, type Calls } from '../src-core/rpc';
import { platform } from './platform';

let worker: Calls<BodyService> | undefined;

export function bodyWorker(): Calls<BodyService> {
  return (worker ??= lastingWorker<BodyService>(() => platform.spawnWorker('body')));
}
