import { Euler, MathUtils, Quaternion } from 'three';
import type { Orientation, Sample } from '../../src-core/devices/sample';
import type { Vector } from '../../src-core/geometry/mesh';
import { DEGREE, GRAVITY, INCH, lowByteOfSum } from '../protocols/decoder';
import { ITEMS, type FastrakOptions } from '../protocols/fastrak';
import type { FlockOptions } from '../protocols/flock';
import { gloveChecksum } from '../protocols/glove';
import { NIBBLES } from '../protocols/magellan';
import { ESCAPES } from '../protocols/spaceball';
import { words } from '../protocols/spacenavd';
import { WIT_SCALES } from '../protocols/witmotion';

const ZERO: Vector = [0, 0, 0];
const UNTURNED: Orientation = [0, 0, 0, 1];

const int16 = (value: number): number => MathUtils.clamp(Math.round(value), -32768, 32767);
const littleEndian = (values: number[]): number[] =>
  values.map(int16).flatMap((value) => [value & 0xff, (value >> 8) & 0xff]);
const bigEndian = (values: number[]): number[] => [...Buffer.from(littleEndian(values)).swap16()];
const maskOf = (buttons: number[]): number => buttons.reduce((mask, button) => mask | (1 << button), 0);
const text = (characters: string): Buffer => Buffer.from(characters, 'latin1');
const scalarFirst = ([x, y, z, w]: Orientation): number[] => [w, x, y, z];

/** Yaw, pitch and roll in degrees. */
function anglesOf(orientation: Orientation): number[] {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...orientation), 'ZYX');
  return [z, y, x].map((angle) => angle / DEGREE);
}

const leftHanded = ({ translation = ZERO, rotation = ZERO }: Sample): number[] =>
  [translation, rotation].flatMap(([x, y, z]) => [x, y, -z]);

export function spaceMouseReports(
  { translation, rotation = ZERO, buttons, battery }: Sample,
  split = false,
): Buffer[] {
  const axes = ([x, y, z]: Vector): number[] => littleEndian([x, z, -y]);
  const reports: number[][] = [];
  if (translation && split) reports.push([1, ...axes(translation)], [2, ...axes(rotation)]);
  else if (translation) reports.push([1, ...axes(translation), ...axes(rotation)]);
  if (buttons) reports.push([3, ...[0, 8, 16, 24].map((shift) => (maskOf(buttons) >>> shift) & 0xff)]);
  if (battery !== undefined) reports.push([0x17, Math.round(battery * 100), 0]);
  return reports.map((report) => Buffer.from(report));
}

/** `held` are the buttons that were down before. */
export function spacenavdEvents(sample: Sample, held: number[] = []): Buffer {
  const { buttons = held } = sample;
  return Buffer.concat([
    ...(sample.translation ? [words(0, ...leftHanded(sample).map(Math.round), 16)] : []),
    ...buttons.filter((button) => !held.includes(button)).map((button) => words(1, button, 1, 0, 0, 0, 0, 0)),
    ...held.filter((button) => !buttons.includes(button)).map((button) => words(2, button, 0, 0, 0, 0, 0, 0)),
  ]);
}

export function spaceballPackets(sample: Sample, twelveKeys = true): Buffer {
  const packet = (type: string, body: number[]): string => {
    const escape = (character: string): string => {
      const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === character);
      return letter ? `^${letter}` : character;
    };
    return `${type}${body.map((byte) => escape(String.fromCharCode(byte))).join('')}\r`;
  };
  const mask = maskOf(sample.buttons ?? []);
  const keys = twelveKeys
    ? packet('.', [0x40 | ((mask >> 7) & 0x1f), 0x40 | (mask & 0x3f) | ((mask & 0x40) << 1)])
    : packet('K', [0x40 | ((mask >> 4) & 7) | ((mask & 0x80) >> 3), 0x40 | (mask & 0x0f)]);
  // Fifty milliseconds since the last packet, in sixteenths.
  const motion = packet('D', bigEndian([800, ...leftHanded(sample)]));
  return text((sample.translation ? motion : '') + (sample.buttons ? keys : ''));
}

export function magellanPackets({ translation, rotation = ZERO, buttons }: Sample): Buffer {
  const nibbles = (value: number, shifts: number[]): string =>
    shifts.map((shift) => NIBBLES[(value >> shift) & 15]).join('');
  const axes =
    translation && [...translation, ...rotation].map((value) => nibbles(int16(value) + 32768, [12, 8, 4, 0]));
  return text(
    (axes ? `d${axes.join('')}\r` : '') + (buttons ? `k${nibbles(maskOf(buttons), [0, 4, 8])}\r` : ''),
  );
}

