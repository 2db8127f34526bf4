import { endianness } from 'node:os';
import { frameDecoder, fromLeftHanded, NOISE, type Decoder } from './decoder';

export const EVENT_BYTES = 32;
/** Asks for protocol 1, and comes back alone if the daemon has it. */
export const PROTOCOL_REQUEST = 0x7faa5501;
export const NAME_REQUEST = 0x7faa2000;
const NAME_BYTES = 24;

export const words = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
export const wordAt = (bytes: Buffer, index: number): number =>
  endianness() === 'LE' ? bytes.readInt32LE(index * 4) : bytes.readInt32BE(index * 4);

export interface DaemonReplies {
  /** The daemon speaks protocol 1. */
  greeted?(): void;
  /** It has gained or lost a device. */
  changed?(): void;
  name?(name: string): void;
}

export function spacenavdDecoder(replies: DaemonReplies = {}): Decoder {
  const held = new Set<number>();
  return frameDecoder((bytes) => {
    if (bytes.length < 4) return 'wait';
    const type = wordAt(bytes, 0);
    if (type >>> 8 === PROTOCOL_REQUEST >>> 8) {
      if (type === PROTOCOL_REQUEST) replies.greeted?.();
      return { length: 4 };
    }
    if (type !== NAME_REQUEST && (type < 0 || type > 6)) return NOISE;
    if (bytes.length < EVENT_BYTES) return 'wait';
    const values = [1, 2, 3, 4, 5, 6, 7].map((index) => wordAt(bytes, index));
    if (type === 0) return { length: EVENT_BYTES, sample: fromLeftHanded(values) };
    if (type === 1 || type === 2) {
      if (type === 1) held.add(values[0]);
      else held.delete(values[0]);
      return { length: EVENT_BYTES, sample: { buttons: [...held].sort((a, b) => a - b) } };
    }
    if (type === 3) replies.changed?.();
    // A failed request has a negative length, and the rest of a long name has a high bit set.
    if (type === NAME_REQUEST && values[6] <= 0xffff) {
      const end = 4 + Math.min(Math.max(values[6], 0), NAME_BYTES);
      replies.name?.(bytes.toString('latin1', 4, end).split('\0')[0].trim());
    }
    return { length: EVENT_BYTES };
  });
}
