import { InputError } from '../../../input-error';

const SENTINEL = 'AutoCAD Binary DXF\r\n\x1a\0';
/** In release 12 a group code is one byte, and this one says that two more hold it. */
const LONG_CODE = 255;

/** What follows each range of group codes, from the range's first code on (the DXF Reference's value types). */
const TYPES = Object.entries({
  0: 'text',
  10: 'double',
  60: 'short',
  90: 'long',
  100: 'text',
  110: 'double',
  160: 'double',
  170: 'short',
  210: 'double',
  270: 'short',
  290: 'byte',
  300: 'text',
  310: 'chunk',
  320: 'text',
  370: 'short',
  390: 'text',
  400: 'short',
  410: 'text',
  420: 'long',
  430: 'text',
  440: 'long',
  460: 'double',
  470: 'text',
  1004: 'chunk',
  1005: 'text',
  1010: 'double',
  1060: 'short',
  1071: 'long',
} as const);

export const isBinaryDxf = (bytes: Uint8Array): boolean =>
  [...SENTINEL].every((letter, index) => bytes[index] === letter.charCodeAt(0));

/** The same groups as the lines of an ASCII file. Texts keep their bytes, since the file names its code page later. */
export function asAsciiDxf(bytes: Uint8Array, fileName: string): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let at = SENTINEL.length;
  const shortCodes = bytes[at + 1] !== 0;
  const take = (length: number): number => {
    if (length < 0 || at + length > bytes.length)
      throw new InputError(
        `${fileName}: byte ${at}`,
        'the file ends in the middle of a value; it was cut short',
      );
    return (at += length) - length;
  };
  const readers = {
    byte: () => bytes[take(1)],
    short: () => view.getInt16(take(2), true),
    long: () => view.getInt32(take(4), true),
    double: () => view.getFloat64(take(8), true),
    chunk: () => (take(bytes[take(1)]), ''),
    text: () =>
      bytes
        .subarray(take(bytes.indexOf(0, at) + 1 - at), at - 1)
        .reduce((text, byte) => text + String.fromCharCode(Math.max(byte, 32)), ''),
  };

  let lines = '';
  do {
    let code = shortCodes ? readers.byte() : LONG_CODE;
    if (code === LONG_CODE) code = view.getUint16(take(2), true);
    const value = readers[TYPES.findLast(([first]) => Number(first) <= code)![1]]();
    lines += `${code}\n${value}\n`;
    if (code === 0 && value === 'EOF') break;
  } while (at < bytes.length);
  return new Uint8Array(lines.length).map((_, index) => lines.charCodeAt(index));
}
