import type { Vector3 } from 'three';
import { fitVectors, PINNED, type Smoothness } from './curves';

/** A correction that is known in some frames, and between them dies away smoothly. */
export class Correction {
  private readonly vectors: Float64Array;
  private readonly weights: Float64Array;

  constructor(frames: number) {
    this.vectors = new Float64Array(3 * frames);
    this.weights = new Float64Array(frames).fill(1);
  }

  pin(frame: number, vector: Vector3): void {
    vector.toArray(this.vectors, 3 * frame);
    this.weights[frame] = PINNED;
  }

  spread(smoothness: Smoothness): Float64Array {
    return fitVectors(this.vectors, this.weights, smoothness);
  }
}

export const easing = (seconds: number, frameTime: number): Smoothness => ({
  tension: seconds / frameTime,
  stiffness: (0.5 * seconds) / frameTime,
});
