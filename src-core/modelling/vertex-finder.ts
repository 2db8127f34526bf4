import { Vector3 } from 'three';

/** Finds, among the vertices that were added, the nearest within a fixed reach. */
export class VertexFinder {
  private readonly cells = new Map<number, number[]>();
  private readonly other = new Vector3();
  private readonly size: number;

  constructor(
    private readonly positions: Float32Array,
    private readonly reach: number,
  ) {
    // In cells much wider than the reach, most searches need only one.
    this.size = Math.max(8 * reach, 1e-9);
  }

  add(vertex: number): void {
    const { x, y, z } = this.other.fromArray(this.positions, vertex * 3);
    const key = keyOf(this.cell(x), this.cell(y), this.cell(z));
    if (!this.cells.get(key)?.push(vertex)) this.cells.set(key, [vertex]);
  }

  /** -1 if there is none. */
  nearest(point: Vector3): number {
    const { reach } = this;
    let [found, least] = [-1, reach];
    for (let x = this.cell(point.x - reach); x <= this.cell(point.x + reach); x++) {
      for (let y = this.cell(point.y - reach); y <= this.cell(point.y + reach); y++) {
        for (let z = this.cell(point.z - reach); z <= this.cell(point.z + reach); z++) {
          for (const vertex of this.cells.get(keyOf(x, y, z)) ?? []) {
            const distance = this.other.fromArray(this.positions, vertex * 3).distanceTo(point);
            if (distance <= least) [found, least] = [vertex, distance];
          }
        }
      }
    }
    return found;
  }

  /** Kept to where counting by ones still works. */
  private cell(coordinate: number): number {
    return Math.max(-(2 ** 50), Math.min(2 ** 50, Math.round(coordinate / this.size)));
  }
}

const keyOf = (x: number, y: number, z: number): number =>
  (Math.imul(x, 73856093) + Math.imul(y, 19349663) + Math.imul(z, 83492791)) & 0x3fffffff;
