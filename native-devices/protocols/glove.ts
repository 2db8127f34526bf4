import type { Sample } from '../../src-core/devices/sample';
import { frameDecoder, NOISE, type Decoder } from './decoder';

const HEADER = 0x80;
const RECORD = 9;
/** A tenth byte, and the hand that it stands for. */
const TRAILERS = new Map<number, Sample['hand']>([
  [0x55, undefined],
  [0x01, 'right'],
  [0x40, 'left'],
]);
/** How many records are looked at to find the place. */
const WITNESSES = 3;
const LOOKAHEAD = RECORD + WITNESSES * (RECORD + 1);

export const gloveChecksum = (data: Uint8Array): number => data.reduce((sum, byte) => sum ^ byte, 0);

const sumHolds = (bytes: Buffer, at: number): boolean =>
  gloveChecksum(bytes.subarray(at + 1, at + RECORD - 1)) === bytes[at + RECORD - 1];

/** How many of the records from `start` on are followed by a header, and how many have the expected sum. */
function evidenceFor(bytes: Buffer, start: number): { spaced: number; weight: number } {
  let [spaced, weight] = [0, 0];
  for (let at = start; spaced < WITNESSES && bytes[at] === HEADER && at + RECORD <= bytes.length;) {
    if (sumHolds(bytes, at)) weight += 2;
    at += RECORD + (TRAILERS.has(bytes[at + RECORD]) ? 1 : 0);
    if (at === bytes.length) return { spaced: WITNESSES, weight: weight + spaced + 1 };
    if (bytes[at] === HEADER) spaced++;
  }
  return { spaced, weight: weight + spaced };
}

/**
 * The Glove 5. Its header also occurs as data (a level hand sends it twice), and its checksum's rule is not
 * confirmed, so the sum helps to find the place but never voids a record that is spaced like the rest.
 */
export function glove5Decoder(knownHand?: Sample['hand']): Decoder {
  let inStep = true;
  let last: Buffer | undefined;
  // While the hand is still, a record read from the wrong place has the right spacing and even the right sum.
  const strangeness = (bytes: Buffer, at: number): number =>
    last
      ? last.reduce((sum, byte, index) => sum + Math.abs(byte - bytes[at + 1 + index]), 0)
      : Math.abs(bytes[at + 6] - 128) + Math.abs(bytes[at + 7] - 128);

  function isBestPlace(bytes: Buffer): boolean {
    const own = evidenceFor(bytes, 0);
    if (!sumHolds(bytes, 0) && own.spaced < (inStep && last ? 1 : 2)) return false;
    for (let rival = 1; rival < RECORD; rival++) {
      const { weight } = evidenceFor(bytes, rival);
      if (weight > own.weight) return false;
      if (weight < own.weight || strangeness(bytes, rival) >= strangeness(bytes, 0)) continue;
      // A stream most likely begins at a record, and only a hand that is exactly level says otherwise.
      if (last || !inStep || strangeness(bytes, rival) === 0) return false;
    }
    return true;
  }

  return frameDecoder((bytes, ended) => {
    if (bytes[0] === HEADER) {
      if (bytes.length < (ended ? RECORD : RECORD + 1)) return 'wait';
      const certain = inStep && last && sumHolds(bytes, 0);
      if (!certain && bytes.length < LOOKAHEAD && !ended) return 'wait';
      if (certain || isBestPlace(bytes)) {
        inStep = true;
        last = bytes.subarray(1, RECORD - 1);
        const hand = knownHand ?? TRAILERS.get(bytes[RECORD]);
        return {
          length: RECORD + (TRAILERS.has(bytes[RECORD]) ? 1 : 0),
          sample: { flex: [...last.subarray(0, 5)], tilt: [last[5], last[6]], ...(hand && { hand }) },
        };
      }
    }
    inStep = false;
    return NOISE;
  });
}

const WIDE_RECORD = 36;
const INFO_PACKET = 7;
const startsPacket = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === 0x3c && (bytes[at + 1] === 0x44 || bytes[at + 1] === 0x49);

/** The Glove 16. Its trailer is not confirmed, so the next header vouches for a record just as well. */
export function glove16Decoder(): Decoder {
  return frameDecoder((bytes, ended) => {
    if (bytes.length < 2) return 'wait';
    if (!startsPacket(bytes, 0)) return NOISE;
    const length = bytes[1] === 0x44 ? WIDE_RECORD : INFO_PACKET;
    if (bytes.length < length) return 'wait';
    if (bytes[length - 1] !== 0x3e) {
      if (bytes.length < length + 2 && !ended) return 'wait';
      if (bytes.length > length && !startsPacket(bytes, length)) return NOISE;
    }
    if (length === INFO_PACKET) return { length };
    return {
      length,
      sample: { flex: Array.from({ length: 16 }, (_, index) => bytes.readUInt16BE(2 + 2 * index)) },
    };
  });
}

/** The model whose records account for more of a recording. */
export function detectGlove(bytes: Uint8Array): 5 | 16 {
  const count = (decoder: Decoder): number => decoder.push(bytes).length + decoder.finish().length;
  const wide = count(glove16Decoder()) * WIDE_RECORD;
  return wide > 0 && wide >= count(glove5Decoder()) * RECORD ? 16 : 5;
}
