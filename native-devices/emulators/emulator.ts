import { mkdir, rm, symlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Sample } from '../../src-core/devices/sample';
import type { DeviceOptions } from '../driver';

/** A stand-in for a device, which the real driver cannot tell from one. */
export interface Emulator {
  /** What the driver opens. */
  address: string;
  /** What the driver must be told of this model. */
  options?: DeviceOptions;
  /** Moves it. Without this, it moves by itself. */
  send?(sample: Sample): void;
  /** Unplugs it. */
  close(): Promise<void>;
}

/** Puts the emulator at `path`, which is how a studio finds it if that is in the emulators' folder. */
export type StartEmulator = (path: string, options?: DeviceOptions) => Promise<Emulator>;

/** Gives a pseudo-terminal or a socket a name that lasts from one run to the next. */
export async function linkTo(target: string, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await rm(path, { force: true });
  await symlink(target, path);
}
