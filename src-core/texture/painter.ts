import { Box2, Color, Vector2, Vector3 } from 'three';
import { linearOfByte, toSrgbByte } from '../body/template/colouring';
import type { Dab } from '../sculpt/patch';
import type { StrokeSettings } from '../sculpt/settings';
import type { WorkingMesh } from '../sculpt/working-mesh';
import type { Canvas } from './canvas';

/** Texels painted beyond a triangle's edges, so that filtering shows no seam. */
const BLEED = 1.5;
/** The share of what is left that a dab of full flow covers. */
const PACE = 0.9;
/** Smoothing averages over this many texels to each side. */
const BLUR = 2;
/** A triangle that spans more texels than this is first cut down to the dab. */
const LARGE = 24;
const FULL = 0xffff;

/** One stroke of the paint brush on a canvas. It works in space, so a dab is round and crosses UV seams. */
export class TexturePainter {
  /** How much of the stroke lies on each texel. Adding dabs to the bytes themselves would lose the faint ones. */
  private readonly coverage: Uint16Array;
  /** The last dab that reached each texel: neighbouring triangles overlap there, and must not paint twice. */
  private readonly reached: Uint16Array;
  private dabs = 0;
  private readonly touched = new Box2();
  private readonly point = new Vector2();
  private readonly blurred = new Color();

  constructor(
    private readonly canvas: Canvas,
    private readonly mesh: WorkingMesh,
    /** Two for each corner of the mesh's triangles. */
    private readonly uvs: Float32Array,
    private readonly settings: Pick<StrokeSettings, 'colour' | 'smoothing' | 'frontFacesOnly'>,
  ) {
    this.coverage = new Uint16Array(canvas.texels.length);
    this.reached = new Uint16Array(canvas.texels.length);
  }

  readonly dab = (dab: Dab, weigh: (distance: number) => number): void => {
    const { mesh } = this;
    this.dabs = (this.dabs % FULL) + 1;
    const triangles: number[] = [];
    mesh.tree.visitNear(dab.centre, dab.radius, (first, end) => {
      for (let face = first; face < end; face++) {
        if (mesh.hiddenFaces?.[face]) continue;
        for (let triangle = mesh.firstTriangle(face); triangle < mesh.firstTriangle(face + 1); triangle++) {
          if (this.isUnder(dab, triangle)) triangles.push(triangle);
        }
      }
    });
    // A texel belongs first to the triangle that it lies in.
    for (const bleed of [0, BLEED]) for (const triangle of triangles) this.fill(triangle, bleed, dab, weigh);
    this.canvas.touch(this.touched);
    this.touched.makeEmpty();
  };

