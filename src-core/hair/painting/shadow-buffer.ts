import { Box3, Vector3 } from 'three';
import type { TriangleMesh } from '../../geometry/mesh';
import type { GrownStrands } from '../grow';
import type { Projection } from './projection';

/** A buffer keeps exp(-SHEER × the hairs passed), which still tells depths apart where no straight light is left. */
export const SHEER = 0.2;
const MOST_CELLS = 3e6;
/** So many hairs stand for all, in a buffer with cells of a millimetre. */
const CASTERS = 35_000;
const BORDER = 8;

export const extentOf = (hair: GrownStrands[], view: Projection): Box3 =>
  hair.reduce(
    (box, { positions }) => view.extentOf(positions, 1 + 2 * Math.floor(positions.length / 3e5), box),
    new Box3(),
  );

/** How much light is left at each depth of each cell of a view: opacity shadow maps (Kim and Neumann 2001). */
export class ShadowBuffer {
  readonly view: Projection;
  private readonly near: number;
  private readonly step: number;
  private readonly slices: number;
  private readonly left: Float32Array;
  private solids?: Float32Array;

  /**
   * @param cell The finest that is wanted, in metres.
   * @param softness The share of each cell's light that spreads to its neighbours in a slice, as from a broad source.
   */
  constructor(hair: GrownStrands[], view: Projection, cell: number, softness: number) {
    const extent = extentOf(hair, view);
    if (view.width < Infinity)
      extent.intersect(
        new Box3(new Vector3(0, 0, -Infinity), new Vector3(view.width, view.height, Infinity)),
      );
    if (extent.isEmpty()) extent.set(new Vector3(0, 0, 1), new Vector3(0, 0, 1));
    const size = extent.getSize(new Vector3());
    view.project(hair[0].positions[0], hair[0].positions[1], hair[0].positions[2]);
    const metres = view.cell * Math.max(0.05, view.w);
    this.step = Math.max(cell, Math.cbrt((size.x * size.y * size.z * metres ** 2) / MOST_CELLS));
    const [zoom, margin] = [metres / this.step, (BORDER * this.step) / metres];
    this.view = view.cropped(
      extent.min.x - margin,
      extent.min.y - margin,
      size.x + 2 * margin,
      size.y + 2 * margin,
      zoom,
    );
    this.near = extent.min.z - 2 * this.step;
    this.slices = Math.ceil(size.z / this.step) + BORDER;
    this.left = new Float32Array(this.view.width * this.view.height * this.slices);
    for (const strands of hair) this.cast(strands);
    this.sweep(softness);
  }

  /** Lets these keep the light from hair too. */
  addSolids(meshes: TriangleMesh[]): this {
    this.solids = this.view.depthsOf(meshes);
    return this;
  }

  /** What the hair lets through to a point, from 1 down to 0. See `SHEER`. */
  leftAt(x: number, y: number, z: number): number {
    this.view.project(x, y, z);
    return this.leftBefore(this.view.depth);
  }

  /** In the cell of the point last asked about. */
  private leftBefore(depth: number): number {
    const { view, left } = this;
    const { width, height } = view;
    const across = view.x - 0.5;
    const up = view.y - 0.5;
    if (!(across >= 0 && up >= 0 && across < width - 1 && up < height - 1)) return 1;
    // A slice holds what is left at its far side. Looking one further forward keeps a surface from shading itself.
    const deep = Math.max(0, Math.min(this.slices - 1.001, (depth - this.near) / this.step - 1.6));
    const at = ((deep | 0) * height + (up | 0)) * width + (across | 0);
    const u = across - (across | 0);
    const v = up - (up | 0);
    const next = at + width * height;
    const front =
      (left[at] * (1 - u) + left[at + 1] * u) * (1 - v) +
      (left[at + width] * (1 - u) + left[at + width + 1] * u) * v;
    const back =
      (left[next] * (1 - u) + left[next + 1] * u) * (1 - v) +
      (left[next + width] * (1 - u) + left[next + width + 1] * u) * v;
    return front + (back - front) * (deep - (deep | 0));
  }

  /** How deep a shadow lies on a point, from 0 to 1. Hair counts the less the further off it is, and beyond `reach` not at all. */
  shadeAt(x: number, y: number, z: number, reach: number): number {
    const here = this.leftAt(x, y, z);
    if (here > 0.995) return 0;
    const { depth } = this.view;
    let shade = 0;
    for (let share = 0.2; share < 1.1; share += 0.2)
      shade += 0.2 * (1 - Math.min(1, here / this.leftBefore(depth - share * reach)) ** 3);
    return shade;
  }

  /** Whether no solid shades the point last asked about, from 0 to 1. The shifts, up to 1, choose a part of the source. */
  clearOfSolids(shiftX: number, shiftY: number): number {
    const { view } = this;
    const reach = 0.008 / this.step;
    const x = (view.x + reach * shiftX) | 0;
    const y = (view.y + reach * shiftY) | 0;
    if (x < 0 || y < 0 || x >= view.width || y >= view.height) return 1;
    const behind = view.depth - this.solids![y * view.width + x] - 2 * this.step;
    return behind <= 0 ? 1 : Math.max(0, 1 - behind / 0.025);
  }

  private cast({ positions, starts, width: hairWidth }: GrownStrands): void {
    const { view, left, near, step, slices } = this;
    const { width, height } = view;
    const stride = Math.ceil((starts.length * step * 1000) / CASTERS);
    for (let strand = 0; strand < starts.length - 1; strand += stride) {
      let [lastX, lastY, lastZ] = [NaN, 0, 0];
      for (let at = 3 * starts[strand]; at < 3 * starts[strand + 1]; at += 3) {
        const seen = view.project(positions[at], positions[at + 1], positions[at + 2]);
        const dx = (seen ? view.x : NaN) - lastX;
        const dy = view.y - lastY;
        const dz = (view.depth - near) / step - lastZ;
        const count = Math.min(64, Math.ceil(Math.sqrt(dx * dx + dy * dy + dz * dz)));
        const cover = (stride * hairWidth * Math.sqrt(dx * dx + dy * dy)) / (view.cell * view.w * count);
        for (let sample = 0; sample < count; sample++) {
          const share = (sample + 0.5) / count;
          const x = lastX + dx * share;
          const y = lastY + dy * share;
          const z = lastZ + dz * share;
          if (x >= 0 && y >= 0 && z >= 0 && x < width && y < height && z < slices)
            left[((z | 0) * height + (y | 0)) * width + (x | 0)] += cover;
        }
        lastX = seen ? view.x : NaN;
        lastY += dy;
        lastZ += dz;
      }
    }
  }

  /** Turns the cover in each cell into the light that is left behind it. */
  private sweep(softness: number): void {
    const { left } = this;
    const { width, height } = this.view;
    const slice = width * height;
    left.fill(1, 0, slice + width);
    for (let at = slice + width; at < left.length; at++) {
      const before = at - slice;
      const around = left[before - 1] + left[before + 1] + left[before - width] + left[before + width];
      const arriving = left[before] * (1 - softness) + (around * softness) / 4;
      // The lower limit keeps clear of denormal numbers, which are slow.
      left[at] = Math.max(1e-6, left[at] ? arriving * Math.exp(-SHEER * left[at]) : arriving);
    }
  }
}
