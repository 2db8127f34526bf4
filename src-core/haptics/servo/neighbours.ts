import { Vector3 } from 'three';
import { MOST_TRIANGLES } from '../contact-model';
import { Model } from '../mailbox';

/** The triangles of a model that lie near a point, each with its closest point. */
export class Neighbours {
  /** What to search for: set both, then call `find`. */
  readonly from = new Vector3();
  within = 0;

  count = 0;
  /** From each closest point towards `from`. */
  readonly offsets = new Float64Array(3 * MOST_TRIANGLES);
  readonly distances = new Float64Array(MOST_TRIANGLES);
  /** The cosine between each offset and its triangle's normal: negative from behind. */
  readonly facings = new Float64Array(MOST_TRIANGLES);

  find(model: Float64Array): void {
    const { x, y, z } = this.from;
    const { within } = this;
    this.count = 0;
    const end = Model.corners + 9 * model[Model.triangles];
    for (let at = Model.corners; at < end; at += 9) {
      const apart =
        Math.min(model[at], model[at + 3], model[at + 6]) > x + within ||
        Math.max(model[at], model[at + 3], model[at + 6]) < x - within ||
        Math.min(model[at + 1], model[at + 4], model[at + 7]) > y + within ||
        Math.max(model[at + 1], model[at + 4], model[at + 7]) < y - within ||
        Math.min(model[at + 2], model[at + 5], model[at + 8]) > z + within ||
        Math.max(model[at + 2], model[at + 5], model[at + 8]) < z - within;
      if (!apart) this.measure(model, at);
    }
  }

  /** The index of the nearest, or -1. */
  nearest(): number {
    const { distances } = this;
    let nearest = -1;
    for (let index = 0; index < this.count; index++) {
      if (distances[index] < (nearest < 0 ? Infinity : distances[nearest])) nearest = index;
    }
    return nearest;
  }

  /** At an edge the triangles that share it may disagree, so all that are equally near have a vote. */
  isBehind(nearest: number): boolean {
    let votes = 0;
    for (let index = 0; index < this.count; index++) {
      if (this.distances[index] <= this.distances[nearest] * 1.0001) votes += this.facings[index];
    }
    return votes < 0;
  }

  /** The foot on the triangle's plane if that is inside it, else the best point of its three sides. */
  private measure(model: Float64Array, at: number): void {
    const { x, y, z } = this.from;
    const ux = model[at + 3] - model[at];
    const uy = model[at + 4] - model[at + 1];
    const uz = model[at + 5] - model[at + 2];
    const vx = model[at + 6] - model[at];
    const vy = model[at + 7] - model[at + 1];
    const vz = model[at + 8] - model[at + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const normalSquare = nx * nx + ny * ny + nz * nz;
    if (!(normalSquare > 0)) return;

    const height =
      ((x - model[at]) * nx + (y - model[at + 1]) * ny + (z - model[at + 2]) * nz) / normalSquare;
    let offsetX = height * nx;
    let offsetY = height * ny;
    let offsetZ = height * nz;
    let best = Infinity;
    for (let side = 0; side < 3; side++) {
      const start = at + 3 * side;
      const end = at + 3 * ((side + 1) % 3);
      const ex = model[end] - model[start];
      const ey = model[end + 1] - model[start + 1];
      const ez = model[end + 2] - model[start + 2];
      const px = x - model[start];
      const py = y - model[start + 1];
      const pz = z - model[start + 2];
      if ((ey * pz - ez * py) * nx + (ez * px - ex * pz) * ny + (ex * py - ey * px) * nz >= 0) continue;
      const along = Math.min(1, Math.max(0, (px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez)));
      const dx = px - along * ex;
      const dy = py - along * ey;
      const dz = pz - along * ez;
      if (dx * dx + dy * dy + dz * dz >= best) continue;
      best = dx * dx + dy * dy + dz * dz;
      offsetX = dx;
      offsetY = dy;
      offsetZ = dz;
    }

    const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY + offsetZ * offsetZ);
    if (distance > this.within || distance === 0) return;
    const index = this.count++;
    this.offsets[3 * index] = offsetX;
    this.offsets[3 * index + 1] = offsetY;
    this.offsets[3 * index + 2] = offsetZ;
    this.distances[index] = distance;
    this.facings[index] = (height * Math.sqrt(normalSquare)) / distance;
  }
}
