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

/** Vertices that share their three carriers. `inverse` is absent where those give no frame. */
interface Group {
  corners: number[];
  /** Times three. */
  vertices: Uint32Array;
  inverse?: Matrix3;
}

/** Eyes, teeth and the like, which go with the points that carry them and turn as those do. */
export class MovingPart {
  private readonly groups: Group[];
  /** Nine for each vertex: the weights of its group's corners, the way from where those put it to where it is, and its normal. */
  private readonly rows: Float32Array;
  private readonly turn = new Matrix3();

  constructor({ carriers, weights, offsets }: Part, points: Float32Array, still: Surface) {
    const rows = (this.rows = new Float32Array(carriers.length * 3));
    const groups = new Map<string, { corners: number[]; vertices: number[] }>();
    for (let at = 0; at < carriers.length; at += 3) {
      const order = [at, at + 1, at + 2].sort((a, b) => carriers[a] - carriers[b]);
      const corners = order.map((k) => carriers[k]);
      const group = groups.get(corners.join()) ?? { corners, vertices: [] };
      groups.set(corners.join(), group);
      group.vertices.push(at);
      for (let axis = 0; axis < 3; axis++) {
        rows[at * 3 + axis] = weights[order[axis]];
        rows[at * 3 + 3 + axis] = order.reduce(
          (arm, k) => arm - weights[k] * points[carriers[k] * 3 + axis],
          still.positions[at + axis],
        );
        rows[at * 3 + 6 + axis] = still.normals[at + axis];
      }
    }
    // A part without offsets lies on its first carriers, and the others mean nothing.
    const turns = offsets.some(Boolean);
    this.groups = [...groups.values()].map(({ corners, vertices }) => ({
      corners,
      vertices: Uint32Array.from(vertices),
      inverse: turns && frameOf(corners, points, this.turn) ? this.turn.clone().transpose() : undefined,
    }));
  }

  move(points: Float32Array, { positions, normals }: Surface): void {
    const { rows, turn } = this;
    for (const { corners, vertices, inverse } of this.groups) {
      if (inverse && frameOf(corners, points, turn)) turn.multiply(inverse);
      else turn.identity();
      for (let axis = 0; axis < 3; axis++) {
        const a = points[corners[0] * 3 + axis];
        const b = points[corners[1] * 3 + axis];
        const c = points[corners[2] * 3 + axis];
        const x = turn.elements[axis];
        const y = turn.elements[axis + 3];
        const z = turn.elements[axis + 6];
        for (let i = 0; i < vertices.length; i++) {
          const at = vertices[i] + axis;
          const row = vertices[i] * 3;
          positions[at] =
            a * rows[row] +
            b * rows[row + 1] +
            c * rows[row + 2] +
            x * rows[row + 3] +
            y * rows[row + 4] +
            z * rows[row + 5];
          normals[at] = x * rows[row + 6] + y * rows[row + 7] + z * rows[row + 8];
        }
      }
    }
  }
}
