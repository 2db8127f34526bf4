import CRC32 from 'crc-32';

/** For caches in the worker, which each edit hands a new copy. Arrays count by their checksums. */
export const contentKey = (content: unknown): string =>
  JSON.stringify(content, (_, value: unknown) =>
    ArrayBuffer.isView(value)
      ? [value.byteLength, CRC32.buf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))]
      : value,
  );
