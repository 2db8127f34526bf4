import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import type { Sample } from '../../src-core/devices/sample';
import { InputError } from '../../src-core/input-error';
import type { DeviceOptions } from '../driver';
import type { HidInterface, HidLibrary } from '../transports/hid';
import type { Emulator } from './emulator';
import { spaceMouseReports } from './encoders';
import { serveLocally } from './local-server';

/** An emulated device is a file that describes it, and a socket that carries a report a line, in hex. */
const descriptionSchema = z.object({
  vendorId: z.int(),
  productId: z.int(),
  path: z.string(),
  pid: z.int().positive(),
});
const SUFFIX = '.hid';

const serialNumberOf = (file: string): string => `emulated ${basename(file, SUFFIX)}`;

/** In node-hid's place, for the emulators in a folder. */
export function emulatedHid(folder: string): HidLibrary {
  return {
    async devices() {
      const found: HidInterface[] = [];
      for (const file of await readdir(folder).catch(() => [])) {
        if (!file.endsWith(SUFFIX)) continue;
        try {
          const { pid, ...device } = descriptionSchema.parse(
            JSON.parse(await readFile(join(folder, file), 'utf8')),
          );
          process.kill(pid, 0);
          if (process.platform === 'win32' || existsSync(device.path)) {
            found.push({ ...device, serialNumber: serialNumberOf(file), usagePage: 1, usage: 8 });
          }
        } catch {
          // Half written, or left by an emulator that was killed.
        }
      }
      return found;
    },
    async open(path) {
      const socket = connect(path).on('error', () => {});
      await once(socket, 'connect');
      const handle = new EventEmitter();
      const unplug = (): boolean => handle.emit('error', new Error('could not read from HID device'));
      createInterface(socket.on('close', unplug))
        .on('line', (line) => handle.emit('data', Buffer.from(line, 'hex')))
        .on('error', () => {});
      return Object.assign(
        handle.on('error', () => {}),
        {
          write: async (report: number[]) => socket.write(`${Buffer.from(report).toString('hex')}\n`),
          close: async () => void socket.off('close', unplug).end(),
        },
      );
    },
  };
}

export interface HidEmulator extends Emulator {
  send(sample: Sample): void;
  /** Plays one recorded report. */
  sendBytes(report: Uint8Array): void;
  isLit(): boolean;
}

/** `model` is a vendor and a product id. Those of Logitech's time, and the Compact, split their reports. */
export async function emulateSpaceMouse(
  path: string,
  { model = '256f:c635' }: DeviceOptions = {},
): Promise<HidEmulator> {
  if (!/^[\da-f]{4}:[\da-f]{4}$/.test(String(model)))
    throw new InputError('model', `"${model}" is not an id such as 256f:c635`);
  const [vendorId, productId] = String(model)
    .split(':')
    .map((id) => parseInt(id, 16));
  let lit = false;
  const server = await serveLocally((client) =>
    createInterface(client)
      .on('line', (line) => (lit = line.startsWith('04') ? line === '0401' : lit))
      .on('error', () => {}),
  );
  const sendBytes = (report: Uint8Array): void => {
    for (const client of server.clients) client.write(`${Buffer.from(report).toString('hex')}\n`);
  };
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(
    path + SUFFIX,
    JSON.stringify({ vendorId, productId, path: server.path, pid: process.pid }),
  );
  return {
    address: `${model} ${serialNumberOf(path)}`,
    send: (sample) =>
      spaceMouseReports(sample, vendorId === 0x046d || productId === 0xc635).forEach(sendBytes),
    sendBytes,
    isLit: () => lit,
    async close() {
      await rm(path + SUFFIX, { force: true });
      await server.close();
    },
  };
}
