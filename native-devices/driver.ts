import type { DeviceOptions, DeviceTraits, DriverOption } from '../src-core/devices/contract';
import type { Sample } from '../src-core/devices/sample';

export type { DeviceOptions, DriverOption };

export interface DeviceEvents {
  sample(sample: Sample): void;
  /** The link has failed and is already closed. Not called after `close`. */
  lost(error: Error): void;
  /** The device has turned out to be another model than it seemed. */
  changed?(details: DeviceTraits & { name: string }): void;
}

export interface OpenDevice extends DeviceTraits {
  /** The model, as nearly as the device tells. */
  name: string;
  /** Each becomes a button with that label. */
  commands?: Record<string, () => unknown>;
  close(): Promise<void>;
}

export interface FoundDevice {
  address: string;
  name: string;
  /** Why it will not open, where that can be told without trying. */
  fault?: Error;
}

export interface Driver {
  options?: DriverOption[];
  /** Looks without writing to any serial port. Fails with the reason if a library is missing. */
  find?(): Promise<FoundDevice[]>;
  /** `address` is a serial port, or what `find` gave. Errors keep the system's `code`, for advice. */
  open(address: string, options: DeviceOptions, events: DeviceEvents): Promise<OpenDevice>;
}

export const deviceError = (code: string, message: string): Error =>
  Object.assign(new Error(message), { code });

/** An optional native module, or an `ENOLIBRARY` error. */
export async function nativeModule<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason =
      code === 'ERR_MODULE_NOT_FOUND' ? 'is not installed' : `could not be loaded: ${message.split('\n')[0]}`;
    throw deviceError('ENOLIBRARY', `${name} ${reason}`);
  }
}
