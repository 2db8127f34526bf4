import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import type { Platform } from '../../src-core/platform';
import { createNodePlatform, nodePort } from '../../src-main/platform';

export const repository = join(import.meta.dirname, '../..');

/** One thread and no build but `npm run assets`: a worker's `serve` runs here, behind a real channel. */
export const testPlatform: Platform = {
  readAsset: async (name) => new Uint8Array(await readFile(join(repository, '.generated/assets', name))),
  spawnWorker(name) {
    const { port1, port2 } = new MessageChannel();
    const serving = import(/* @vite-ignore */ join(repository, 'src-core', name, 'worker.ts')).then(
      ({ serve }) => serve(nodePort(port2), testPlatform),
    );
    return {
      ...nodePort(port1),
      onError: (receive) => void serving.catch(receive),
      terminate: () => port1.close(),
    };
  },
  cores: 1,
  threads: 1,
  sharedMemory: true,
};

/** Real threads, from the last `npm run build`. */
export const builtPlatform: Platform = createNodePlatform(join(repository, 'out'));
