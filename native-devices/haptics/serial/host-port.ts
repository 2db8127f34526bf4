import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openingFault } from '../../transports/serial-link';
import { checkPort, loadSerialPort } from '../../transports/serial-ports';
import type { SerialAddress } from '../link';
import { BAUD_RATE } from './line';

export interface HostPort {
  address: SerialAddress;
  /** Has these bytes written to the port if this process dies without closing it. */
  leaveLastWord(bytes: Uint8Array): void;
  close(): Promise<void>;
}

/** Opens a port on the main thread for the haptic thread to use, and starts no read on it. */
export async function openHostPort(path: string): Promise<HostPort> {
  await checkPort(path);
  if (process.platform === 'win32') return { address: { path }, leaveLastWord() {}, close: async () => {} };
  const { SerialPort } = await loadSerialPort();
  const port = await SerialPort.binding.open({ path, baudRate: BAUD_RATE }).catch((error: Error) => {
    throw openingFault(error);
  });
  const descriptor = port.fd!;
  let dismissWatcher = async (): Promise<void> => {};

  return {
    address: { descriptor },
    // A serial device keeps its last force, and a killed process runs no handler. So a shell that shares the
    // port waits on a pipe from us: a line dismisses it, and the pipe's bare end makes it speak.
    leaveLastWord(bytes) {
      const escaped = [...bytes].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
      const watcher = spawn('/bin/sh', ['-c', 'read -r line || printf "$0" >&3', escaped], {
        stdio: ['pipe', 'ignore', 'ignore', descriptor],
        detached: true,
      });
      const ended = once(watcher, 'exit').catch(() => {});
      watcher.stdin!.on('error', () => {});
      dismissWatcher = async () => {
        watcher.stdin!.end('\n');
        await ended;
      };
    },
    async close() {
      await dismissWatcher();
      await port.close().catch(() => {});
    },
  };
}
