import type { ProtocolName } from '../../src-core/devices/protocols';
import type { DeviceOptions } from '../driver';
import { inverse3Firmware } from '../haptics/emulators/inverse3';
import { pantographFirmware } from '../haptics/emulators/pantograph';
import { runHapticFirmware } from '../haptics/emulators/serial';
import type { StartEmulator } from './emulator';
import * as firmware from './firmware';
import { emulateSpaceMouse } from './hid';
import { runFirmware, type Firmware } from './serial';
import { emulateSpacenavd } from './spacenavd';

const serial = (make: (options?: DeviceOptions) => Firmware) => (path: string, options?: DeviceOptions) =>
  runFirmware(path, make(options));

/** What `galatea devices emulate` and the Devices panel can start. */
export const emulators: Partial<Record<ProtocolName, StartEmulator>> = {
  spacemouse: emulateSpaceMouse,
  spacenavd: emulateSpacenavd,
  spaceball: serial(firmware.spaceballFirmware),
  magellan: serial(firmware.magellanFirmware),
  inverse3: (path) => runHapticFirmware(path, inverse3Firmware()),
  pantograph: (path) => runHapticFirmware(path, pantographFirmware()),
  fastrak: serial(firmware.fastrakFirmware),
  flock: serial(firmware.flockFirmware),
  '5dt': serial(firmware.gloveFirmware),
  witmotion: serial(firmware.witMotionFirmware),
  bno08x: serial(firmware.bno08xFirmware),
};
