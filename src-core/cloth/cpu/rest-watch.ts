import { largestMovement } from '../movement';
import type { ClothSnapshot } from '../solver';

/** Cloth is at rest when no vertex has moved this far, in metres, over the last window, in seconds. */
const STILL = 0.0006;
const WINDOW = 1;
const LOOK_INTERVAL = 0.1;

/** Tells when the cloth has stopped. Speed alone would not: a swing stops at each end. */
export class RestWatch {
  private looks: { time: number; snapshot: ClothSnapshot }[] = [];
  private resting = false;

  disturb(): void {
    this.looks = [];
    this.resting = false;
  }

  observe(time: number, look: () => ClothSnapshot): boolean {
    if (time < (this.looks.at(-1)?.time ?? -Infinity) + LOOK_INTERVAL - 1e-6) return this.resting;
    const snapshot = look();
    const covered = this.looks.length > 0 && time - this.looks[0].time >= WINDOW - 1e-6;
    this.resting =
      covered && this.looks.every((earlier) => largestMovement(earlier.snapshot, snapshot) < STILL);
    if (covered) this.looks.shift();
    this.looks.push({ time, snapshot });
    return this.resting;
  }
}
