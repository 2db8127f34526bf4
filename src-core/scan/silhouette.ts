import type { TriangleMesh } from '../geometry/mesh';
import { rasterise } from '../geometry/rasterise';

const SIZE = 480;
/** The picture is this many statures wide and high, which holds outstretched arms. */
const SPAN = 1.2;
export const CELL = SPAN / SIZE;

/** The shares from `from` to `to`, a cell apart. */
export function cellsBetween(from: number, to: number): number[] {
  const step = Math.sign(to - from) * CELL;
  return Array.from({ length: Math.floor(Math.abs(to - from) / CELL) + 1 }, (_, at) => from + at * step);
}

/**
 * A figure of stature 1 from the front, with how thick it is at each point. Where limbs touch or have grown together,
 * its outline says nothing, but the crease between them still shows as a valley.
 */
export class Silhouette {
  private readonly fronts = new Float32Array(SIZE * SIZE).fill(-Infinity);
  private readonly backs = new Float32Array(SIZE * SIZE).fill(Infinity);

  constructor({ positions, triangles }: TriangleMesh) {
    const depths = new Float32Array(positions.length / 3).map((_, vertex) => positions[3 * vertex + 2]);
    const uvs = new Float32Array(2 * depths.length);
    for (let vertex = 0; vertex < depths.length; vertex++) {
      uvs[2 * vertex] = 0.5 + positions[3 * vertex] / SPAN;
      uvs[2 * vertex + 1] = positions[3 * vertex + 1] / SPAN;
    }
    rasterise({ uvs, triangles }, depths, SIZE, (cell, depth) => {
      this.fronts[cell] = Math.max(this.fronts[cell], depth[0]);
      this.backs[cell] = Math.min(this.backs[cell], depth[0]);
    });
  }

  private cellAt(x: number, y: number): number {
    return Math.floor(y / CELL) * SIZE + Math.floor(x / CELL + SIZE / 2);
  }

  thickness(x: number, y: number): number {
    const cell = this.cellAt(x, y);
    return Math.max(0, this.fronts[cell] - this.backs[cell]) || 0;
  }

  /** The middle of the flesh in a row, between two sides, as x and z. */
  middle(from: number, to: number, y: number): [x: number, z: number] | undefined {
    let [mass, sumX, sumZ] = [0, 0, 0];
    for (const x of cellsBetween(from, to)) {
      const [thickness, cell] = [this.thickness(x, y), this.cellAt(x, y)];
      if (!thickness) continue;
      mass += thickness;
      sumX += thickness * x;
      sumZ += (thickness * (this.fronts[cell] + this.backs[cell])) / 2;
    }
    return mass ? [sumX / mass, sumZ / mass] : undefined;
  }

  /** Going along a row, where the first flesh ends: at a gap, or in the crease before the next. */
  edge(from: number, to: number, y: number): number {
    let [thickest, thinnest, valley] = [0, 0, from];
    for (const x of cellsBetween(from, to)) {
      const thickness = this.thickness(x, y);
      if (!thickness && thickest) return x;
      if (thinnest < 0.7 * thickest && thickness > thinnest + 0.006) return valley;
      if (thickness > thickest) thickest = thinnest = thickness;
      if (thickness <= thinnest) [thinnest, valley] = [thickness, x];
    }
    return valley;
  }
}
