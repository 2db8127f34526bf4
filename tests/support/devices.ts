import { join } from 'node:path';
import { emulatorFolder } from '../../native-devices/drivers';
import { emulateSpaceMouse } from '../../native-devices/emulators/hid';
import type { Studio } from './studio';

/** Where the studio finds an emulator of that name. */
export const emulatorPath = ({ home }: Studio, name: string) =>
  join(emulatorFolder(join(home, 'data')), name);

/** Plugs an emulated SpaceMouse into a studio, and waits until the status bar shows it. Close it to unplug it. */
export async function plugSpaceMouse(studio: Studio, model = '256f:c635') {
  const emulator = await emulateSpaceMouse(emulatorPath(studio, 'spacemouse'), { model });
  await studio.page.locator('footer [data-devices*="Space"]').waitFor();
  return {
    ...emulator,
    /** Holds the cap, in counts up to 350 in the view frame, until `release`. */
    push: (translation = [0, 0, 0], rotation = [0, 0, 0]) => emulator.send({ translation, rotation }),
    release: () => emulator.send({ translation: [0, 0, 0], rotation: [0, 0, 0] }),
    press(button: number) {
      emulator.send({ buttons: [button] });
      emulator.send({ buttons: [] });
    },
  };
}
