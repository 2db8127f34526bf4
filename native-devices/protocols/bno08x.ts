import { frameDecoder, GRAVITY, lowByteOfSum, NOISE, orientationOf, triple, type Decoder } from './decoder';

const HEADER = 0xaa;
const FRAME = 19;

/** The UART-RVC mode. */
export function bno08xDecoder(): Decoder {
  return frameDecoder((bytes) => {
    if (bytes[0] !== HEADER) return NOISE;
    if (bytes.length < FRAME) return 'wait';
    if (bytes[1] !== HEADER || lowByteOfSum(bytes.subarray(2, FRAME - 1)) !== bytes[FRAME - 1]) return NOISE;
    const sample = {
      orientation: orientationOf(triple((axis) => bytes.readInt16LE(3 + 2 * axis) / 100)),
      acceleration: triple((axis) => (bytes.readInt16LE(9 + 2 * axis) * GRAVITY) / 1000),
    };
    return { length: FRAME, sample };
  });
}
