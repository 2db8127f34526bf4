import type { Advice, Connection, DeviceList, DeviceNews, DeviceOptions } from '../src-core/devices/contract';
import { protocolNames, protocols, type ProtocolName } from '../src-core/devices/protocols';
import { InputError } from '../src-core/input-error';
import { adviceFor } from './advice';
import type { Driver, FoundDevice } from './driver';
import type { Hardware } from './drivers';
import { emulators } from './emulators';
import { ManagedDevice } from './managed-device';
import type { DeviceStore, SavedDevice } from './saved-devices';
import { mayReopen, type ListedPort } from './transports/serial-ports';

const SCAN_MS = 1000;
const OVERRULED: Advice = { text: 'spacenavd is reading it. Switch that off to read the device directly.' };

/** Fills in the defaults, and refuses what the driver does not offer. */
function checkOptions(protocol: ProtocolName, driver: Driver, given: DeviceOptions): DeviceOptions {
  const offered = driver.options ?? [];
  const unknown = Object.keys(given).find((name) => !offered.some((option) => option.name === name));
  if (unknown) {
    const names = offered.map(({ name }) => name).join(', ') || 'none';
    throw new InputError(protocol, `it has no setting "${unknown}"; it has ${names}`);
  }
  return Object.fromEntries(
    offered.map(({ name, choices }) => {
      const choice =
        name in given ? choices.find(({ value }) => String(value) === String(given[name])) : choices[0];
      if (choice) return [name, choice.value];
      throw new InputError(
        `${protocol}: ${name}`,
        `"${given[name]}" is not one of ${choices.map(({ value }) => value).join(', ')}`,
      );
    }),
  );
}

