import { join } from 'node:path';
import { protocolNames, protocols, type ProtocolName } from '../../src-core/devices/protocols';
import type { Driver } from '../driver';
import { emulatedHid } from '../emulators/hid';
import { hapticDrivers } from '../haptics/drivers';
import { systemHid } from '../transports/hid';
import {
  listEmulatedPorts,
  listSystemPorts,
  loadSerialPort,
  type ListedPort,
} from '../transports/serial-ports';
import { magellanDriver, spaceballDriver } from './balls';
import { bno08xDriver, fastrakDriver, flockDriver, gloveDriver, witMotionDriver } from './sensors';
import { spaceMouseDriver } from './spacemouse';
import { daemonSocket, spacenavdDriver } from './spacenavd';

/** All that the manager knows of the machine. */
export interface Hardware {
  drivers: Partial<Record<ProtocolName, Driver>>;
  /** Fails if serial ports cannot be used at all. */
  listPorts(): Promise<ListedPort[]>;
}

/** Where emulators make themselves known. */
export const emulatorFolder = (dataFolder: string): string => join(dataFolder, 'emulators');

/**
 * `discover` limits where devices are looked for: `none`, or a list of protocols and `serial`.
 * The user's own emulators are found whatever it says.
 */
export function findHardware(dataFolder: string, discover = process.env.GALATEA_DISCOVER): Hardware {
  const looksFor = (name: string): boolean => !discover || discover.split(/[\s,]+/).includes(name);
  const folder = emulatorFolder(dataFolder);
  const drivers: Hardware['drivers'] = {
    spaceball: spaceballDriver,
    magellan: magellanDriver,
    fastrak: fastrakDriver,
    flock: flockDriver,
    '5dt': gloveDriver,
    witmotion: witMotionDriver,
    bno08x: bno08xDriver,
    ...hapticDrivers,
  };
  for (const name of protocolNames) {
    const driver = drivers[name];
    if (driver && (!looksFor(name) || protocols[name].transport === 'serial'))
      drivers[name] = { ...driver, find: undefined };
  }
  drivers.spacemouse = spaceMouseDriver([
    emulatedHid(folder),
    ...(looksFor('spacemouse') ? [systemHid] : []),
  ]);
  drivers.spacenavd = spacenavdDriver(async () =>
    process.platform === 'win32'
      ? []
      : [join(folder, 'spacenavd'), ...(looksFor('spacenavd') ? [await daemonSocket()] : [])],
  );
  return {
    drivers,
    async listPorts() {
      await loadSerialPort();
      return [...(looksFor('serial') ? await listSystemPorts() : []), ...(await listEmulatedPorts(folder))];
    },
  };
}
