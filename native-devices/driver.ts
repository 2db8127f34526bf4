import type { Sample } from '../src-core/devices/sample';

/** Settings of one connection, such as `baudRate` or `model`. */
export type DeviceOptions = Record<string, string | number | boolean>;

/** A choice that the user makes when connecting. The first is the default. */
export interface DriverOption {
  name: string;
  label: string;
  choices: { value: string | number | boolean; label: string }[];
}

export interface DeviceEvents {
  sample(sample: Sample): void;
  /** The link has failed and is already closed. Not called after `close`. */
  lost(error: Error): void;
}

export interface OpenDevice {
  /** The model, as nearly as the device tells. */
  name: string;
  close(): Promise<void>;
}

export interface FoundDevice {
  address: string;
  name: string;
}

export interface Driver {
  options?: DriverOption[];
  /** Looks without writing to any serial port. Fails with the reason if a library is missing. */
  find?(): Promise<FoundDevice[]>;
  /** `address` is a serial port, or what `find` gave. Errors keep the system's `code`, for advice. */
  open(address: string, options: DeviceOptions, events: DeviceEvents): Promise<OpenDevice>;
}