  private isUnder({ centre, radius, facing }: Dab, triangle: number): boolean {
    const { positions, normals, triangles } = this.mesh;
    const [a, b, c] = [
      3 * triangles[3 * triangle],
      3 * triangles[3 * triangle + 1],
      3 * triangles[3 * triangle + 2],
    ];
    let [square, front] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const at = centre.getComponent(axis);
      const low = Math.min(positions[a + axis], positions[b + axis], positions[c + axis]);
      const high = Math.max(positions[a + axis], positions[b + axis], positions[c + axis]);
      square += Math.max(0, low - at, at - high) ** 2;
      front += (normals[a + axis] + normals[b + axis] + normals[c + axis]) * facing.getComponent(axis);
    }
    return square < radius * radius && (front > 0 || !this.settings.frontFacesOnly);
  }

  /** The first and the last column, or row, of a triangle that a dab can reach. A large face has many more. */
  private span(triangle: number, axis: 0 | 1, bleed: number, { centre, radius }: Dab): [number, number] {
    const { positions, triangles } = this.mesh;
    const { size } = this.canvas;
    const a = this.uvs[6 * triangle + axis] * size - 0.5;
    const b = this.uvs[6 * triangle + 2 + axis] * size - 0.5;
    const c = this.uvs[6 * triangle + 4 + axis] * size - 0.5;
    let [first, last] = [Math.min(a, b, c), Math.max(a, b, c)];
    if (last - first > LARGE) {
      const [origin, toB, toC] = [0, 1, 2].map((k) =>
        new Vector3().fromArray(positions, 3 * triangles[3 * triangle + k]),
      );
      const normal = new Vector3().crossVectors(toB.sub(origin), toC.sub(origin));
      // The gradient, in the triangle's plane, of a value that is linear across it.
      const gradient = toC
        .multiplyScalar(b - a)
        .addScaledVector(toB, a - c)
        .cross(normal)
        .divideScalar(normal.lengthSq());
      const middle = a - gradient.dot(origin.sub(centre));
      first = Math.max(first, middle - radius * gradient.length());
      last = Math.min(last, middle + radius * gradient.length());
    }
    // UVs beyond the square repeat it, and one round of it is all that there is to paint.
    return [Math.ceil(first - bleed), Math.min(last, first + size) + bleed];
  }

  private fill(triangle: number, bleed: number, dab: Dab, weigh: (distance: number) => number): void {
    const { uvs, reached, dabs } = this;
    const { positions, mask, triangles } = this.mesh;
    const { size } = this.canvas;
    const [a, b, c] = [triangles[3 * triangle], triangles[3 * triangle + 1], triangles[3 * triangle + 2]];
    const ax = uvs[6 * triangle] * size - 0.5;
    const ay = uvs[6 * triangle + 1] * size - 0.5;
    const bx = uvs[6 * triangle + 2] * size - 0.5;
    const by = uvs[6 * triangle + 3] * size - 0.5;
    const cx = uvs[6 * triangle + 4] * size - 0.5;
    const cy = uvs[6 * triangle + 5] * size - 0.5;
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if (!area) return;
    // How far below zero each corner's weight may fall within `bleed` of the side opposite.
    const slackA = (-bleed * Math.hypot(cx - bx, cy - by)) / Math.abs(area);
    const slackB = (-bleed * Math.hypot(cx - ax, cy - ay)) / Math.abs(area);
    const slackC = (-bleed * Math.hypot(bx - ax, by - ay)) / Math.abs(area);
    const [left, right] = this.span(triangle, 0, bleed, dab);
    const [top, bottom] = this.span(triangle, 1, bleed, dab);
    const pace = Math.min(1, PACE * Math.abs(dab.flow));

    for (let y = top; y <= bottom; y++) {
      const row = ((y % size) + size) % size;
      for (let x = left; x <= right; x++) {
        const column = x >= 0 && x < size ? x : ((x % size) + size) % size;
        const texel = row * size + column;
        if (reached[texel] === dabs) continue;
        let ofB = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
        let ofC = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
        let ofA = 1 - ofB - ofC;
        if (ofA < slackA || ofB < slackB || ofC < slackC) continue;
        const total = Math.max(0, ofA) + Math.max(0, ofB) + Math.max(0, ofC);
        ofA = Math.max(0, ofA) / total;
        ofB = Math.max(0, ofB) / total;
        ofC = 1 - ofA - ofB;
        const dx = ofA * positions[3 * a] + ofB * positions[3 * b] + ofC * positions[3 * c] - dab.centre.x;
        const dy =
          ofA * positions[3 * a + 1] + ofB * positions[3 * b + 1] + ofC * positions[3 * c + 1] - dab.centre.y;
        const dz =
          ofA * positions[3 * a + 2] + ofB * positions[3 * b + 2] + ofC * positions[3 * c + 2] - dab.centre.z;
        const free = 1 - ofA * mask[a] - ofB * mask[b] - ofC * mask[c];
        const share = pace * free * weigh(Math.sqrt(dx * dx + dy * dy + dz * dz) / dab.radius);
        // A texel that the dab misses stays open to another face that has the same UVs.
        if (share < 1e-4) continue;
        reached[texel] = dabs;
        this.coverage[texel] += Math.round((FULL - this.coverage[texel]) * share);
        this.compose(texel, dab.flow < 0);
        this.touched.expandByPoint(this.point.set(column, row));
      }
    }
  }

  /** Porter and Duff's "over", in linear light, on the texel as it was before the stroke. */
  private compose(texel: number, erasing: boolean): void {
    const { canvas, settings, blurred } = this;
    const before = canvas.storedTexel(texel);
    const cover = this.coverage[texel] / FULL;
    const kept = ((before >>> 24) / 255) * (1 - cover);
    const added = cover * (settings.smoothing ? this.blur(texel) : erasing ? 0 : 1);
    let after = Math.round(255 * (kept + added)) << 24;
    for (let channel = 0; channel < 3; channel++) {
      const old = (before >>> (8 * channel)) & 0xff;
      const colour = !settings.smoothing
        ? settings.colour[channel]
        : channel
          ? channel > 1
            ? blurred.b
            : blurred.g
          : blurred.r;
      const byte = added ? toSrgbByte((kept * linearOfByte[old] + added * colour) / (kept + added)) : old;
      after |= byte << (8 * channel);
    }
    canvas.texels[texel] = after;
  }

  /** Leaves the mean colour round a texel in `blurred`, and gives the mean of how much is covered. */
  private blur(texel: number): number {
    const { canvas, blurred } = this;
    const { size, texels } = canvas;
    let total = 0;
    blurred.setRGB(0, 0, 0);
    for (let down = -BLUR; down <= BLUR; down++) {
      for (let right = -BLUR; right <= BLUR; right++) {
        const value = canvas.storedTexel((texel + down * size + right + texels.length) % texels.length);
        const alpha = (value >>> 24) / 255;
        total += alpha;
        blurred.r += alpha * linearOfByte[value & 0xff];
        blurred.g += alpha * linearOfByte[(value >>> 8) & 0xff];
        blurred.b += alpha * linearOfByte[(value >>> 16) & 0xff];
      }
    }
    blurred.multiplyScalar(total && 1 / total);
    return total / (2 * BLUR + 1) ** 2;
  }
}
