import { Euler, Quaternion } from 'three';
import type { Orientation, Sample } from '../../src-core/devices/sample';
import type { Vector } from '../../src-core/geometry/mesh';

/** Bytes in, samples out. How the bytes are cut into chunks makes no difference. */
export interface Decoder {
  push(bytes: Uint8Array): Sample[];
  /** The stream has ended: gives what was waiting to see the bytes after it. */
  finish(): Sample[];
}

/** How many bytes are dealt with, and what they held; or that more must come before it can be told. */
export type Frame = { length: number; sample?: Sample } | 'wait';

export const NOISE: Frame = { length: 1 };
export const INCH = 0.0254;
export const GRAVITY = 9.80665;
export const DEGREE = Math.PI / 180;

/** `read` is given all that is unread. Once the stream has `ended`, waiting counts as noise. */
export function frameDecoder(read: (bytes: Buffer, ended: boolean) => Frame): Decoder {
  let unread = Buffer.alloc(0);
  function drain(ended: boolean): Sample[] {
    const samples: Sample[] = [];
    while (unread.length) {
      const frame = read(unread, ended);
      if (frame === 'wait' && !ended) break;
      if (frame !== 'wait' && frame.sample) samples.push(frame.sample);
      unread = unread.subarray(frame === 'wait' ? 1 : frame.length);
    }
    return samples;
  }
  return {
    push(bytes) {
      unread = Buffer.concat([unread, bytes]);
      return drain(false);
    },
    finish: () => drain(true),
  };
}

const RETURN = 0x0d;
const LONGEST_PACKET = 256;

/** For packets that end in a carriage return. Each byte is one character of the text that `read` is given. */
export function packetDecoder(read: (packet: string) => Sample | undefined): Decoder {
  return frameDecoder((bytes) => {
    const end = bytes.subarray(0, LONGEST_PACKET).indexOf(RETURN);
    if (end >= 0) return { length: end + 1, sample: read(bytes.toString('latin1', 0, end)) };
    return bytes.length < LONGEST_PACKET ? 'wait' : NOISE;
  });
}

export const triple = (at: (index: number) => number): Vector => [at(0), at(1), at(2)];

/** The numbers of the bits that are set. */
export const bitsOf = (mask: number): number[] => [...Array(32).keys()].filter((bit) => (mask >>> bit) & 1);

/** Degrees about Z, then the new Y, then the new X. */
export function orientationOf([yaw, pitch, roll]: Vector): Orientation {
  return new Quaternion()
    .setFromEuler(new Euler(roll * DEGREE, pitch * DEGREE, yaw * DEGREE, 'ZYX'))
    .toArray();
}

export const lowByteOfSum = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum + byte, 0) & 0xff;

/** Six axes that point right, up and away, in the view frame. */
export const fromLeftHanded = ([t1, t2, t3, r1, r2, r3]: number[]): Sample => ({
  translation: [t1, t2, 0 - t3],
  rotation: [r1, r2, 0 - r3],
});
