import { loadSystemLibrary, type NativeLibrary } from './native-library';

/** A steady clock in seconds. Times pass through its fields, since a number that is returned may be boxed. */
export interface Clock {
  now: number;
  due: number;
  /** Sets `now`. */
  read(): void;
  /** Returns once `due` has come. */
  wait(): void;
}

/** It leaves a few bytes of garbage at each reading, which only a loop that nobody feels can afford. */
export function plainClock(): Clock {
  const sleeper = new Int32Array(new SharedArrayBuffer(4));
  return {
    now: 0,
    due: 0,
    read() {
      this.now = performance.now() / 1000;
    },
    wait() {
      if (this.due > this.now) Atomics.wait(sleeper, 0, 0, 1000 * (this.due - this.now));
    },
  };
}

function windowsClock(kernel: NativeLibrary): Clock {
  /** A 64-bit count, low word first. */
  const words = new Uint32Array(2);
  const count = kernel.func('int QueryPerformanceCounter(void *)');
  kernel.func('int QueryPerformanceFrequency(void *)')(words);
  const rate = words[0] + 2 ** 32 * words[1];
  return {
    now: 0,
    due: 0,
    read() {
      count(words);
      this.now = (words[0] + 2 ** 32 * words[1]) / rate;
    },
    // Windows cannot sleep for less than a millisecond.
    wait() {
      while (this.now < this.due) this.read();
    },
  };
}

function posixClock(library: NativeLibrary): Clock {
  /** A `struct timespec` on a 64-bit, little-endian system. */
  const words = new Int32Array(4);
  const monotonic = process.platform === 'darwin' ? 6 : 1;
  const getTime = library.func('int clock_gettime(int, void *)');
  const sleep = library.func('int nanosleep(void *, void *)');
  return {
    now: 0,
    due: 0,
    read() {
      getTime(monotonic, words);
      this.now = words[0] + words[2] / 1e9;
    },
    wait() {
      if (this.due <= this.now) return;
      words[0] = 0;
      words[2] = 1e9 * (this.due - this.now);
      sleep(words, null);
    },
  };
}

/** The system's own clock, or the plain one where that cannot be reached. */
export async function systemClock(): Promise<Clock> {
  const library = (await loadSystemLibrary().catch(() => undefined))?.library;
  if (!library) return plainClock();
  return process.platform === 'win32' ? windowsClock(library) : posixClock(library);
}
