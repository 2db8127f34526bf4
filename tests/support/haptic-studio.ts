import type { Vector3 } from 'three';
import { expect } from 'vitest';
import { inverse3Firmware } from '../../native-devices/haptics/emulators/inverse3';
import { runHapticFirmware } from '../../native-devices/haptics/emulators/serial';
import { connectSerial, emulatorPath } from './devices';
import type { Studio } from './studio';

/** An emulated Inverse3 on a port that the studio lists, with its handle at this place. `send` leads its hand. */
export function plugInverse3(studio: Studio, place: number[]) {
  const firmware = inverse3Firmware();
  firmware.handle.position.fromArray(place);
  return runHapticFirmware(emulatorPath(studio, 'inverse3'), firmware);
}

/** Chooses that port in the Devices panel, and closes the panel again. */
export async function connectInverse3(studio: Studio) {
  const panel = await connectSerial(studio, /Haply Inverse3/, /^inverse3/);
  await panel.getByRole('button', { name: 'Switch force on' }).waitFor();
  await studio.page.keyboard.press('F4');
}

/** Moves the hand to a place, and waits for the handle to follow it there. */
export async function leadHandle(device: Awaited<ReturnType<typeof plugInverse3>>, place: Vector3) {
  device.send({ position: place.toArray() });
  await expect.poll(() => device.handle.position.distanceTo(place), { interval: 20 }).toBeLessThan(0.012);
}
