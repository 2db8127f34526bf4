import { readSync, writeSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Sample } from '../../src-core/devices/sample';
import type { DeviceOptions } from '../driver';
import { linkTo, type Emulator } from './emulator';
import { openPseudoTerminal } from './pseudo-terminal';

/** A serial device's behaviour. Text holds one character a byte. */
export interface Firmware {
  /** The first command whose pattern matches the start of what is unread is run. */
  commands?: [pattern: RegExp, run: (...match: string[]) => string | Buffer | void][];
  /** Matches the start of a command that is not whole yet. Any other byte is dropped. */
  incomplete?: RegExp;
  /** The device is moved. Gives what it sends at once. */
  move(sample: Sample): Buffer | void;
  /** Gives what it sends unasked, a hundred times a second. */
  tick?(): Buffer | undefined;
  options?: DeviceOptions;
}

export interface SerialEmulator extends Emulator {
  send(sample: Sample): void;
  sendBytes(bytes: Uint8Array): void;
  /** The last few thousand bytes that it was sent, a character each. */
  heard(): string;
}

const TICK_MS = 10;

export async function runFirmware(path: string, firmware: Firmware): Promise<SerialEmulator> {
  const terminal = await openPseudoTerminal({ blocking: false });
  const buffer = Buffer.alloc(4096);
  let [unread, heard] = ['', ''];
  let open = true;

  function sendBytes(bytes: Uint8Array | string | void): void {
    try {
      if (open && bytes?.length)
        writeSync(terminal.descriptor, typeof bytes === 'string' ? Buffer.from(bytes, 'latin1') : bytes);
    } catch {
      // Nobody is reading, and the bytes are lost as on a real line.
    }
  }

  function read(): string {
    try {
      return buffer.toString('latin1', 0, readSync(terminal.descriptor, buffer));
    } catch {
      return '';
    }
  }

  const timer = setInterval(() => {
    const text = read();
    heard = (heard + text).slice(-buffer.length);
    for (unread += text; unread;) {
      const [pattern, run] = firmware.commands?.find(([each]) => each.test(unread)) ?? [];
      const match = pattern?.exec(unread);
      if (!match && firmware.incomplete?.test(unread)) break;
      unread = unread.slice(match?.[0].length ?? 1);
      if (match) sendBytes(run!(...match));
    }
    sendBytes(firmware.tick?.());
  }, TICK_MS);

  await linkTo(terminal.path, path);
  return {
    address: path,
    options: firmware.options,
    send: (sample) => sendBytes(firmware.move(sample)),
    sendBytes,
    heard: () => heard,
    async close() {
      if (!open) return;
      open = false;
      clearInterval(timer);
      terminal.close();
      await rm(path, { force: true });
    },
  };
}
