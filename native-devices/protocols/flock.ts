import type { Sample } from '../../src-core/devices/sample';
import { frameDecoder, INCH, NOISE, orientationOf, triple, type Decoder } from './decoder';

/** Each holds a position. With its command, and the bytes of its record. */
export const flockFormats = {
  position: { command: 0x56, length: 6 },
  angles: { command: 0x59, length: 12 },
  quaternion: { command: 0x5d, length: 14 },
} as const;
export type FlockFormat = keyof typeof flockFormats;

export interface FlockOptions {
  /** Without one, each record is told by its length. */
  format?: FlockFormat;
  /** Whether each record ends in its bird's address. */
  group?: boolean;
  /** Full scale, in inches. */
  range?: number;
  conjugate?: boolean;
}

const LONGEST = 15;
/** Only a record's first byte has this bit. */
const PHASE = 0x80;

function layoutOf(length: number): FlockOptions | undefined {
  const format = (Object.keys(flockFormats) as FlockFormat[]).find(
    (name) => flockFormats[name].length === (length & ~1),
  );
  return format && { format, group: length % 2 === 1 };
}

/** The layout of most of a recording's records, if there is one; the others are then known to be damaged. */
export function detectFlock(bytes: Uint8Array): FlockOptions {
  const counts = new Array<number>(LONGEST + 1).fill(0);
  let start = -Infinity;
  for (let at = 0; at <= bytes.length; at++) {
    if (at < bytes.length && bytes[at] < PHASE) continue;
    if (at - start <= LONGEST && layoutOf(at - start)) counts[at - start]++;
    start = at;
  }
  const most = Math.max(...counts);
  return counts.indexOf(most) === counts.lastIndexOf(most) ? layoutOf(counts.indexOf(most))! : {};
}

function readRecord(record: Buffer, { format, group, range = 36, conjugate }: FlockOptions): Sample {
  const share = (word: number): number =>
    (((((record[2 * word] & 0x7f) << 2) | (record[2 * word + 1] << 9)) << 16) >> 16) / 32768;
  const sample: Sample = group ? { station: record.at(-1) } : {};
  sample.position = triple((axis) => share(axis) * range * INCH);
  if (format === 'angles') sample.orientation = orientationOf(triple((axis) => share(3 + axis) * 180));
  if (format === 'quaternion') {
    sample.orientation = [...triple((axis) => (conjugate ? 0 - share(4 + axis) : share(4 + axis))), share(3)];
  }
  return sample;
}

export function flockDecoder(options: FlockOptions = {}): Decoder {
  const wanted = options.format && flockFormats[options.format].length + (options.group ? 1 : 0);
  const most = wanted ?? LONGEST + 1;
  return frameDecoder((bytes, ended) => {
    if (bytes[0] < PHASE) return NOISE;
    let length = 1;
    while (length < most && bytes[length] < PHASE) length++;
    if (length < most && length === bytes.length && !ended) return 'wait';
    const layout = wanted ? length === wanted && options : layoutOf(length);
    return {
      length,
      sample: layout ? readRecord(bytes.subarray(0, length), { ...options, ...layout }) : undefined,
    };
  });
}
