import type { Hand } from '../../src-core/haptics/device';
import { PERIOD, type Servo } from '../../src-core/haptics/servo/servo';
import type { Clock } from './clock';

const OVERRUN = 5 * PERIOD;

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
    const { clock } = this;
    const { hand } = servo;
    this.wait();
    // The device takes its reading when it is asked, however long the answer is under way.
    this.stamp(hand);
    exchange(servo);
    // But an exchange that has overrun must count as the long tick that it was, before more force is sent.
    clock.read();
    if (clock.now - hand.time > OVERRUN) hand.time = clock.now;
    servo.tick();
  }
}
