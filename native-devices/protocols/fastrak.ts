import type { Sample } from '../../src-core/devices/sample';
import type { Vector } from '../../src-core/geometry/mesh';
import { frameDecoder, INCH, NOISE, orientationOf, triple, type Decoder } from './decoder';

export const ITEMS = { space: 0, lineEnd: 1, position: 2, angles: 4, quaternion: 11 } as const;

export interface FastrakOptions {
  /** Each is detected where it is not given. */
  format?: 'ascii' | 'binary';
  items?: number[];
  /** A record does not tell. */
  units?: 'inches' | 'cm';
}

interface Layout {
  binary: boolean;
  items: number[];
}

/** The item lists that are tried. */
const USUAL_ITEMS = [
  [0, 2, 0, 0, 11, 1],
  ...[[1], [0, 1], [0], []].flatMap((end) =>
    [[2, 4, 11], [2, 11, 4], [2, 11], [2, 4], [11], [2]].map((data) => [...data, ...end]),
  ),
];
const HEADER = /^0[1-4][ A-Za-z]/;
const HEADER_BYTES = 3;
const FIELD_BYTES = 7;
/** Further than any transmitter reaches, in either unit. */
const REACH = 1000;

const countOf = (item: number): number => (item === ITEMS.quaternion ? 4 : 3);

const endsLine = ({ items }: Layout): boolean => items.at(-1) === ITEMS.lineEnd;

function lengthOf({ binary, items }: Layout): number {
  const size = (item: number): number => (item <= 1 ? item + 1 : countOf(item) * (binary ? 4 : FIELD_BYTES));
  return items.reduce((sum, item) => sum + size(item), HEADER_BYTES);
}

/** Text is cut by width, since its numbers run together. Not a number where the bytes are none. */
function numberAt(bytes: Buffer, at: number, binary: boolean, item: number): number {
  if (at + (binary ? 4 : FIELD_BYTES) > bytes.length) return NaN;
  if (binary) return bytes.readFloatLE(at);
  const text = bytes.toString('latin1', at, at + FIELD_BYTES);
  return (item === ITEMS.quaternion ? /^ *[-+]?\d*\.\d{4}$/ : /^ *[-+]?\d*\.\d\d$/).test(text)
    ? Number(text)
    : NaN;
}

function readRecord(
  bytes: Buffer,
  layout: Layout,
  unit: number,
): { length: number; sample: Sample } | undefined {
  const sample: Sample = { station: bytes[1] - 0x30 };
  let at = HEADER_BYTES;
  for (const item of layout.items) {
    if (item === ITEMS.space) {
      if (bytes[at++] !== 0x20) return undefined;
    } else if (item === ITEMS.lineEnd) {
      const end = bytes.toString('latin1', at, at + 2);
      // A log that has been through a text editor may end its lines otherwise, and its last not at all.
      const edited =
        !layout.binary && (/^(\n|\r(?!\n))/.test(end) || (!end && sample.position && sample.orientation));
      if (end !== '\r\n' && !edited) return undefined;
      at += edited ? Math.min(end.length, 1) : 2;
    } else {
      const size = layout.binary ? 4 : FIELD_BYTES;
      const values = Array.from({ length: countOf(item) }, (_, k) =>
        numberAt(bytes, at + k * size, layout.binary, item),
      );
      at += values.length * size;
      if (!values.every((value) => Math.abs(value) <= (item === ITEMS.angles ? 360 : REACH)))
        return undefined;
      if (item === ITEMS.position) sample.position = triple((axis) => values[axis] * unit);
      else if (item === ITEMS.angles) sample.orientation ??= orientationOf(values as Vector);
      else if (Math.abs(Math.hypot(...values) - 1) > 0.1) return undefined;
      else sample.orientation = [values[1], values[2], values[3], values[0]];
    }
  }
  if (bytes[2] !== 0x20) sample.fault = String.fromCharCode(bytes[2]);
  return { length: at, sample };
}

export function fastrakDecoder({ format, items, units }: FastrakOptions = {}): Decoder {
  const layouts = (format ? [format] : ['ascii', 'binary']).flatMap((each) =>
    (items ? [items] : USUAL_ITEMS).map((list): Layout => ({ binary: each === 'binary', items: list })),
  );
  const [longest] = layouts.map(lengthOf).sort((a, b) => b - a);
  // A layout that is known, and ends its line, is read without waiting for what follows.
  const needed = layouts.length === 1 && endsLine(layouts[0]) ? longest : 2 * longest + HEADER_BYTES;
  let last: Layout | undefined;

  return frameDecoder((bytes, ended) => {
    const isBoundary = (at: number): boolean =>
      (ended && at === bytes.length) || HEADER.test(bytes.toString('latin1', at, at + HEADER_BYTES));
    if (bytes.length < HEADER_BYTES) return 'wait';
    if (!isBoundary(0)) return NOISE;
    if (bytes.length < needed && !ended) return 'wait';

    // Text would also pass for floats, if very small ones.
    const isText = /^[-+. \d]{7}/.test(bytes.toString('latin1', HEADER_BYTES, HEADER_BYTES + FIELD_BYTES));
    const readAs = (layout: Layout) => {
      const record = readRecord(bytes, layout, units === 'cm' ? 0.01 : INCH);
      if (!record || (isText && layout.binary)) return [];
      const followed = layouts.length > 1 || !endsLine(layout) ? isBoundary(record.length) : true;
      const hasQuaternion = layout.items.includes(ITEMS.quaternion);
      // Nearly any bytes are floats, so a damaged record could pass for a whole one of a shorter kind.
      const doubtful = layout.binary && last && layout !== last && !hasQuaternion;
      if (doubtful && !(followed && isBoundary(2 * record.length))) return [];
      // After lost bytes, the space that ends the next header can stand where this record's own belongs.
      const spaced = layout.items.at(-1) === ITEMS.space && !isBoundary(record.length - HEADER_BYTES);
      const vouched = endsLine(layout) || (hasQuaternion && spaced);
      if (!followed && !vouched) return [];
      return [{ ...record, layout, rank: (followed ? 2 : 0) + (layout === last ? 1 : 0) }];
    };
    const [same] = last ? readAs(last) : [];
    if (same?.rank === 3) return same;
    const readings = layouts.flatMap(readAs);
    const [best] = readings.sort((a, b) => b.rank - a.rank || (a.rank >= 2 ? 1 : -1) * (a.length - b.length));
    last = best?.layout ?? last;
    return best ?? NOISE;
  });
}
