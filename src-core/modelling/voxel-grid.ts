import { Box3, Vector3 } from 'three';
import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';

const MOST_SAMPLES = 2 ** 27;

/** Where a grid line passes through a triangle. */
export interface Crossing {
  triangle: number;
  /** The sample before it on the line. */
  sample: number;
  /** In grid steps. */
  place: [number, number, number];
  /** The share of each of the triangle's corners. */
  shares: [number, number, number];
  entering: boolean;
}

/** Samples round a closed surface, each inside or outside it. The samples lie evenly either side of x = 0. */
export class VoxelGrid {
  readonly origin: number[];
  readonly counts: number[];
  readonly strides: number[];
  readonly inside: Uint8Array;
  /** The surface's vertices, in grid steps. */
  readonly points: Float64Array;

  constructor(
    private readonly surface: TriangleMesh,
    readonly step: number,
  ) {
    const bounds = new Box3().setFromArray(surface.positions);
    this.origin = bounds.min.toArray().map((low) => (Math.floor(low / step) - 2.5) * step);
    const reach = bounds.max.clone().sub(new Vector3().fromArray(this.origin));
    this.counts = reach.toArray().map((length) => Math.ceil(length / step) + 3);
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    const samples = this.strides[2] * this.counts[2];
    if (!(samples <= MOST_SAMPLES)) {
      throw new InputError(
        'Remesh',
        `that would take ${this.counts.join(' × ')} voxels. Choose a larger voxel size`,
      );
    }
    this.points = new Float64Array(surface.positions).map(
      (value, at) => (value - this.origin[at % 3]) / step,
    );

    // A sample is inside where the surface winds round it, so parts that overlap become one.
    const winding = new Int8Array(samples);
    const layer = this.strides[2];
    this.forEachCrossing(2, ({ sample, entering }) => (winding[sample + layer] += entering ? 1 : -1));
    for (let sample = layer; sample < samples; sample++) winding[sample] += winding[sample - layer];
    this.inside = new Uint8Array(winding.buffer);
    for (let sample = 0; sample < samples; sample++) this.inside[sample] = winding[sample] ? 1 : 0;
  }

  /** A line through an edge or a vertex meets just one of the triangles there. The argument is used again. */
  forEachCrossing(axis: number, visit: (crossing: Crossing) => void): void {
    const { points, strides } = this;
    const { triangles } = this.surface;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const crossing: Crossing = {
      triangle: 0,
      sample: 0,
      place: [0, 0, 0],
      shares: [0, 0, 0],
      entering: false,
    };
    const { place, shares } = crossing;
    // Swapping the ends gives exactly the opposite, so the two triangles at an edge never disagree.
    const area = (a: number, b: number, i: number, j: number): number =>
      (points[a + u] - i) * (points[b + v] - j) - (points[a + v] - j) * (points[b + u] - i);
    const sideOf = (size: number, a: number, b: number): number =>
      Math.sign(size || points[a + v] - points[b + v] || points[b + u] - points[a + u]);
    for (let t = 0; t < triangles.length; t += 3) {
      const [a, b, c] = [triangles[t] * 3, triangles[t + 1] * 3, triangles[t + 2] * 3];
      const lastI = Math.max(points[a + u], points[b + u], points[c + u]);
      const lastJ = Math.max(points[a + v], points[b + v], points[c + v]);
      for (let i = Math.ceil(Math.min(points[a + u], points[b + u], points[c + u])); i <= lastI; i++) {
        for (let j = Math.ceil(Math.min(points[a + v], points[b + v], points[c + v])); j <= lastJ; j++) {
          const ofA = area(b, c, i, j);
          const ofB = area(c, a, i, j);
          const ofC = area(a, b, i, j);
          const side = sideOf(ofA, b, c);
          if (!side || side !== sideOf(ofB, c, a) || side !== sideOf(ofC, a, b)) continue;
          const total = ofA + ofB + ofC;
          shares[0] = total ? ofA / total : 1;
          shares[1] = total ? ofB / total : 0;
          shares[2] = 1 - shares[0] - shares[1];
          place[axis] =
            shares[0] * points[a + axis] + shares[1] * points[b + axis] + shares[2] * points[c + axis];
          place[u] = i;
          place[v] = j;
          crossing.triangle = t / 3;
          crossing.sample = Math.floor(place[axis]) * strides[axis] + i * strides[u] + j * strides[v];
          crossing.entering = side < 0;
          visit(crossing);
        }
      }
    }
  }

  /** One bit for each corner of the cell that starts at a sample: 1 for a step in x, 2 in y, 4 in z. */
  cellPattern(cell: number): number {
    const { inside } = this;
    const [, y, z] = this.strides;
    const near =
      inside[cell] | (inside[cell + 1] << 1) | (inside[cell + y] << 2) | (inside[cell + y + 1] << 3);
    const at = cell + z;
    return (
      near | (inside[at] << 4) | (inside[at + 1] << 5) | (inside[at + y] << 6) | (inside[at + y + 1] << 7)
    );
  }

  cornerOffset(corner: number): number {
    return this.strides.reduce((sum, stride, axis) => sum + stride * ((corner >> axis) & 1), 0);
  }

  /** The cells that the surface passes through. */
  surfaceCells(): number[] {
    const cells: number[] = [];
    const { inside } = this;
    const [, y, z] = this.strides;
    const column = (at: number): number => inside[at] + inside[at + y] + inside[at + z] + inside[at + y + z];
    for (let cell = 0, near = column(0), end = inside.length - y - z - 1; cell < end; cell++) {
      const far = column(cell + 1);
      if ((near + far) & 7) cells.push(cell);
      near = far;
    }
    return cells;
  }

  /**
   * Fills samples until nothing inside or outside touches only along an edge or at a corner. The boundary of such a
   * well-composed set is a manifold (Latecki 1997).
   */
  makeWellComposed(): void {
    const offsets = CORNERS.map((corner) => this.cornerOffset(corner));
    for (let cells = this.surfaceCells(); cells.length;) {
      // Found first and filled after, so that the order of the cells cannot spoil a symmetry.
      const filled = new Set<number>();
      for (const cell of cells) {
        const wanted = FILLS[this.cellPattern(cell)];
        for (let corner = 0; wanted >> corner; corner++)
          if ((wanted >> corner) & 1) filled.add(cell + offsets[corner]);
      }
      for (const sample of filled) this.inside[sample] = 1;
      cells = [...filled].flatMap((sample) => offsets.map((offset) => sample - offset));
    }
  }
}

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];

/** For each pattern of a cell, the corners to fill: those of a chequered side, or all if two opposite ones are alone. */
const FILLS = new Uint8Array(256).map((_, pattern) => {
  let wanted = 0;
  for (const corner of CORNERS) {
    const opposites = (1 << corner) | (1 << (corner ^ 7));
    if (pattern === opposites || pattern === (opposites ^ 255)) wanted = 255;
    for (const [u, v] of [
      [1, 2],
      [2, 4],
      [4, 1],
    ]) {
      const diagonal = (1 << corner) | (1 << (corner ^ u ^ v));
      const side = diagonal | (1 << (corner ^ u)) | (1 << (corner ^ v));
      if ((pattern & side) === diagonal) wanted |= side;
    }
  }
  return wanted & ~pattern;
});
