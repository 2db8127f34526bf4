import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Flag } from '../../src-core/haptics/mailbox';
import { loadSystemLibrary } from './native-library';

const SCHED_IDLE = 5;
/** Beyond this, keeping them all busy would waste too much. */
const MOST_CORES = 4;

/**
 * In a virtual machine without an idle driver, a core with nothing to do goes back to the hypervisor, and the
 * loop or the port's driver may wait milliseconds to have it again. This is how many need keeping awake.
 */
export async function drowsyCores(): Promise<number> {
  const read = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');
  const cores = availableParallelism();
  if (process.platform !== 'linux' || cores > MOST_CORES) return 0;
  const driver = await read('/sys/devices/system/cpu/cpuidle/current_driver');
  return /^(none)?\s*$/.test(driver) && /\bhypervisor\b/.test(await read('/proc/cpuinfo')) ? cores : 0;
}

/** Spins until the haptic thread has stopped, in the class that runs only when nothing else wants the core. */
export async function keepAwake(memory: SharedArrayBuffer): Promise<void> {
  const flags = new Int32Array(memory);
  const { library } = await loadSystemLibrary();
  if (library.func('int sched_setscheduler(int, int, void *)')(0, SCHED_IDLE, Int32Array.of(0))) return;
  while (!Atomics.load(flags, Flag.stopped) && !Atomics.load(flags, Flag.stop));
}
