import type { Vector3 } from 'three';
import type { Neighbours } from './neighbours';

const MOST_PLANES = 4;
const SWEEPS = 40;
/** A closest point that rises above a nearer plane by less than this share of its distance belongs to that plane. */
const FLUSH = 1e-3;

/** The few planes that hold a ball off the triangles around it: one on a flat or a ridge, more in a hollow. */
export class Planes {
  radius = 0;
  count = 0;
  /** A unit normal n and a level d each: the ball's centre must keep n . x >= d. */
  private readonly values = new Float64Array(4 * MOST_PLANES);
  private readonly pushes = new Float64Array(MOST_PLANES);

  /** Uses the neighbours up. */
  gather(neighbours: Neighbours): void {
    const { offsets, distances, from } = neighbours;
    const { values } = this;
    for (this.count = 0; this.count < MOST_PLANES; this.count++) {
      const nearest = neighbours.nearest();
      if (nearest < 0) return;
      const distance = distances[nearest];
      const x = (values[4 * this.count] = offsets[3 * nearest] / distance);
      const y = (values[4 * this.count + 1] = offsets[3 * nearest + 1] / distance);
      const z = (values[4 * this.count + 2] = offsets[3 * nearest + 2] / distance);
      values[4 * this.count + 3] = x * from.x + y * from.y + z * from.z + this.radius - distance;
      // What lies in or under this plane would only snag the ball on the mesh's edges.
      for (let other = 0; other < neighbours.count; other++) {
        const below = x * offsets[3 * other] + y * offsets[3 * other + 1] + z * offsets[3 * other + 2];
        if (below >= distance * (1 - FLUSH)) distances[other] = Infinity;
      }
    }
  }

  /** Moves a point to the nearest place that every plane allows, by Hildreth's method. */
  project(point: Vector3): void {
    const { values, pushes } = this;
    for (let plane = 0; plane < this.count; plane++) pushes[plane] = 0;
    for (let sweep = 0; sweep < (this.count > 1 ? SWEEPS : 1); sweep++) {
      for (let plane = 0; plane < this.count; plane++) {
        const at = 4 * plane;
        const depth =
          values[at + 3] - values[at] * point.x - values[at + 1] * point.y - values[at + 2] * point.z;
        const push = Math.max(depth, -pushes[plane]);
        pushes[plane] += push;
        point.x += push * values[at];
        point.y += push * values[at + 1];
        point.z += push * values[at + 2];
      }
    }
  }
}
