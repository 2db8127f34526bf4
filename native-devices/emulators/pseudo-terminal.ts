import { closeSync, constants, openSync } from 'node:fs';
import { ReadStream } from 'node:tty';

export interface PseudoTerminal {
  /** What a driver opens as its serial port. */
  path: string;
  /** The emulator's end. It blocks, unless asked not to. */
  descriptor: number;
  /** Hands over what the driver writes, as soon as it does. */
  listen(receive: (bytes: Buffer) => void): void;
  /** Closes the driver's end too, as pulling a USB adapter does. */
  close(): void;
}

/** Larger than any system's `struct termios`. */
const TERMIOS_BYTES = 256;

/** A raw pseudo-terminal: no echo, and no byte is translated. Windows has none. */
export async function openPseudoTerminal({ blocking = true } = {}): Promise<PseudoTerminal> {
  if (process.platform === 'win32') throw new Error('Serial emulators need Linux or macOS');
  const { default: koffi } = await import('koffi');
  const library = koffi.load(process.platform === 'darwin' ? 'libSystem.dylib' : 'libc.so.6');
  // Through Node, so that a child process does not inherit it and keep the line open.
  const descriptor = openSync(
    '/dev/ptmx',
    constants.O_RDWR | constants.O_NOCTTY | (blocking ? 0 : constants.O_NONBLOCK),
  );
  if (library.func('int grantpt(int)')(descriptor) || library.func('int unlockpt(int)')(descriptor)) {
    closeSync(descriptor);
    throw new Error(`No pseudo-terminal could be opened (error ${koffi.errno()})`);
  }
  const path: string = library.func('const char *ptsname(int)')(descriptor);
  // Held open, or the emulator's end would fail whenever no driver is connected.
  const held = openSync(path, constants.O_RDWR | constants.O_NOCTTY);
  const settings = Buffer.alloc(TERMIOS_BYTES);
  library.func('int tcgetattr(int, void *)')(held, settings);
  library.func('void cfmakeraw(void *)')(settings);
  library.func('int tcsetattr(int, int, void *)')(held, 0, settings);
  let stream: ReadStream | undefined;
  return {
    path,
    descriptor,
    listen: (receive) => void (stream = new ReadStream(descriptor).on('data', receive)),
    close() {
      // A stream owns its descriptor.
      if (stream) stream.destroy();
      else closeSync(descriptor);
      closeSync(held);
    },
  };
}
