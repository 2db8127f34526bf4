import { Vector3 } from 'three';
import type { Vector } from '../../../src-core/geometry/mesh';
import { PERIOD } from '../../../src-core/haptics/servo/servo';

/** A relaxed grip, in kg, N/m, N s/m and N. */
const HAND = { mass: 0.3, stiffness: 150, damping: 10, strength: 2.5 };

/** The part of an emulated device that a hand would hold: in the view frame, from the workspace's centre. */
export class Handle {
  readonly position = new Vector3();
  /** As last commanded. Like a real device, it keeps this until it is told otherwise. */
  readonly force = new Vector3();
  /** How many forces it has been sent. */
  commands = 0;
  /** Called after each, before the position is reported. */
  onCommand?: () => void;
  private aim?: Vector3;
  private readonly velocity = new Vector3();

  /** From now on a simulated hand holds it and makes for this place, giving way to the force as a hand does. */
  leadTo(place: Vector): void {
    this.aim = new Vector3(...place);
  }

  command(x: number, y: number, z: number): void {
    this.force.set(x, y, z);
    this.commands++;
    if (this.aim) {
      const pull = this.aim
        .clone()
        .sub(this.position)
        .multiplyScalar(HAND.stiffness)
        .clampLength(0, HAND.strength);
      pull.add(this.force).addScaledVector(this.velocity, -HAND.damping);
      this.position.addScaledVector(this.velocity.addScaledVector(pull, PERIOD / HAND.mass), PERIOD);
    }
    this.onCommand?.();
  }
}

/** A serial device's program: bytes in, in any chunks, and its replies out. */
export interface Firmware {
  handle: Handle;
  receive(bytes: Uint8Array): Uint8Array;
}

/** Cuts a stream into requests. `lengthOf` gives one's length from its first byte. */
export function framed(
  lengthOf: (first: number) => number,
  answer: (request: Buffer) => Uint8Array | void,
): Firmware['receive'] {
  let waiting = Buffer.alloc(0);
  return (bytes) => {
    const replies: Uint8Array[] = [];
    waiting = Buffer.concat([waiting, bytes]);
    while (waiting.length && waiting.length >= lengthOf(waiting[0])) {
      const length = lengthOf(waiting[0]);
      replies.push(answer(waiting.subarray(0, length)) ?? new Uint8Array());
      waiting = waiting.subarray(length);
    }
    return Buffer.concat(replies);
  };
}

export const floats = (...values: number[]): Uint8Array => new Uint8Array(Float32Array.from(values).buffer);
