import type { Sample } from '../../src-core/devices/sample';
import type { DeviceOptions } from '../driver';
import type { FastrakOptions } from '../protocols/fastrak';
import { flockFormats, type FlockFormat } from '../protocols/flock';
import * as encode from './encoders';
import type { Firmware } from './serial';

const UNFINISHED_LINE = /^[^\r]{1,60}$/;

export function spaceballFirmware({ version = '2.45' }: DeviceOptions = {}): Firmware {
  const twelveKeys = ['2.42', '2.43', '2.45'].includes(String(version));
  let sending = false;
  let buttons: number[] = [];
  return {
    commands: [
      [
        /^@RESET\r/,
        () => {
          sending = false;
          return `\x11\r@1 Spaceball alive and well after a poweron reset.\r@2 Firmware version ${version} created on 24-Oct-1997.\r`;
        },
      ],
      [/^MSSV?\r/, (command) => ((sending = true), command)],
      [/^k\r/, () => encode.spaceballPackets({ buttons }, twelveKeys)],
      [/^[CFMNPZ][^\r]*\r/, (command) => command],
      [/^([^\r]+)\r/, (_, command) => `?${command}\r`],
    ],
    incomplete: UNFINISHED_LINE,
    move(sample) {
      buttons = sample.buttons ?? buttons;
      return sending ? encode.spaceballPackets(sample, twelveKeys) : undefined;
    },
  };
}

export function magellanFirmware(): Firmware {
  let sending = false;
  return {
    commands: [
      [/^vQ\r/, () => 'v  MAGELLAN  Version 6.60  emulated by Galatea\r'],
      [/^m(.)\r/, (command, mode) => ((sending = mode !== '0'), command)],
      [/^b.\r/, () => 'b\r'],
      [/^[cnpqz][^\r]*\r/, (command) => command],
      [/^[^\r]+\r/, () => 'eA00\r'],
    ],
    incomplete: UNFINISHED_LINE,
    move: (sample) => (sending ? encode.magellanPackets(sample) : undefined),
  };
}

/** What each of a tracker's receivers last measured. */
function receivers(count: number): { samples: Sample[]; move(sample: Sample): void } {
  const samples: Sample[] = Array.from({ length: count }, (_, index) => ({ station: index + 1 }));
  return { samples, move: (sample) => void Object.assign(samples[(sample.station ?? 1) - 1] ?? {}, sample) };
}

export function fastrakFirmware({ stations = 1 }: DeviceOptions = {}): Firmware {
  const { samples, move } = receivers(Number(stations));
  const settings: FastrakOptions = {};
  const items: Record<string, number[]> = {};
  let streaming = false;
  const records = (): Buffer =>
    Buffer.concat(
      samples.map((sample) => encode.fastrakRecord(sample, { ...settings, items: items[sample.station!] })),
    );
  return {
    commands: [
      [/^P/, records],
      [/^[Cc]/, (command) => void (streaming = command === 'C')],
      [/^[Ff]/, (command) => void (settings.format = command === 'F' ? 'ascii' : 'binary')],
      [/^[Uu]/, (command) => void (settings.units = command === 'U' ? 'inches' : 'cm')],
      [/^S/, () => `${'21S3F0  0      Emulated by Galatea'.padEnd(53)}\r\n`],
      [/^O([1-4]),([\d,]+)\r/, (_, station, list) => void (items[station] = list.split(',').map(Number))],
    ],
    incomplete: /^O[\d,]{0,40}$/,
    move,
    tick: () => (streaming ? records() : undefined),
  };
}

