import { deviceError } from '../../driver';
import type { NativeLibrary } from '../native-library';
import { BAUD_RATE, type SerialLine } from './line';

const GENERIC_READ_WRITE = 0xc0000000;
const OPEN_EXISTING = 3;
const ERROR_ACCESS_DENIED = 5;
/** The flags of a `DCB`: binary, DTR on, RTS on, and no flow control. */
const PLAIN_LINE = 0x1011;

/** serialport's handle on Windows is overlapped and tied to the main thread, so the haptic thread opens its own. */
export function openWindowsLine(path: string, kernel: NativeLibrary): SerialLine {
  const create = kernel.func('intptr_t CreateFileW(str16, uint32, uint32, void *, uint32, uint32, void *)');
  const lastError = kernel.func('uint32 GetLastError()');
  const getState = kernel.func('int GetCommState(intptr_t, void *)');
  const setState = kernel.func('int SetCommState(intptr_t, void *)');
  const setTimeouts = kernel.func('int SetCommTimeouts(intptr_t, void *)');
  const read = kernel.func('int ReadFile(intptr_t, void *, uint32, void *, void *)');
  const write = kernel.func('int WriteFile(intptr_t, void *, uint32, void *, void *)');
  const close = kernel.func('int CloseHandle(intptr_t)');

  // Ports above COM9 are found only under this prefix.
  const name = path.startsWith('\\\\') ? path : `\\\\.\\${path}`;
  const handle = create(name, GENERIC_READ_WRITE, 0, null, OPEN_EXISTING, 0, null);
  if (Number(handle) === -1) {
    throw lastError() === ERROR_ACCESS_DENIED
      ? deviceError('EBUSY', `Another program has ${path} open`)
      : deviceError('ENOENT', `${path} could not be opened`);
  }

  const settings = new Uint32Array(7);
  settings[0] = settings.byteLength;
  const known = getState(handle, settings);
  settings.set([BAUD_RATE, PLAIN_LINE], 1);
  // Eight bits, no parity, one stop bit.
  new Uint8Array(settings.buffer).set([8, 0, 0], 18);
  /** Between bytes, for each byte and in all for a read; for each byte and in all for a write. */
  const timeouts = Uint32Array.of(0, 0, 1, 0, 100);
  if (!known || !setState(handle, settings) || !setTimeouts(handle, timeouts)) {
    close(handle);
    throw deviceError('ENOENT', `${path} is not a serial port`);
  }

  const count = new Uint32Array(1);
  return {
    write(bytes) {
      if (!write(handle, bytes, bytes.length, count, null)) throw deviceError('ENOENT', 'The port has gone');
      if (count[0] < bytes.length) throw deviceError('ETIMEDOUT', 'The device takes no more bytes');
    },
    read(bytes, timeoutMs) {
      if (timeouts[2] !== timeoutMs) {
        timeouts[2] = timeoutMs;
        setTimeouts(handle, timeouts);
      }
      if (!read(handle, bytes, bytes.length, count, null)) throw deviceError('ENOENT', 'The port has gone');
      return count[0] === bytes.length;
    },
    close: () => void close(handle),
  };
}
