import { pagePort } from '../src-core/document/page-port';
import { threadBudget, type Platform, type Port } from '../src-core/platform';
import { handOn, openHapticChannel } from './haptic-channel';

/** The studio's address. The build puts every module of the window, workers too, directly in `bundle/`. */
export const studioUrl = import.meta.url.replace(/bundle\/[^/]*$/, '');

/** Holds messages back until someone listens, as Node's ports do. */
export function browserPort(target: Pick<Worker, 'postMessage' | 'onmessage'>): Port {
  const listeners: ((message: unknown) => void)[] = [];
  const waiting: unknown[] = [];
  target.onmessage = ({ data, ports }) => {
    if (ports.length) return handOn(ports[0]);
    if (!listeners.length) waiting.push(data);
    for (const receive of listeners) receive(data);
  };
  return {
    post: (message, transfer = []) => target.postMessage(message, transfer),
    listen(receive) {
      listeners.push(receive);
      for (const message of waiting.splice(0)) receive(message);
    },
  };
}

/** For the window and for its workers alike. */
export const platform: Platform = {
  async readAsset(name) {
    const response = await fetch(`${studioUrl}assets/${name}`);
    if (!response.ok) throw new Error(`The asset ${name} could not be loaded (${response.status})`);
    return new Uint8Array(await response.arrayBuffer());
  },
  spawnWorker(name) {
    const worker = new Worker(`${studioUrl}bundle/worker-${name}.js`, { type: 'module', name });
    return {
      ...pagePort(browserPort(worker)),
      onError: (receive) =>
        worker.addEventListener('error', (event) =>
          receive(new Error(event.message || `The ${name} worker could not start`)),
        ),
      terminate: () => worker.terminate(),
    };
  },
  openHapticChannel: () => openHapticChannel(studioUrl),
  cores: navigator.hardwareConcurrency,
  threads: crossOriginIsolated ? threadBudget(navigator.hardwareConcurrency) : 1,
  sharedMemory: crossOriginIsolated,
};

export function runWorker(serve: (port: Port, platform: Platform) => unknown): void {
  serve(pagePort(browserPort(self as unknown as Worker)), platform);
}
