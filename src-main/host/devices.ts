import { join } from 'node:path';
import { emulatorFolder, findHardware } from '../../native-devices/drivers';
import { emulators } from '../../native-devices/emulators';
import { demonstrate } from '../../native-devices/emulators/demonstration';
import { DeviceManager } from '../../native-devices/manager';
import { savedDevicesSchema, type DeviceStore } from '../../native-devices/saved-devices';
import type { DeviceFunctions, DeviceNews } from '../../src-core/devices/contract';
import { defaultProfiles, profilesSchema } from '../../src-core/devices/profile';
import type { ProtocolName } from '../../src-core/devices/protocols';
import { InputError } from '../../src-core/input-error';
import { takingTurns } from '../../src-core/turns';
import type { UserData } from './user-data';

export const deviceStore = (data: UserData): DeviceStore => ({
  read: async () => (await data.readJson('devices.json', savedDevicesSchema)) ?? [],
  write: (devices) => data.write('devices.json', JSON.stringify(devices)),
});

/** The devices of one process, open for as long as any of its windows watches them. */
class SharedDevices {
  readonly windows = new Set<DeviceNews>();
  readonly manager: DeviceManager;
  /** How to stop each emulator that a window has started, by its device's id. */
  private readonly emulated = new Map<string, () => Promise<void>>();

  constructor(private readonly data: UserData) {
    this.manager = new DeviceManager(findHardware(data.folder), deviceStore(data), {
      devicesChanged: (list) => this.windows.forEach((window) => window.devicesChanged(list)),
      deviceSample: (...news) => this.windows.forEach((window) => window.deviceSample(...news)),
    });
  }

  async emulate(protocol: ProtocolName): Promise<void> {
    const start = emulators[protocol];
    if (!start) throw new InputError(protocol, 'there is no emulator for it');
    const emulator = await start(
      join(emulatorFolder(this.data.folder), `${protocol}-${++emulatorCount}`),
    ).catch(({ message }: Error) => {
      throw new InputError(protocol, message);
    });
    const { address, options = {} } = emulator;
    const rest = demonstrate(protocol, emulator);
    const id = `${protocol} ${address}`;
    this.emulated.set(id, () => (rest(), emulator.close()));
    await this.manager.connect({ protocol, address, options }, true).catch(async (error) => {
      await this.stopEmulator(id);
      throw error;
    });
  }

  async remove(id: string): Promise<void> {
    await this.stopEmulator(id);
    await this.manager.remove(id);
  }

  async stop(): Promise<void> {
    await this.manager.stop();
    for (const id of [...this.emulated.keys()]) await this.stopEmulator(id);
  }

  private async stopEmulator(id: string): Promise<void> {
    const stop = this.emulated.get(id);
    this.emulated.delete(id);
    await stop?.();
  }
}

let emulatorCount = 0;
const shared = new Map<string, { devices: SharedDevices; started: Promise<void> }>();
/** A page that reloads must not find its own ports still open. */
let stopping: Promise<unknown> = Promise.resolve();
const inTurn = takingTurns();

/** Answers one window's calls about devices. */
export function attachDevices(
  data: UserData,
  window: DeviceNews,
): { functions: DeviceFunctions; detach(): Promise<void> } {
  let detached = false;

  async function devices(): Promise<SharedDevices> {
    if (detached) throw new InputError('host', 'the window has closed');
    if (!shared.has(data.folder)) {
      const devices = new SharedDevices(data);
      shared.set(data.folder, { devices, started: stopping.then(() => devices.manager.start()) });
    }
    const { devices, started } = shared.get(data.folder)!;
    devices.windows.add(window);
    await started;
    return devices;
  }

  const manager = async (): Promise<DeviceManager> => (await devices()).manager;

  return {
    functions: {
      watchDevices: async () => window.devicesChanged((await manager()).list),
      scanDevices: async () => (await manager()).scan(true),
      connectDevice: async (connection) => void (await (await manager()).connect(connection)),
      emulateDevice: async (protocol) => (await devices()).emulate(protocol),
      disconnectDevice: async (id) => (await manager()).disconnect(id),
      removeDevice: async (id) => (await devices()).remove(id),
      commandDevice: async (id, label) => (await manager()).command(id, label),
      readProfiles: async () =>
        (await data.readJson('device-profiles.json', profilesSchema)) ?? defaultProfiles(),
      async saveProfiles(profiles) {
        for (const other of shared.get(data.folder)?.devices.windows ?? []) {
          if (other !== window) other.profilesChanged(profiles);
        }
        await inTurn(() => data.write('device-profiles.json', JSON.stringify(profiles)));
      },
    },
    async detach() {
      detached = true;
      const { devices, started } = shared.get(data.folder) ?? {};
      if (!devices?.windows.delete(window) || devices.windows.size) return;
      shared.delete(data.folder);
      await (stopping = started!.then(() => devices.stop()).catch(console.error));
    },
  };
}
