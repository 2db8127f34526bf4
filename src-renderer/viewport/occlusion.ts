import { Vector3, type Box3 } from 'three/webgpu';
import type { TriangleMesh } from '../../src-core/geometry/mesh';

/** Lines of sight, spread evenly over a hemisphere. Each is looked along both ways, and each way has a bit. */
export const SIGHT_LINES = 16;
const CELL = 0.007;
/** A scene too large for this many cells across gets larger ones. */
const MOST_CELLS = 360;

const sightLines = Array.from({ length: SIGHT_LINES }, (_, line) =>
  new Vector3().setFromSphericalCoords(1, Math.acos((line + 0.5) / SIGHT_LINES), line * 2.39996),
);

/** The nearest and the furthest surface in each cell of a parallel view. */
export class DepthView {
  private readonly cell: number;
  private readonly side: number;
  private readonly centre: Vector3;
  private readonly highest: Float32Array;
  private readonly lowest: Float32Array;
  private axes: Vector3[] = [];
  private line = 0;
  private cells = new Float32Array();

  constructor(bounds: Box3) {
    const span = bounds.getSize(new Vector3()).length();
    this.cell = Math.max(CELL, span / MOST_CELLS);
    this.side = Math.ceil(span / this.cell) + 6;
    this.centre = bounds.getCenter(new Vector3());
    this.highest = new Float32Array(this.side ** 2);
    this.lowest = new Float32Array(this.side ** 2);
  }

  /** Empties the view, and turns it. */
  lookAlong(line: number): void {
    const along = sightLines[line];
    const across = new Vector3(0, 1, 0).cross(along).normalize();
    this.axes = [across, along.clone().cross(across), along];
    this.line = line;
    this.highest.fill(-Infinity);
    this.lowest.fill(Infinity);
  }

  add({ positions, triangles }: TriangleMesh): void {
    const { side, highest, lowest } = this;
    const cells = this.toCells(positions, this.side / 2);
    for (let t = 0; t < triangles.length; t += 3) {
      const a = triangles[t] * 3;
      const b = triangles[t + 1] * 3;
      const c = triangles[t + 2] * 3;
      const left = Math.ceil(Math.min(cells[a], cells[b], cells[c]));
      const right = Math.max(cells[a], cells[b], cells[c]);
      if (left > right) continue;
      const top = Math.max(cells[a + 1], cells[b + 1], cells[c + 1]);
      const ux = cells[b] - cells[a];
      const uy = cells[b + 1] - cells[a + 1];
      const vx = cells[c] - cells[a];
      const vy = cells[c + 1] - cells[a + 1];
      const scale = 1 / (ux * vy - uy * vx);
      for (let y = Math.ceil(Math.min(cells[a + 1], cells[b + 1], cells[c + 1])); y <= top; y++) {
        for (let x = left; x <= right; x++) {
          const u = ((x - cells[a]) * vy - (y - cells[a + 1]) * vx) * scale;
          const v = ((y - cells[a + 1]) * ux - (x - cells[a]) * uy) * scale;
          if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
          const depth = cells[a + 2] * (1 - u - v) + cells[b + 2] * u + cells[c + 2] * v;
          if (depth > highest[y * side + x]) highest[y * side + x] = depth;
          if (depth < lowest[y * side + x]) lowest[y * side + x] = depth;
        }
      }
    }
  }

  /** Sets this line's two bits of each vertex: whether something stands in the way, ahead and behind. */
  markBlocked(positions: Float32Array, normals: Float32Array, blocked: Uint32Array): void {
    const { side, highest, lowest, cell } = this;
    const cells = this.toCells(positions, side / 2 + 0.5);
    const [across, up, along] = this.axes;
    const shift = this.line * 2;
    for (let vertex = 0; vertex < blocked.length; vertex++) {
      const at = vertex * 3;
      const facing = componentOf(normals, at, along);
      // Looking from a cell's width off the surface, on the side in question, keeps it from shading itself.
      const lift = facing < 0 ? -0.9 : 0.9;
      const x = lift * componentOf(normals, at, across);
      const y = lift * componentOf(normals, at, up);
      const margin = lift * facing + 0.001 / cell;
      const ahead =
        highest[((cells[at + 1] + y) | 0) * side + ((cells[at] + x) | 0)] > cells[at + 2] + margin;
      const behind =
        lowest[((cells[at + 1] - y) | 0) * side + ((cells[at] - x) | 0)] < cells[at + 2] - margin;
      blocked[vertex] = (blocked[vertex] & ~(3 << shift)) | (((ahead ? 1 : 0) | (behind ? 2 : 0)) << shift);
    }
  }

  /** Good until the next call. */
  private toCells(positions: Float32Array, middle: number): Float32Array {
    if (this.cells.length < positions.length) this.cells = new Float32Array(positions.length);
    const { cells } = this;
    this.axes.forEach((axis, k) => {
      const scaled = axis.clone().divideScalar(this.cell);
      const origin = middle - scaled.dot(this.centre);
      for (let at = 0; at < positions.length; at += 3)
        cells[at + k] = origin + componentOf(positions, at, scaled);
    });
    return cells;
  }
}

function componentOf(vectors: Float32Array, at: number, axis: Vector3): number {
  return vectors[at] * axis.x + vectors[at + 1] * axis.y + vectors[at + 2] * axis.z;
}

/** For each vertex, the share of light from all around that is kept from its front, and from its back. */
export function occlusionOf(
  blocked: Uint32Array,
  normals: Float32Array,
  triangles: Uint32Array,
  joined?: Uint32Array,
): Float32Array {
  const shares = new Float32Array(blocked.length * 2);
  for (let vertex = 0; vertex < blocked.length; vertex++) {
    if (!blocked[vertex]) continue;
    let [front, back, whole] = [0, 0, 0];
    for (let line = 0; line < SIGHT_LINES; line++) {
      const facing = componentOf(normals, vertex * 3, sightLines[line]);
      const bits = blocked[vertex] >>> (line * 2);
      const weight = Math.abs(facing);
      whole += weight;
      if (bits & (facing > 0 ? 1 : 2)) front += weight;
      if (bits & (facing > 0 ? 2 : 1)) back += weight;
    }
    shares[vertex * 2] = front / whole;
    shares[vertex * 2 + 1] = back / whole;
  }

  // So few lines of sight leave steps, which the mean over each vertex's triangles evens out.
  const sums = new Float32Array(shares.length);
  const counts = new Uint16Array(blocked.length);
  for (let i = 0; i < triangles.length; i++) {
    const own = triangles[i];
    const next = triangles[i % 3 === 2 ? i - 2 : i + 1];
    const vertex = joined ? joined[own] : own;
    counts[vertex] += 3;
    for (let k = 0; k < 2; k++) sums[vertex * 2 + k] += shares[own * 2 + k] + 2 * shares[next * 2 + k];
  }
  for (let own = 0; own < blocked.length; own++) {
    const vertex = joined ? joined[own] : own;
    for (let k = 0; k < 2; k++) shares[own * 2 + k] = sums[vertex * 2 + k] / (counts[vertex] || 1);
  }
  return shares;
}
