import { MathUtils } from 'three';
import type { PosedJoint } from '../../body/pose';

/** In seconds. */
const STEP_TIME = 0.35;
/** A foot steps when it is this many hip heights, or this many radians, from where it belongs. */
const [FAR, ASKEW] = [0.2, 0.6];

const copy = ({ position, rotation }: PosedJoint): PosedJoint => ({
  position: position.clone(),
  rotation: rotation.clone(),
});

/** Feet that have no tracker stay planted, and step one at a time to keep under the body. */
export class Stepper {
  private prints: PosedJoint[] = [];
  private step?: { foot: number; start: number };

  constructor(private readonly hipHeight: number) {}

  /** @param homes Where each would be if the figure stood still. */
  next(homes: PosedJoint[], time: number): PosedJoint[] {
    if (this.prints.length !== homes.length) [this.prints, this.step] = [homes.map(copy), undefined];
    if (this.step && time - this.step.start >= STEP_TIME) {
      this.prints[this.step.foot] = copy(homes[this.step.foot]);
      this.step = undefined;
    }
    const strains = this.prints.map(({ position, rotation }, foot) =>
      Math.max(
        position.distanceTo(homes[foot].position) / (FAR * this.hipHeight),
        rotation.angleTo(homes[foot].rotation) / ASKEW,
      ),
    );
    const most = Math.max(...strains);
    if (most > 1) this.step ??= { foot: strains.indexOf(most), start: time };

    const feet = this.prints.map(copy);
    if (!this.step) return feet;
    const { foot, start } = this.step;
    const share = MathUtils.smoothstep(time, start, start + STEP_TIME);
    feet[foot].position.lerp(homes[foot].position, share).y +=
      0.06 * this.hipHeight * Math.sin(Math.PI * share);
    feet[foot].rotation.slerp(homes[foot].rotation, share);
    return feet;
  }
}
