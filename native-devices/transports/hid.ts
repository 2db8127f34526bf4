import { access, constants } from 'node:fs/promises';
import { deviceError, nativeModule } from '../driver';

export interface HidInterface {
  vendorId: number;
  productId: number;
  path?: string;
  serialNumber?: string;
  product?: string;
  usagePage?: number;
  usage?: number;
}

export interface HidHandle {
  on(event: 'data', listener: (report: Buffer) => void): unknown;
  on(event: 'error', listener: (error: Error) => void): unknown;
  write(report: number[]): Promise<unknown>;
  close(): Promise<void>;
}

/** The part of node-hid that the driver uses, which an emulator can stand in for. */
export interface HidLibrary {
  devices(): Promise<HidInterface[]>;
  open(path: string): Promise<HidHandle>;
}

/** Why a hidraw node cannot be opened. node-hid itself never says. */
export async function hidFault(path: string): Promise<Error | undefined> {
  if (!path.startsWith('/dev/')) return undefined;
  return access(path, constants.R_OK | constants.W_OK).then(
    () => undefined,
    (error: Error) => error,
  );
}

const load = async () => (await import('node-hid')).default;

export const systemHid: HidLibrary = {
  // Its binary, and the system's libudev, are only loaded by the first call.
  devices: () => nativeModule('node-hid', async () => (await load()).devicesAsync()),
  async open(path) {
    const { HIDAsync } = await load();
    return HIDAsync.open(path, { nonExclusive: true }).catch(async ({ message }: Error) => {
      throw (await hidFault(path)) ?? deviceError(process.platform === 'linux' ? 'EIO' : 'EACCES', message);
    });
  },
};
