import type { Hand } from '../../src-core/haptics/device';
import { PERIOD, type Servo } from '../../src-core/haptics/servo/servo';
import type { Clock } from './clock';

/** Keeps a loop on a grid of milliseconds. */
export class Pacer {
  constructor(private readonly clock: Clock) {}

  wait(): void {
    const { clock } = this;
    clock.read();
    // A tick that was missed altogether is not made up for: a burst would do the hand no good.
    clock.due = Math.max(clock.due + PERIOD, clock.now - PERIOD);
    clock.wait();
  }

  stamp(hand: Hand): void {
    this.clock.read();
    hand.time = this.clock.now;
  }

  /** The loop of a device that is asked: `exchange` sends the servo's effort and reads its hand. */
  run(servo: Servo, exchange: (servo: Servo) => void): void {
    while (!servo.stopping) this.step(servo, exchange);
  }

  private step(servo: Servo, exchange: (servo: Servo) => void): void {
    this.wait();
    exchange(servo);
    this.stamp(servo.hand);
    servo.tick();
  }
}
