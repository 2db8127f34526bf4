import type { HapticDevice } from '../../src-core/haptics/device';
import type { Servo } from '../../src-core/haptics/servo/servo';
import type { DeviceOptions } from '../driver';
import type { Pacer } from './pacer';

/** An open device, inside the haptic thread. */
export interface HapticLink {
  device: HapticDevice;
  /** Closes the loop until the servo is stopping. It throws if the device is lost. */
  run(servo: Servo, pacer: Pacer): void | Promise<void>;
  /** Sends zero force and lets go. Called however `run` ends. */
  close(): void | Promise<void>;
}

/** A serial port that the host has opened, or on Windows its name. */
export type SerialAddress = { descriptor: number } | { path: string };

export type LinkRequest =
  | { protocol: 'on-screen' }
  | { protocol: 'inverse3' | 'pantograph'; port: SerialAddress; options: DeviceOptions }
  | { protocol: 'inverse-service' | 'dhd' | 'openhaptics'; address: string };
