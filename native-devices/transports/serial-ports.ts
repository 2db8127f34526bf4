import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { SerialPortEntry } from '../../src-core/devices/contract';
import { deviceError, nativeModule } from '../driver';

export interface ListedPort extends SerialPortEntry {
  /** What is plugged in there, as far as the system tells. */
  identity?: string;
  /** Whether the identity holds a serial number, so that no other adapter has it. */
  unique?: boolean;
}

export const loadSerialPort = (): Promise<typeof import('serialport')> =>
  nativeModule('serialport', () => import('serialport'));

const PSEUDO_TERMINAL = /^\/dev\/(pts\/\d+|ttys\d{3,})$/;
/** udev describes a port a little after it appears. */
const SETTLING_MS = 3000;
let remembered: { changed: number; ports: ListedPort[] } | undefined;

/** Opens none of them. */
export async function listSystemPorts(): Promise<ListedPort[]> {
  const { SerialPort } = await loadSerialPort();
  // On Linux each listing runs udevadm, which is only worth doing when something has come or gone.
  const changed = process.platform === 'linux' ? (await stat('/dev')).mtimeMs : NaN;
  if (remembered?.changed === changed) return remembered.ports;
  const ports = await SerialPort.list().then(
    (found) =>
      found
        .filter(({ path }) => !/^\/dev\/ttyS([4-9]|\d\d+)$/.test(path))
        .map(({ path, manufacturer, pnpId, vendorId, productId, serialNumber }) => ({
          path,
          label: manufacturer ?? '',
          identity: pnpId ?? (vendorId && [vendorId, productId, serialNumber].join(':')),
          unique: Boolean(serialNumber),
        })),
    async () =>
      (await readdir('/dev').catch(() => []))
        .filter((name) => /^tty(USB|ACM)\d+$/.test(name))
        .map((name) => ({ path: `/dev/${name}`, label: '' })),
  );
  if (Date.now() - changed > SETTLING_MS) remembered = { changed, ports };
  return ports;
}

/** The links that running emulators have left in their folder. */
export async function listEmulatedPorts(folder: string): Promise<ListedPort[]> {
  const ports: ListedPort[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    if (await mayReopen(path)) ports.push({ path, label: 'Emulator' });
  }
  return ports;
}

/** Fails unless this is a serial port, so that no file is ever written to by mistake. */
export async function checkPort(path: string): Promise<void> {
  const isPort =
    process.platform === 'win32'
      ? /^COM\d+$/i.test(path)
      : (await stat(path)).isCharacterDevice() &&
        /^\/dev\/(tty.|cu\.|pts\/\d|rfcomm)/.test(await realpath(path));
  if (!isPort) throw deviceError('ENOTTY', `${path} is not a serial port.`);
}

/**
 * Whether a port that was chosen earlier is there to be opened unasked. The number of a pseudo-terminal passes to
 * the next terminal window, so one counts only through a link that was made for it.
 */
export async function mayReopen(path: string): Promise<boolean> {
  try {
    await checkPort(path);
    if (process.platform === 'win32' || !PSEUDO_TERMINAL.test(await realpath(path))) return true;
    const link = await lstat(path);
    return link.isSymbolicLink() && (await stat(path)).ctimeMs <= link.ctimeMs;
  } catch {
    return false;
  }
}
