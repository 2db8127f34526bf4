import { inverse3Firmware } from '../../native-devices/haptics/emulators/inverse3';
import { runHapticFirmware } from '../../native-devices/haptics/emulators/serial';
import { emulatorPath } from './devices';
import type { Studio } from './studio';

/** An emulated Inverse3 on a port that the studio lists, with its handle at this place. `send` leads its hand. */
export function plugInverse3(studio: Studio, place: number[]) {
  const firmware = inverse3Firmware();
  firmware.handle.position.fromArray(place);
  return runHapticFirmware(emulatorPath(studio, 'inverse3'), firmware);
}

/** Chooses that port in the Devices panel, and closes the panel again. */
export async function connectInverse3({ page }: Studio) {
  await page.keyboard.press('F4');
  const panel = page.getByRole('complementary', { name: 'Devices' });
  for (const [field, choice] of [
    ['Device', /Haply Inverse3/],
    ['Port', /^inverse3/],
  ] as const) {
    await panel.getByRole('combobox', { name: field }).click();
    await page.getByRole('option', { name: choice }).click();
  }
  await panel.getByRole('button', { name: 'Connect', exact: true }).click();
  await panel.getByRole('button', { name: 'Switch force on' }).waitFor();
  await page.keyboard.press('F4');
}
