import type { Sample } from '../../src-core/devices/sample';
import type { Vector } from '../../src-core/geometry/mesh';
import { DEGREE, frameDecoder, GRAVITY, lowByteOfSum, NOISE, orientationOf, triple } from './decoder';
import type { Decoder } from './decoder';

const HEADER = 0x55;
const FRAME = 11;
/** The Bluetooth models' frame, which has no checksum, and their answer to a read. */
const [COMBINED, REGISTERS, COMBINED_FRAME] = [0x61, 0x71, 20];
export const WIT_SCALES = { acceleration: 16 * GRAVITY, angularVelocity: 2000 * DEGREE, angle: 180 };

const scaled = (bytes: Buffer, at: number, full: number): Vector =>
  triple((axis) => (bytes.readInt16LE(at + 2 * axis) / 32768) * full);

const acceleration = (bytes: Buffer, at: number): Sample => ({
  acceleration: scaled(bytes, at, WIT_SCALES.acceleration),
});
const rate = (bytes: Buffer, at: number): Sample => ({
  angularVelocity: scaled(bytes, at, WIT_SCALES.angularVelocity),
});
const angles = (bytes: Buffer, at: number): Sample => ({
  orientation: orientationOf(scaled(bytes, at, WIT_SCALES.angle).reverse() as Vector),
});

const readers: Record<number, ((bytes: Buffer, at: number) => Sample) | undefined> = {
  0x51: acceleration,
  0x52: rate,
  0x53: angles,
  0x54: (bytes, at) => ({ magneticField: scaled(bytes, at, 32768) }),
  0x59: (bytes, at) => ({ orientation: [...scaled(bytes, at + 2, 1), bytes.readInt16LE(at) / 32768] }),
};

export function witMotionDecoder(): Decoder {
  return frameDecoder((bytes, ended) => {
    if (bytes[0] !== HEADER) return NOISE;
    if (bytes.length < FRAME) return 'wait';
    if (bytes[1] === COMBINED) {
      if (bytes.length < COMBINED_FRAME + (ended ? 0 : 2)) return 'wait';
      const [header = HEADER, type = COMBINED] = bytes.subarray(COMBINED_FRAME, COMBINED_FRAME + 2);
      if (header !== HEADER || (type !== COMBINED && type !== REGISTERS && type >> 4 !== 5)) return NOISE;
      return {
        length: COMBINED_FRAME,
        sample: { ...acceleration(bytes, 2), ...rate(bytes, 8), ...angles(bytes, 14) },
      };
    }
    if (bytes[1] >> 4 !== 5 || lowByteOfSum(bytes.subarray(0, FRAME - 1)) !== bytes[FRAME - 1]) return NOISE;
    return { length: FRAME, sample: readers[bytes[1]]?.(bytes, 2) };
  });
}
