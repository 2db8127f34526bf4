import { Matrix3, Vector3 } from 'three';
import type { Surface } from '../body/template/figure';
import type { Part } from '../body/template/look-pack';

const [first, second, third] = [new Vector3(), new Vector3(), new Vector3()];

/** Sets the axes of the triangle of three points. False if it has no area. */
function frameOf([a, b, c]: number[], points: Float32Array, frame: Matrix3): boolean {
  first.fromArray(points, a * 3);
  second.fromArray(points, b * 3).sub(first);
  third
    .fromArray(points, c * 3)
    .sub(first)
    .cross(second);
  if (third.lengthSq() < 1e-16) return false;
  first.crossVectors(second.normalize(), third.normalize());
  frame.set(first.x, second.x, third.x, first.y, second.y, third.y, first.z, second.z, third.z);
  return true;
}

/** Vertices that share their three carriers. `inverse` is absent where those make no triangle. */
interface Group {
  corners: number[];
  vertices: number[];
  inverse?: Matrix3;
}

/** Eyes, teeth and the like, which go with the points that carry them and turn as those do. */
export class MovingPart {
  private readonly groups: Group[];
  /** From where its carriers put each vertex to where it is. */
  private readonly arms: Float32Array;
  private readonly turn = new Matrix3();

  constructor(
    private readonly part: Part,
    points: Float32Array,
    private readonly still: Surface,
  ) {
    const { carriers, weights } = part;
    // A part without offsets lies on its first carriers, and the others mean nothing.
    const turns = part.offsets.some(Boolean);
    const groups = new Map<string, Group>();
    for (let at = 0; at < carriers.length; at += 3) {
      const corners = [...carriers.subarray(at, at + 3)].sort((a, b) => a - b);
      const key = corners.join();
      if (!groups.has(key)) {
        const inverse =
          turns && frameOf(corners, points, this.turn) ? this.turn.clone().transpose() : undefined;
        groups.set(key, { corners, vertices: [], inverse });
      }
      groups.get(key)!.vertices.push(at);
    }
    this.groups = [...groups.values()];
    this.arms = still.positions.map((value, i) => {
      for (let k = i - (i % 3), end = k + 3; k < end; k++)
        value -= weights[k] * points[carriers[k] * 3 + (i % 3)];
      return value;
    });
  }

  move(points: Float32Array, { positions, normals }: Surface): void {
    const { arms, turn } = this;
    const { carriers, weights } = this.part;
    const still = this.still.normals;
    const m = turn.elements;
    for (const { corners, vertices, inverse } of this.groups) {
      if (inverse && frameOf(corners, points, turn)) turn.multiply(inverse);
      else turn.identity();
      for (let i = 0; i < vertices.length; i++) {
        const at = vertices[i];
        const a = carriers[at] * 3;
        const b = carriers[at + 1] * 3;
        const c = carriers[at + 2] * 3;
        for (let k = 0; k < 3; k++) {
          positions[at + k] =
            weights[at] * points[a + k] +
            weights[at + 1] * points[b + k] +
            weights[at + 2] * points[c + k] +
            (m[k] * arms[at] + m[k + 3] * arms[at + 1] + m[k + 6] * arms[at + 2]);
          normals[at + k] = m[k] * still[at] + m[k + 3] * still[at + 1] + m[k + 6] * still[at + 2];
        }
      }
    }
  }
}