/** Finds devices, keeps them connected, and remembers the user's choices. It opens no serial port unchosen. */
export class DeviceManager {
  private readonly devices = new Set<ManagedDevice>();
  /** Emulated for this run alone. */
  private readonly fleeting = new WeakSet<ManagedDevice>();
  private readonly unavailable = new Map<ProtocolName, Advice>();
  private ports: ListedPort[] = [];
  private told = '';
  private saved = '';
  private timer?: NodeJS.Timeout;
  private stopped = false;
  private turn: Promise<unknown> = Promise.resolve();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly hardware: Hardware,
    private readonly store: DeviceStore,
    private readonly news: Pick<DeviceNews, 'devicesChanged' | 'deviceSample'>,
  ) {}

  get list(): DeviceList {
    return {
      devices: [...this.devices].map(({ entry }) => entry),
      ports: this.ports.map(({ path, label }) => ({ path, label })),
      drivers: protocolNames
        .filter((protocol) => this.hardware.drivers[protocol])
        .map((protocol) => ({
          protocol,
          options: this.driver(protocol).options ?? [],
          emulated: protocol in emulators,
          advice: this.unavailable.get(protocol),
        })),
    };
  }

  async start(): Promise<void> {
    await this.inTurn(async () => {
      const saved = await this.store.read();
      for (const each of saved) {
        if (!this.hardware.drivers[each.protocol]) continue;
        const device = Object.assign(this.add(each, each.name), { identity: each.identity, proven: true });
        if (each.off) device.entry.state = 'off';
      }
      this.saved = JSON.stringify(this.toSave());
    });
    const again = async (): Promise<void> => {
      await this.scan();
      if (!this.stopped) this.timer = setTimeout(again, SCAN_MS);
    };
    await again();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.inTurn(() => Promise.all([...this.devices].map((device) => device.close('unplugged'))));
    await this.saving;
  }

  /** `afresh` also tries the drivers whose libraries were missing. */
  scan(afresh = false): Promise<void> {
    return this.inTurn(async () => {
      if (this.stopped) return;
      if (afresh) this.unavailable.clear();
      await this.scanPorts();
      // The daemon goes first, since it overrules HID.
      for (const protocol of new Set(['spacenavd', ...protocolNames] as const)) await this.scanFor(protocol);
      this.changed();
    });
  }

  /** Resolves when the attempt has ended, either way; the list tells which. Gives the device's id. */
  async connect(request: Connection, fleeting = false): Promise<string> {
    const { protocol, address } = request;
    const options = checkOptions(protocol, this.driver(protocol), request.options);
    const { device, opening } = await this.inTurn(async () => {
      if (this.stopped) throw new InputError(address, 'the studio is closing');
      const serial = protocols[protocol].transport === 'serial';
      let device = this.of(protocol).find(({ entry }) => entry.address === address);
      if (!device && !serial && !fleeting) throw new InputError(address, 'no such device has been found');
      const rival = ({ spacenavd: 'spacemouse', spacemouse: 'spacenavd' } as const)[protocol as string];
      for (const other of [...this.devices].filter((each) => each !== device)) {
        if (other.entry.protocol === rival && !fleeting)
          await other.close(rival === 'spacenavd' ? 'off' : 'unplugged');
        else if (serial && other.entry.address === address) await this.drop(other);
      }
      device ??= this.add(request, protocols[protocol].label);
      if (fleeting) this.fleeting.add(device);
      device.identity = this.ports.find(({ path }) => path === address)?.identity;
      device.update({ options, chosen: device.entry.chosen || fleeting });
      return { device, opening: device.open(true) };
    });
    await opening;
    return device.entry.id;
  }

  disconnect(id: string): Promise<void> {
    return this.byId(id).close('off');
  }

  remove(id: string): Promise<void> {
    return this.drop(this.byId(id));
  }

  command(id: string, label: string): Promise<void> {
    return this.byId(id).command(label);
  }

  private async scanPorts(): Promise<void> {
    const serial = protocolNames.filter((protocol) => protocols[protocol].transport === 'serial');
    try {
      if (!this.unavailable.has(serial[0])) this.ports = await this.hardware.listPorts();
    } catch (error) {
      for (const protocol of serial) this.unavailable.set(protocol, adviceFor(protocol, error));
    }
    for (const device of serial.flatMap((protocol) => this.of(protocol))) {
      if (!device.proven || !device.isDue()) continue;
      const address = await this.portOf(device);
      if (!device.isDue()) continue;
      if (address) {
        device.update({ address });
        void device.open(false);
      } else if (device.entry.state === 'failed') {
        await device.close('unplugged');
      }
    }
  }

  /** Where the chosen adapter is now. Another one that has taken its port's name was not chosen. */
  private async portOf({ identity, entry: { address } }: ManagedDevice): Promise<string | undefined> {
    if (!identity) return (await mayReopen(address)) ? address : undefined;
    return this.ports.find((port) => port.identity === identity && (port.unique || port.path === address))
      ?.path;
  }

  private async scanFor(protocol: ProtocolName): Promise<void> {
    const driver = this.hardware.drivers[protocol];
    if (!driver?.find) return;
    // A vendor's library or service must not be disturbed while it is in use, nor looked for once found missing.
    const settled = this.unavailable.has(protocol) || this.of(protocol).some(({ busy }) => busy);
    if (settled && protocol !== 'spacemouse') return;
    let found: FoundDevice[] = [];
    try {
      found = await driver.find();
      this.unavailable.delete(protocol);
    } catch (error) {
      this.unavailable.set(protocol, adviceFor(protocol, error));
    }
    for (const { address, name } of found) {
      if (!this.of(protocol).some(({ entry }) => entry.address === address))
        this.add({ protocol, address, options: checkOptions(protocol, driver, {}) }, name);
    }
    for (const device of this.of(protocol)) {
      if (!found.some(({ address }) => address === device.entry.address)) {
        if (device.entry.state === 'failed' && !this.fleeting.has(device)) await this.drop(device);
      } else if (protocol === 'spacemouse' && this.of('spacenavd').some(({ busy }) => busy)) {
        if (device.entry.state === 'unplugged') device.update({ advice: OVERRULED });
      } else if (device.isDue()) {
        const overruled = protocol === 'spacenavd' ? this.of('spacemouse').filter(({ busy }) => busy) : [];
        for (const other of overruled) await other.close('unplugged', OVERRULED);
        void device.open(false);
      }
    }
  }

  private add(connection: Connection, name: string): ManagedDevice {
    const device: ManagedDevice = new ManagedDevice(this.driver(connection.protocol), connection, name, {
      changed: () => this.changed(),
      sample: (sample) => this.news.deviceSample(device.entry.id, sample, performance.now() / 1000),
    });
    // One that has moved to another port keeps the id of its first.
    while (this.list.devices.some(({ id }) => id === device.entry.id)) device.entry.id += '+';
    this.devices.add(device);
    return device;
  }

  private drop(device: ManagedDevice): Promise<void> {
    this.devices.delete(device);
    return device.close('off');
  }

  private driver(protocol: ProtocolName): Driver {
    const driver = this.hardware.drivers[protocol];
    if (!driver) throw new InputError(protocol, 'there is no driver for it');
    return driver;
  }

  private of(protocol: ProtocolName): ManagedDevice[] {
    return [...this.devices].filter(({ entry }) => entry.protocol === protocol);
  }

  private byId(id: string): ManagedDevice {
    const device = [...this.devices].find(({ entry }) => entry.id === id);
    if (!device) throw new InputError(id, 'there is no such device');
    return device;
  }

  /** Serial devices that have answered, and whatever was switched off. */
  private toSave(): SavedDevice[] {
    return [...this.devices]
      .filter(
        (device) =>
          !this.fleeting.has(device) && (device.entry.chosen ? device.proven : device.entry.state === 'off'),
      )
      .map(({ identity, entry: { protocol, address, options, name, state } }) => ({
        protocol,
        address,
        options,
        name,
        identity,
        off: state === 'off',
      }));
  }

  private changed(): void {
    if (this.stopped) return;
    const { list } = this;
    if (this.told !== (this.told = JSON.stringify(list))) this.news.devicesChanged(list);
    const devices = this.toSave();
    if (this.saved !== (this.saved = JSON.stringify(devices))) {
      this.saving = this.saving.then(() => this.store.write(devices)).catch(console.error);
    }
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }
}
