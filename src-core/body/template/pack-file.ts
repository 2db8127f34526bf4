import { strFromU8, strToU8 } from 'fflate';

const arrayTypes = { Uint8Array, Int16Array, Uint16Array, Uint32Array, Float32Array };
type ArrayName = keyof typeof arrayTypes;

interface ArrayReference {
  $array: ArrayName;
  offset: number;
  length: number;
}

const aligned = (size: number): number => Math.ceil(size / 4) * 4;

/** A length, that much JSON, then the typed arrays that it points to: read in place, with no unpacking. */
export function encodePack(pack: object): Uint8Array {
  const arrays: [bytes: Uint8Array, offset: number][] = [];
  let size = 0;
  const header = strToU8(
    JSON.stringify(pack, (_key, value: unknown) => {
      if (!ArrayBuffer.isView(value)) return value;
      const $array = value.constructor.name as ArrayName;
      const length = value.byteLength / arrayTypes[$array].BYTES_PER_ELEMENT;
      const reference: ArrayReference = { $array, offset: size, length };
      arrays.push([new Uint8Array(value.buffer, value.byteOffset, value.byteLength), size]);
      size += aligned(value.byteLength);
      return reference;
    }),
  );
  const start = 4 + aligned(header.length);
  const file = new Uint8Array(start + size);
  new DataView(file.buffer).setUint32(0, header.length, true);
  file.set(header, 4);
  for (const [bytes, offset] of arrays) file.set(bytes, start + offset);
  return file;
}

export function decodePack<Pack>(bytes: Uint8Array): Pack {
  const file = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const headerLength = new DataView(file.buffer, file.byteOffset).getUint32(0, true);
  const start = file.byteOffset + 4 + aligned(headerLength);
  return JSON.parse(strFromU8(file.subarray(4, 4 + headerLength)), (_key, value: ArrayReference | null) =>
    value?.$array
      ? new arrayTypes[value.$array](file.buffer as ArrayBuffer, start + value.offset, value.length)
      : value,
  ) as Pack;
}
