import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { adviceFor } from '../../../native-devices/advice';
import { emulatorFolder, findHardware } from '../../../native-devices/drivers';
import { emulators } from '../../../native-devices/emulators';
import { demonstrate } from '../../../native-devices/emulators/demonstration';
import { DeviceManager } from '../../../native-devices/manager';
import type { Advice, DeviceOptions } from '../../../src-core/devices/contract';
import { protocolNames, protocols, type ProtocolName } from '../../../src-core/devices/protocols';
import { InputError } from '../../../src-core/input-error';
import { deviceStore } from '../../host/devices';
import { dataFolder, UserData } from '../../host/user-data';
import { jsonOption, printResult } from '../output';
import { decodeCommand } from './devices-decode';

const adviceLines = (advice?: Advice): string[] =>
  advice ? [advice.text, ...(advice.commands ? ['', ...advice.commands.split('\n'), ''] : [])] : [];

const setOption = (): Option =>
  new Option('--set <name=value>', 'a setting, such as baudRate=9600; may repeat').argParser(
    (text, earlier?: DeviceOptions) => {
      const [, name, value] = /^(\w+)=(.+)$/.exec(text) ?? [];
      if (!name) throw new InputError('--set', `"${text}" is not a name and a value, such as baudRate=9600`);
      return { ...earlier, [name]: value };
    },
  );

const positiveOption = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((text) => {
    if (Number(text) > 0) return Number(text);
    throw new InputError(flags.split(' ')[0], `"${text}" is not a number above zero`);
  });

/** Ends at Ctrl+C, when the reader of the output has gone, after `seconds`, or when `end` is called. */
function lifetime(seconds?: number): { ended: Promise<unknown>; end(): void } {
  let end!: () => void;
  const ended = new Promise<void>((resolve) => (end = resolve));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, end);
  process.stdout.on('error', end);
  if (seconds) setTimeout(end, Math.min(seconds * 1000, 2 ** 31 - 1)).unref();
  return { ended, end };
}

const listCommand = new Command('list')
  .description('list devices, serial ports and drivers, without opening a port')
  .addOption(jsonOption())
  .action(async (options: { json?: boolean }) => {
    const hardware = findHardware(dataFolder());
    let portFault: unknown;
    const ports = (await hardware.listPorts().catch((error) => ((portFault = error), []))).map(
      ({ path, label }) => ({ path, label }),
    );
    const devices = [];
    const drivers = [];
    for (const protocol of protocolNames.filter((name) => hardware.drivers[name])) {
      let fault = protocols[protocol].transport === 'serial' ? portFault : undefined;
      const found = await hardware.drivers[protocol]!.find?.().catch((error) => void (fault = error));
      for (const { address, name, fault } of found ?? []) {
        devices.push({
          protocol,
          address,
          name,
          state: 'found',
          advice: fault && adviceFor(protocol, fault),
        });
      }
      drivers.push({
        protocol,
        ...protocols[protocol],
        available: !fault,
        advice: fault ? adviceFor(protocol, fault) : undefined,
      });
    }
    for (const { protocol, address, name } of await deviceStore(new UserData(dataFolder())).read()) {
      if (protocols[protocol].transport === 'serial')
        devices.push({ protocol, address, name, state: 'saved', advice: undefined });
    }
    const section = (title: string, lines: string[]): string[] => [
      title,
      ...(lines.length ? lines : ['  none']),
      '',
    ];
    printResult(options, { devices, ports, drivers }, [
      ...section(
        'Devices',
        devices.flatMap(({ protocol, address, name, state, advice }) => [
          `  ${protocol.padEnd(17)}${name}, ${state} at ${address}`,
          ...adviceLines(advice),
        ]),
      ),
      ...section(
        'Serial ports',
        ports.map(({ path, label }) => `  ${path}  ${label}`.trimEnd()),
      ),
      ...section(
        'Drivers',
        drivers.map(
          ({ protocol, label, advice }) =>
            `  ${protocol.padEnd(17)}${label}${advice ? ': not available' : ''}`,
        ),
      ),
      ...new Set(drivers.flatMap(({ advice }) => (advice ? adviceLines(advice).join('\n') : []))),
    ]);
  });

