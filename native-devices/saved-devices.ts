import { z } from 'zod';
import { connectionSchema } from '../src-core/devices/contract';

/** What the manager keeps from one run to the next. */
export const savedDevicesSchema = z.array(
  connectionSchema.extend({
    name: z.string(),
    /** The user has switched it off. */
    off: z.boolean(),
    /** The adapter that was on the port when the user chose it. */
    identity: z.string().optional(),
  }),
);
export type SavedDevice = z.infer<typeof savedDevicesSchema>[number];

export interface DeviceStore {
  read(): Promise<SavedDevice[]>;
  write(devices: SavedDevice[]): Promise<void>;
}