export function fastrakRecord(
  { station = 1, position = ZERO, orientation = UNTURNED }: Sample,
  { format = 'ascii', items = [2, 4, 1], units = 'inches' }: FastrakOptions = {},
): Buffer {
  const numbers = (values: number[], decimals: number): Buffer =>
    format === 'binary'
      ? Buffer.from(Float32Array.from(values).buffer)
      : text(values.map((value) => value.toFixed(decimals).padStart(7)).join(''));
  const parts: Record<number, Buffer> = {
    [ITEMS.space]: text(' '),
    [ITEMS.lineEnd]: text('\r\n'),
    [ITEMS.position]: numbers(
      position.map((value) => value / (units === 'cm' ? 0.01 : INCH)),
      2,
    ),
    [ITEMS.angles]: numbers(anglesOf(orientation), 2),
    [ITEMS.quaternion]: numbers(scalarFirst(orientation), 4),
  };
  return Buffer.concat([text(`0${station} `), ...items.flatMap((item) => parts[item] ?? [])]);
}

export function flockRecord(
  { station = 1, position = ZERO, orientation = UNTURNED }: Sample,
  { format = 'angles', group, range = 36 }: FlockOptions = {},
): Buffer {
  const turn = {
    position: [],
    angles: anglesOf(orientation).map((angle) => angle / 180),
    quaternion: scalarFirst(orientation),
  };
  const bytes = [...position.map((value) => value / (range * INCH)), ...turn[format]]
    .map((share) => int16(share * 32768))
    .flatMap((word) => [(word >> 2) & 0x7f, (word >> 9) & 0x7f]);
  bytes[0] |= 0x80;
  return Buffer.from(group ? [...bytes, station] : bytes);
}

/** Of a Glove 5 or a Glove 16, by the number of sensors. */
export function gloveRecord({ flex = [0, 0, 0, 0, 0], tilt = [128, 128] }: Sample, trailer?: number): Buffer {
  const data = Buffer.from(flex.length === 16 ? bigEndian(flex) : [...flex, ...tilt].map(Math.round));
  if (flex.length === 16) return Buffer.from([0x3c, 0x44, ...data, lowByteOfSum(data), 0x3e]);
  return Buffer.from([0x80, ...data, gloveChecksum(data), ...(trailer ? [trailer] : [])]);
}

export function witMotionFrames(
  sample: Sample,
  format: 'angles' | 'quaternion' | 'combined' = 'angles',
): Buffer {
  const scaled = (values: number[], full: number): number[] => values.map((value) => (value / full) * 32768);
  const acceleration = scaled(sample.acceleration ?? ZERO, WIT_SCALES.acceleration);
  const rate = scaled(sample.angularVelocity ?? ZERO, WIT_SCALES.angularVelocity);
  const angles = scaled(anglesOf(sample.orientation ?? UNTURNED).reverse(), WIT_SCALES.angle);
  if (format === 'combined')
    return Buffer.from([0x55, 0x61, ...littleEndian([...acceleration, ...rate, ...angles])]);
  const frame = (type: number, [a, b, c, d = 0]: number[]): number[] => {
    const body = [0x55, type, ...littleEndian([a, b, c, d])];
    return [...body, lowByteOfSum(Buffer.from(body))];
  };
  return Buffer.from([
    ...(sample.acceleration ? frame(0x51, acceleration) : []),
    ...(sample.angularVelocity ? frame(0x52, rate) : []),
    ...(!sample.orientation
      ? []
      : format === 'angles'
        ? frame(0x53, angles)
        : frame(0x59, scaled(scalarFirst(sample.orientation), 1))),
  ]);
}

export function bno08xFrame({ orientation = UNTURNED, acceleration = ZERO }: Sample, counter = 0): Buffer {
  const values = [
    ...anglesOf(orientation).map((angle) => angle * 100),
    ...acceleration.map((value) => (value / GRAVITY) * 1000),
  ];
  const body = Buffer.from([counter & 0xff, ...littleEndian(values), 0, 0, 0]);
  return Buffer.from([0xaa, 0xaa, ...body, lowByteOfSum(body)]);
}