interface MonitorOptions {
  set?: DeviceOptions;
  seconds?: number;
  count?: number;
}

const monitorCommand = new Command('monitor')
  .description('print a JSON line for each sample, of the devices that the studio would connect or of one')
  .addArgument(new Argument('[protocol]').choices(protocolNames))
  .argument('[port]', 'the serial port to open and write to')
  .addOption(setOption())
  .addOption(positiveOption('--seconds <number>', 'stop after this long'))
  .addOption(positiveOption('--count <number>', 'stop after this many samples'))
  .option('--json', 'changes nothing: the lines are JSON already')
  .action(
    async (protocol: ProtocolName | undefined, address: string | undefined, options: MonitorOptions) => {
      const serial = protocol && protocols[protocol].transport === 'serial';
      if (serial && !address)
        throw new InputError(protocol, 'name its port, since none is written to unless you choose it');
      if (!serial && (address || options.set))
        throw new InputError(address ?? '--set', 'only a serial device takes a port and settings');
      const hardware = findHardware(dataFolder());
      if (protocol) hardware.drivers = { [protocol]: hardware.drivers[protocol] };
      const store = {
        read: protocol ? async () => [] : deviceStore(new UserData(dataFolder())).read,
        write: async () => {},
      };

      const { ended, end } = lifetime(options.seconds);
      const told = new Map<string, string>();
      let left = options.count ?? Infinity;
      const manager = new DeviceManager(hardware, store, {
        devicesChanged({ devices }) {
          for (const { id, name, address, state, advice } of devices) {
            const news = [`${name} at ${address}: ${state}`, ...adviceLines(advice)].join('\n');
            // A named port's first failure is reported once, as the command's error.
            if (told.get(id) !== news && (!serial || state === 'connected' || told.has(id)))
              console.error(told.set(id, news).get(id));
          }
        },
        deviceSample(device, sample, time) {
          if (left-- > 0) console.log(JSON.stringify({ device, time, ...sample }));
          if (left <= 0) end();
        },
      });
      try {
        await manager.start();
        if (serial) await manager.connect({ protocol, address: address!, options: options.set ?? {} });
        const { devices, drivers } = manager.list;
        const fault =
          protocol && (drivers[0].advice ?? (serial && devices[0].state === 'failed' && devices[0].advice));
        if (fault) throw new InputError(address ?? protocol, adviceLines(fault).join('\n'));
        if (!devices.length)
          console.error('Waiting for a device. For a serial one, name its protocol and port.');
        await ended;
      } finally {
        await manager.stop();
      }
    },
  );

const emulateCommand = new Command('emulate')
  .description('run a gently moving stand-in for a device, and print its address')
  .addArgument(new Argument('<protocol>').choices(Object.keys(emulators)))
  .addOption(setOption())
  .addOption(positiveOption('--seconds <number>', 'stop after this long'))
  .action(async (protocol: ProtocolName, options: MonitorOptions) => {
    const { ended } = lifetime(options.seconds);
    const emulator = await emulators[protocol]!(
      join(emulatorFolder(dataFolder()), protocol),
      options.set,
    ).catch((error: Error) => {
      throw error instanceof InputError ? error : new InputError(protocol, error.message);
    });
    const rest = demonstrate(protocol, emulator);
    console.log(emulator.address);
    const next =
      protocols[protocol].transport === 'serial'
        ? 'Choose this port in the Devices panel'
        : 'The studio finds it by itself';
    console.error(`${next}. Ctrl+C unplugs it.`);
    await ended;
    rest();
    await emulator.close();
  });

export const devicesCommand = new Command('devices')
  .description('list, monitor and emulate input devices, and decode what they send')
  .addCommand(listCommand, { isDefault: true })
  .addCommand(monitorCommand)
  .addCommand(decodeCommand)
  .addCommand(emulateCommand);
