import { constants } from 'node:os';
import { deviceError } from '../../driver';
import { loadSystemLibrary } from '../native-library';
import type { SerialLine } from './line';

const { EAGAIN, EINTR } = constants.errno;
const WRITE_TIMEOUT_MS = 100;

/**
 * Reads and writes a port that the host has opened, through the C library: Node's own calls would make an
 * error object for each read that comes too early. It waits with `select`, since macOS cannot `poll` a port.
 */
export async function openPosixLine(descriptor: number): Promise<SerialLine> {
  const { koffi, library } = await loadSystemLibrary();
  // Declared `int`: koffi would box a 64-bit count.
  const read = library.func('int read(int, void *, size_t)');
  const write = library.func('int write(int, void *, size_t)');
  const select = library.func('int select(int, void *, void *, void *, void *)');
  const set = new Int32Array(32 + (descriptor >> 5));
  /** A `struct timeval` on a 64-bit, little-endian system. */
  const timeout = new Int32Array(4);
  const scratch = new Uint8Array(256);

  function ready(writing: boolean, timeoutMs: number): boolean {
    for (;;) {
      set[descriptor >> 5] = 1 << (descriptor & 31);
      timeout[0] = (timeoutMs / 1000) | 0;
      timeout[2] = (timeoutMs % 1000) * 1000;
      const count: number = select(descriptor + 1, writing ? null : set, writing ? set : null, null, timeout);
      if (count >= 0 || koffi.errno() !== EINTR) return count !== 0;
    }
  }

  /** A count of bytes, from what a call returned. */
  function moved(result: number): number {
    if (result > 0) return result;
    if (result < 0 && (koffi.errno() === EAGAIN || koffi.errno() === EINTR)) return 0;
    throw deviceError('ENOENT', 'The port has gone');
  }

  return {
    write(bytes) {
      for (let sent = moved(write(descriptor, bytes, bytes.length)); sent < bytes.length;) {
        if (!ready(true, WRITE_TIMEOUT_MS)) throw deviceError('ETIMEDOUT', 'The device takes no more bytes');
        sent += moved(write(descriptor, bytes.subarray(sent), bytes.length - sent));
      }
    },
    read(bytes, timeoutMs) {
      for (let filled = 0; filled < bytes.length;) {
        if (!ready(false, timeoutMs)) return false;
        const count = moved(read(descriptor, scratch, Math.min(scratch.length, bytes.length - filled)));
        for (let index = 0; index < count; index++) bytes[filled++] = scratch[index];
      }
      return true;
    },
    // The port is the host's to close.
    close() {},
  };
}
