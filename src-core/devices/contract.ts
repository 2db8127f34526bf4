import { z } from 'zod';
import { profilesSchema, type Profiles } from './profile';
import { protocolSchema, type ProtocolName } from './protocols';
import type { Sample } from './sample';

const text = z.string().min(1).max(500);

export const connectionSchema = z.object({
  protocol: protocolSchema,
  /** A serial port, or the address of a device that the host has found. */
  address: text,
  options: z.record(text, z.union([text, z.number(), z.boolean()])),
});
export type Connection = z.infer<typeof connectionSchema>;

/** Settings of one connection, such as `baudRate` or `model`. */
export type DeviceOptions = Connection['options'];

/** A choice that the user makes when connecting. The first is the default. */
export interface DriverOption {
  name: string;
  label: string;
  choices: { value: string | number | boolean; label: string }[];
}

/** What is wrong and how to mend it. */
export interface Advice {
  text: string;
  /** To paste into a terminal. */
  commands?: string;
}

/** What a device turns out to be, once it is open. */
export interface DeviceTraits {
  /** The counts of a cap that is pushed, or twisted, all the way. */
  fullScale?: { translation: number; rotation: number };
  /** By number. */
  buttonNames?: Record<number, string>;
}

export interface DeviceEntry extends Connection, DeviceTraits {
  id: string;
  name: string;
  /** `unplugged` connects again by itself, and `off` does not. */
  state: 'connecting' | 'connected' | 'unplugged' | 'failed' | 'off';
  advice?: Advice;
  /** What `commandDevice` takes, such as `Rezero`. */
  commands: string[];
  /** Whether the user added it, and so can remove it. */
  chosen: boolean;
}

export interface SerialPortEntry {
  path: string;
  label: string;
}

export interface DeviceList {
  devices: DeviceEntry[];
  ports: SerialPortEntry[];
  /** A driver with `advice` cannot be used. */
  drivers: { protocol: ProtocolName; options: DriverOption[]; emulated: boolean; advice?: Advice }[];
}

/** The window's calls about devices. They belong to the host's process, and all its windows share them. */
export const deviceRequests = {
  /** Starts discovery and the news. */
  watchDevices: z.tuple([]),
  /** Looks again at once, also for libraries that were missing. */
  scanDevices: z.tuple([]),
  connectDevice: z.tuple([connectionSchema]),
  emulateDevice: z.tuple([protocolSchema]),
  disconnectDevice: z.tuple([text]),
  removeDevice: z.tuple([text]),
  commandDevice: z.tuple([text, text]),
  readProfiles: z.tuple([]),
  saveProfiles: z.tuple([profilesSchema]),
};

export type DeviceFunctions = {
  [Name in keyof typeof deviceRequests]: (
    ...request: z.infer<(typeof deviceRequests)[Name]>
  ) => Promise<Name extends 'readProfiles' ? Profiles : void>;
};

/** What the host tells a window that watches. */
export interface DeviceNews {
  devicesChanged(list: DeviceList): void;
  /** `time` is in seconds on the host's clock. */
  deviceSample(id: string, sample: Sample, time: number): void;
  profilesChanged(profiles: Profiles): void;
}
