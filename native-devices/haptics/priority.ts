import { setPriority } from 'node:os';
import { loadLibrary, loadSystemLibrary } from './native-library';

const SCHED_FIFO = 1;
const LOW_REAL_TIME = 10;
const PR_SET_TIMERSLACK = 29;
const THREAD_PRIORITY_TIME_CRITICAL = 15;
const QOS_CLASS_USER_INTERACTIVE = 0x21;

/** Asks the system to run this thread before the solvers. True if it agreed; the loop runs either way. */
export async function raisePriority(): Promise<boolean> {
  try {
    const { library } = await loadSystemLibrary();
    if (process.platform === 'darwin') {
      return library.func('int pthread_set_qos_class_self_np(int, int)')(QOS_CLASS_USER_INTERACTIVE, 0) === 0;
    }
    if (process.platform === 'win32') {
      (await loadLibrary(['winmm.dll'], 'the timer library')).library.func('uint timeBeginPeriod(uint)')(1);
      const thread = library.func('intptr_t GetCurrentThread()')();
      return (
        library.func('int SetThreadPriority(intptr_t, int)')(thread, THREAD_PRIORITY_TIME_CRITICAL) !== 0
      );
    }
    // On Linux these three act on the calling thread alone.
    library.func('int prctl(int, ulong, ulong, ulong, ulong)')(PR_SET_TIMERSLACK, 1, 0, 0, 0);
    const schedule = library.func('int sched_setscheduler(int, int, void *)');
    if (schedule(0, SCHED_FIFO, Int32Array.of(LOW_REAL_TIME)) === 0) return true;
    setPriority(-19);
    return true;
  } catch {
    return false;
  }
}
