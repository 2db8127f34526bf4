import { writeSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { linkTo, type Emulator } from '../../emulators/emulator';
import { openPseudoTerminal } from '../../emulators/pseudo-terminal';
import type { Firmware, Handle } from './handle';

export interface HapticEmulator extends Emulator {
  handle: Handle;
}

/** Puts a firmware on a pseudo-terminal, where it answers each request at once. */
export async function runHapticFirmware(path: string, firmware: Firmware): Promise<HapticEmulator> {
  const terminal = await openPseudoTerminal({ blocking: false });
  terminal.listen((bytes) => {
    const reply = firmware.receive(bytes);
    try {
      if (reply.length) writeSync(terminal.descriptor, reply);
    } catch {
      // Nobody is reading, and the reply is lost as on a real line.
    }
  });
  await linkTo(terminal.path, path);
  let closed: Promise<void> | undefined;
  return {
    address: path,
    handle: firmware.handle,
    send: ({ position }) => position && firmware.handle.leadTo(position),
    close: () => (closed ??= (terminal.close(), rm(path, { force: true }))),
  };
}
