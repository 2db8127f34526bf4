import { Triangle, Vector3 } from 'three';
import type { TriangleMesh } from './mesh';

/** Unit normals, each the mean of its triangles' by area. A vertex without area points up. */
export function vertexNormals({ positions, triangles }: TriangleMesh): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let t = 0; t < triangles.length; t += 3) {
    const a = triangles[t] * 3;
    const b = triangles[t + 1] * 3;
    const c = triangles[t + 2] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    for (let corner = t; corner < t + 3; corner++) {
      const at = triangles[corner] * 3;
      normals[at] += uy * vz - uz * vy;
      normals[at + 1] += uz * vx - ux * vz;
      normals[at + 2] += ux * vy - uy * vx;
    }
  }
  return toUnitLength(normals);
}

/** The same, in half the time, for triangles that come from `triangulateQuads`: each quad counts once, by its diagonals. */
export function quadNormals({ positions, triangles }: TriangleMesh): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let t = 0; t < triangles.length; t += 6) {
    const a = triangles[t] * 3;
    const b = triangles[t + 1] * 3;
    const c = triangles[t + 2] * 3;
    const d = triangles[t + 5] * 3;
    const ux = positions[c] - positions[a];
    const uy = positions[c + 1] - positions[a + 1];
    const uz = positions[c + 2] - positions[a + 2];
    const vx = positions[d] - positions[b];
    const vy = positions[d + 1] - positions[b + 1];
    const vz = positions[d + 2] - positions[b + 2];
    for (let corner = 0; corner < 4; corner++) {
      const at = corner === 0 ? a : corner === 1 ? b : corner === 2 ? c : d;
      normals[at] += uy * vz - uz * vy;
      normals[at + 1] += uz * vx - ux * vz;
      normals[at + 2] += ux * vy - uy * vx;
    }
  }
  return toUnitLength(normals);
}

function toUnitLength(normals: Float32Array): Float32Array {
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    if (scale < Infinity) {
      normals[at] = x * scale;
      normals[at + 1] = y * scale;
      normals[at + 2] = z * scale;
    } else normals[at + 1] = 1;
  }
  return normals;
}

/** In a finer mesh, the faces along its edges are too narrow to matter. */
const MOST_ANGULAR_TRIANGLES = 2500;

/** Whether smooth normals would misshape a mesh, as they do a box: over a tenth of its area they lean by 30° or more. */
export function isAngular(mesh: TriangleMesh): boolean {
  const { positions, triangles } = mesh;
  if (triangles.length > 3 * MOST_ANGULAR_TRIANGLES) return false;
  const normals = vertexNormals(mesh);
  const [face, flat, smooth] = [new Triangle(), new Vector3(), new Vector3()];
  let [whole, leaning] = [0, 0];
  for (let t = 0; t < triangles.length; t += 3) {
    [face.a, face.b, face.c].forEach((point, k) => point.fromArray(positions, 3 * triangles[t + k]));
    const share = face.getArea() / 3;
    face.getNormal(flat);
    for (const vertex of triangles.subarray(t, t + 3)) {
      whole += share;
      if (smooth.fromArray(normals, 3 * vertex).dot(flat) < Math.cos(Math.PI / 6)) leaning += share;
    }
  }
  return leaning > whole / 10;
}

/** For each of `sources`, that vertex's `width` numbers. */
export function gather<Values extends Float32Array | Uint32Array | Uint16Array | Uint8Array>(
  values: Values,
  sources: ArrayLike<number>,
  width: number,
): Values {
  const gathered = new (values.constructor as new (length: number) => Values)(sources.length * width);
  for (let i = 0; i < sources.length; i++) {
    for (let k = 0; k < width; k++) gathered[i * width + k] = values[sources[i] * width + k];
  }
  return gathered;
}