export function flockFirmware({ stations = 1 }: DeviceOptions = {}): Firmware {
  const { samples, move } = receivers(Number(stations));
  const formats: FlockFormat[] = samples.map(() => 'angles');
  let [streaming, group, running] = [false, false, samples.length === 1];
  const records = (): Buffer =>
    Buffer.concat(
      samples
        .slice(0, running ? (group ? undefined : 1) : 0)
        .map((sample, bird) => encode.flockRecord(sample, { format: formats[bird], group })),
    );
  const setFormat = (_: string, prefix: string, command: string): void => {
    const names = Object.keys(flockFormats) as FlockFormat[];
    formats[prefix ? prefix.charCodeAt(0) - 0xf1 : 0] = names.find(
      (name) => flockFormats[name].command === command.charCodeAt(0),
    )!;
  };
  // In text, 42 is B, 40 is @, 46 and 47 are F and G, 4C is L, 4F 24 is O$, and 50 is P.
  return {
    commands: [
      [/^B/, () => ((streaming = false), records())],
      [/^@/, () => void (streaming = true)],
      [/^[FG]/, (command) => void (running = command === 'F')],
      [/^([\xf1-\xfe]?)([VY\]])/, setFormat],
      [/^[\xf1-\xfe]?L[^]{2}/, () => {}],
      [/^O\$/, () => Buffer.alloc(14).fill(0xa0 | (running ? 0x40 : 0), 0, samples.length)],
      [/^P2([^])/, (_, units) => void (running = units.charCodeAt(0) === samples.length)],
      [/^P#([^])/, (_, on) => void (group = on !== '\0')],
    ],
    incomplete: /^[\xf1-\xfe]?([LOP][^]?)?$/,
    move,
    tick: () => (streaming ? records() : undefined),
  };
}

export function gloveFirmware({ model = '5', hand = 'right' }: DeviceOptions = {}): Firmware {
  const sample: Sample = { flex: new Array(String(model) === '16' ? 16 : 5).fill(0) };
  const wired = String(model) === '5';
  const trailer = model === 'wireless' ? (hand === 'right' ? 0x01 : 0x40) : undefined;
  let streaming = !wired;
  const information =
    `BR\x01\0${hand === 'right' ? '\x01' : '\0'}\x10`.padEnd(16, '\0') + 'Emulated glove'.padEnd(16, '\0');
  const commands: Firmware['commands'] = [
    [/^A/, () => ((streaming = false), 'U')],
    [/^C/, () => encode.gloveRecord(sample)],
    [/^D/, () => void (streaming = true)],
    [/^G/, () => information],
  ];
  return {
    options: { model: String(model) },
    commands: wired ? commands : [],
    move: (next) => void Object.assign(sample, next),
    tick: () => (streaming ? encode.gloveRecord(sample, trailer) : undefined),
  };
}

/** By the rate register's value. A tick is as fast as this emulator goes. */
const WIT_TICKS: Record<number, number | undefined> = { 0x06: 10, 0x08: 2, 0x09: 1, 0x0b: 1 };

export function witMotionFirmware({ model }: DeviceOptions = {}): Firmware {
  const sample: Required<Pick<Sample, 'acceleration' | 'angularVelocity' | 'orientation'>> = {
    acceleration: [0, 0, 0],
    angularVelocity: [0, 0, 0],
    orientation: [0, 0, 0, 1],
  };
  const registers: Record<number, number> = { 2: 0x0e, 3: 0x08 };
  let ticks = 0;
  const write = (_: string, data: string): void => {
    const bytes = Buffer.from(data, 'latin1');
    if (bytes[0] === 0x69 || registers[0x69] === 0xb588) registers[bytes[0]] = bytes.readUInt16LE(1);
  };
  return {
    commands: [[/^\xff\xaa([^]{3})/, write]],
    incomplete: /^\xff(\xaa[^]{0,2})?$/,
    move: (next) => void Object.assign(sample, next),
    tick() {
      if (ticks++ % (WIT_TICKS[registers[3]] ?? 10)) return undefined;
      if (model === 'ble') return encode.witMotionFrames(sample, 'combined');
      const only = <Value>(bits: number, value: Value): Value | undefined =>
        registers[2] & bits ? value : undefined;
      return encode.witMotionFrames(
        {
          acceleration: only(0x02, sample.acceleration),
          angularVelocity: only(0x04, sample.angularVelocity),
          orientation: only(0x208, sample.orientation),
        },
        registers[2] & 0x200 ? 'quaternion' : 'angles',
      );
    },
  };
}

export function bno08xFirmware(): Firmware {
  const sample: Sample = {};
  let counter = 0;
  return {
    move: (next) => void Object.assign(sample, next),
    tick: () => encode.bno08xFrame(sample, counter++),
  };
}
