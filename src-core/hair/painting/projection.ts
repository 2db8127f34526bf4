import { Box3, Matrix4, Vector3 } from 'three';
import type { TriangleMesh, Vector } from '../../geometry/mesh';

/** Takes the world to the cells of a picture, and to a depth in metres. The last point's results stay in its fields. */
export class Projection {
  x = 0;
  y = 0;
  depth = 0;
  /** 1 in a parallel view, and else the depth. */
  w = 1;

  /**
   * @param rows A matrix's rows, for x and y times w, for the depth, and for w.
   * @param cell A cell's side in metres, where w is 1.
   */
  constructor(
    private readonly rows: Float64Array,
    readonly cell: number,
    readonly width: number,
    readonly height: number,
  ) {}

  static ofCamera(view: number[], projection: number[], width: number, height: number): Projection {
    const clip = new Matrix4().fromArray(projection).multiply(new Matrix4().fromArray(view)).elements;
    const row = (make: (at: number) => number): number[] => [0, 4, 8, 12].map(make);
    const rows = [
      ...row((at) => ((clip[at] + clip[at + 3]) * width) / 2),
      ...row((at) => ((clip[at + 1] + clip[at + 3]) * height) / 2),
      ...row((at) => -view[at + 2]),
      ...row((at) => clip[at + 3]),
    ];
    return new Projection(Float64Array.from(rows), 2 / (projection[5] * height), width, height);
  }

  /** A parallel view from a light, with a cell to a metre. */
  static from(towardsLight: Vector): Projection {
    const back = new Vector3(...towardsLight);
    const right = new Vector3(1e-4, 1, 0).cross(back).normalize();
    const rows = [...right, 0, ...back.clone().cross(right), 0, ...back.negate(), 0, 0, 0, 0, 1];
    return new Projection(Float64Array.from(rows), 1, Infinity, Infinity);
  }

  /** A part of this picture, with `zoom` cells for each of these. */
  cropped(left: number, bottom: number, width: number, height: number, zoom = 1): Projection {
    const rows = this.rows.map((value, at, all) =>
      at < 8 ? zoom * (value - (at < 4 ? left : bottom) * all[12 + (at % 4)]) : value,
    );
    return new Projection(rows, this.cell / zoom, Math.ceil(width * zoom), Math.ceil(height * zoom));
  }

  /** Gives false for a point behind the camera. */
  project(x: number, y: number, z: number): boolean {
    const { rows } = this;
    const w = (this.w = rows[12] * x + rows[13] * y + rows[14] * z + rows[15]);
    this.x = (rows[0] * x + rows[1] * y + rows[2] * z + rows[3]) / w;
    this.y = (rows[4] * x + rows[5] * y + rows[6] * z + rows[7]) / w;
    this.depth = rows[8] * x + rows[9] * y + rows[10] * z + rows[11];
    return w > 0.005;
  }

  /** Where every so many of these points are, in cells and depth. */
  extentOf(positions: Float32Array, stride: number, extent = new Box3()): Box3 {
    const point = new Vector3();
    for (let at = 0; at < positions.length; at += 3 * stride) {
      if (this.project(positions[at], positions[at + 1], positions[at + 2]))
        extent.expandByPoint(point.set(this.x, this.y, this.depth));
    }
    return extent;
  }

  /** The function from a cell and its depth back to the world. */
  inverse(): (x: number, y: number, depth: number, out: Vector3) => Vector3 {
    const { rows } = this;
    const parallel = !(rows[12] || rows[13] || rows[14]);
    const back = new Matrix4()
      .fromArray([...rows.subarray(0, 12), 0, 0, 0, 1])
      .transpose()
      .invert();
    return (x, y, depth, out) =>
      out.set(parallel ? x : x * depth, parallel ? y : y * depth, depth).applyMatrix4(back);
  }

  /** The depth of the nearest surface at the middle of each cell. */
  depthsOf(meshes: TriangleMesh[]): Float32Array {
    const depths = new Float32Array(this.width * this.height).fill(Infinity);
    for (const { positions, triangles } of meshes) {
      const corners = new Float32Array((positions.length / 3) * 4).fill(NaN);
      for (let at = 0, to = 0; at < positions.length; at += 3, to += 4) {
        if (!this.project(positions[at], positions[at + 1], positions[at + 2])) continue;
        corners[to] = this.x - 0.5;
        corners[to + 1] = this.y - 0.5;
        corners[to + 2] = this.depth / this.w;
        corners[to + 3] = 1 / this.w;
      }
      for (let at = 0; at < triangles.length; at += 3)
        this.fill(depths, corners, 4 * triangles[at], 4 * triangles[at + 1], 4 * triangles[at + 2]);
    }
    return depths;
  }

  private fill(depths: Float32Array, corners: Float32Array, a: number, b: number, c: number): void {
    const left = Math.max(0, Math.ceil(Math.min(corners[a], corners[b], corners[c])));
    const right = Math.min(this.width - 1, Math.max(corners[a], corners[b], corners[c]));
    if (!(left <= right)) return;
    const bottom = Math.max(0, Math.ceil(Math.min(corners[a + 1], corners[b + 1], corners[c + 1])));
    const top = Math.min(this.height - 1, Math.max(corners[a + 1], corners[b + 1], corners[c + 1]));
    const ux = corners[b] - corners[a];
    const uy = corners[b + 1] - corners[a + 1];
    const vx = corners[c] - corners[a];
    const vy = corners[c + 1] - corners[a + 1];
    const scale = 1 / (ux * vy - uy * vx);
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const u = ((x - corners[a]) * vy - (y - corners[a + 1]) * vx) * scale;
        const v = ((y - corners[a + 1]) * ux - (x - corners[a]) * uy) * scale;
        if (!(u >= -1e-5 && v >= -1e-5 && u + v <= 1.00001)) continue;
        const depth =
          (corners[a + 2] * (1 - u - v) + corners[b + 2] * u + corners[c + 2] * v) /
          (corners[a + 3] * (1 - u - v) + corners[b + 3] * u + corners[c + 3] * v);
        if (depth < depths[y * this.width + x]) depths[y * this.width + x] = depth;
      }
    }
  }
}
