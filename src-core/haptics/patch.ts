import type { TriangleMesh, Vector } from '../geometry/mesh';
import { MOST_TRIANGLES, type Patch } from './contact-model';

/** Triangles that follow each other mostly lie together, so one box for a run of them rules most out at once. */
const RUN = 64;

const boxesOf = new WeakMap<TriangleMesh, Float32Array>();

function runBoxes(mesh: TriangleMesh): Float32Array {
  const known = boxesOf.get(mesh);
  if (known) return known;
  const { positions, triangles } = mesh;
  const boxes = new Float32Array(6 * Math.ceil(triangles.length / (3 * RUN)));
  for (let run = 0; 6 * run < boxes.length; run++) {
    const end = Math.min(triangles.length, 3 * RUN * (run + 1));
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let corner = 3 * RUN * run; corner < end; corner++) {
        low = Math.min(low, positions[3 * triangles[corner] + axis]);
        high = Math.max(high, positions[3 * triangles[corner] + axis]);
      }
      boxes[6 * run + axis] = low;
      boxes[6 * run + 3 + axis] = high;
    }
  }
  boxesOf.set(mesh, boxes);
  return boxes;
}

export interface NearTriangle<Mesh> {
  mesh: Mesh;
  /** The index of its first corner in `triangles`. */
  first: number;
  /** To its box, so never more than to the triangle itself. */
  distance: number;
}

/** The triangles that may reach into a ball, nearest first. A mesh must not change once it has been searched. */
export function trianglesNear<Mesh extends TriangleMesh>(
  meshes: Iterable<Mesh>,
  centre: Vector,
  radius: number,
): NearTriangle<Mesh>[] {
  const found: NearTriangle<Mesh>[] = [];
  const gap = (axis: number, low: number, high: number): number =>
    Math.max(0, low - centre[axis], centre[axis] - high) ** 2;
  for (const mesh of meshes) {
    const { positions, triangles } = mesh;
    const boxes = runBoxes(mesh);
    for (let run = 0; 6 * run < boxes.length; run++) {
      let square = 0;
      for (let axis = 0; axis < 3; axis++)
        square += gap(axis, boxes[6 * run + axis], boxes[6 * run + 3 + axis]);
      if (square > radius * radius) continue;
      const end = Math.min(triangles.length, 3 * RUN * (run + 1));
      for (let first = 3 * RUN * run; first < end; first += 3) {
        square = 0;
        for (let axis = 0; axis < 3; axis++) {
          const a = positions[3 * triangles[first] + axis];
          const b = positions[3 * triangles[first + 1] + axis];
          const c = positions[3 * triangles[first + 2] + axis];
          square += gap(axis, Math.min(a, b, c), Math.max(a, b, c));
        }
        if (square <= radius * radius) found.push({ mesh, first, distance: Math.sqrt(square) });
      }
    }
  }
  return found.sort((a, b) => a.distance - b.distance);
}

/** As many of these as a model holds. If some are left out, its ball shrinks to where they begin. */
export function patchOf(near: NearTriangle<TriangleMesh>[], centre: Vector, radius: number): Patch {
  const corners = new Float32Array(9 * Math.min(near.length, MOST_TRIANGLES));
  for (let corner = 0; 3 * corner < corners.length; corner++) {
    const { mesh, first } = near[Math.floor(corner / 3)];
    const vertex = mesh.triangles[first + (corner % 3)];
    for (let axis = 0; axis < 3; axis++) corners[3 * corner + axis] = mesh.positions[3 * vertex + axis];
  }
  return { corners, centre, radius: near[MOST_TRIANGLES]?.distance ?? radius };
}
