import { largestMovement, movements } from '../movement';
import type { ClothSnapshot } from '../solver';

/** Cloth is at rest when no vertex has moved this far, in metres, over the last window, in seconds. */
const STILL = 0.0006;
const WINDOW = 1;
const LOOK_INTERVAL = 0.1;
/** A vertex that moves this far in half a window, and further than before, belongs to a fold that is starting to fall. */
const STIRRING = 0.00004;
/** Seconds after which stirring that has come to nothing is ignored. */
const PATIENCE = 2;

function gathersSpeed(first: ClothSnapshot, middle: ClothSnapshot, last: ClothSnapshot): boolean {
  const earlier = movements(first, middle);
  return movements(middle, last).some((later, vertex) => later > Math.max(STIRRING, earlier[vertex]));
}

/** Tells when the cloth has stopped. Speed alone would not: a swing stops at each end. */
export class RestWatch {
  private looks: { time: number; snapshot: ClothSnapshot }[] = [];
  private resting = false;
  private lastMoved = 0;

  disturb(): void {
    this.looks = [];
    this.resting = false;
  }

  observe(time: number, look: () => ClothSnapshot): boolean {
    const { looks } = this;
    if (time < (looks.at(-1)?.time ?? -Infinity) + LOOK_INTERVAL - 1e-6) return this.resting;
    const snapshot = look();
    const covered = looks.length > 0 && time - looks[0].time >= WINDOW - 1e-6;
    const still = covered && looks.every((earlier) => largestMovement(earlier.snapshot, snapshot) < STILL);
    if (!still) this.lastMoved = time;
    this.resting =
      still &&
      (time - this.lastMoved > PATIENCE ||
        !gathersSpeed(looks[0].snapshot, looks[looks.length >> 1].snapshot, snapshot));
    if (covered) looks.shift();
    looks.push({ time, snapshot });
    return this.resting;
  }
}
