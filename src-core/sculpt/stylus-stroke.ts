import type { Vector3 } from 'three';
import type { Stroke } from './stroke';
import { nearestSpot } from './target';

/** Turns the path of a point in the scene, such as a haptic stylus's tip, into a trailing brush's stroke. */
export class StylusStroke {
  private last?: Vector3;

  constructor(readonly stroke: Stroke) {}

  /** `normal` points out of the surface. It dabs at each spacing. */
  moveTo(position: Vector3, normal: Vector3, pressure: number): void {
    const { stroke } = this;
    if (!this.last) return this.press(position, normal, pressure);
    const way = position.clone().sub(this.last);
    const gap = stroke.settings.spacing * stroke.radiusAt(pressure);
    const [from, length] = [this.last, way.length()];
    for (let walked = gap; walked <= length; walked += gap)
      this.press(from.clone().addScaledVector(way, walked / length), normal, pressure);
  }

  /** One dab now, moved or not: call it at a steady rate, and a stylus that is held against the surface sinks in. */
  press(position: Vector3, normal: Vector3, pressure: number): void {
    const { stroke } = this;
    const spot = nearestSpot(stroke.target, position, stroke.settings.radius);
    if (!spot) return;
    stroke.dab(spot, normal, pressure);
    this.last = position.clone();
  }

  /** The stylus has left the surface, and the stroke goes on wherever it comes down again. */
  lift(): void {
    this.last = undefined;
    this.stroke.lift();
  }
}
