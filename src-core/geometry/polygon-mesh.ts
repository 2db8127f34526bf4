import { Vector3 } from 'three';
import type { TriangleMesh } from './mesh';

/** A mesh as modelers know it: faces of any size, and UVs that may part at a seam without parting the surface. */
export interface PolygonMesh {
  positions: Float32Array;
  /** Face `f` has the corners from `faceStarts[f]` up to `faceStarts[f + 1]`, anticlockwise from outside. */
  faceStarts: Uint32Array;
  /** Each corner's vertex. */
  corners: Uint32Array;
  /** Two a corner. */
  uvs?: Float32Array;
  /** Linear RGB, three a vertex. */
  colours?: Float32Array;
  /** One a vertex, from 0 to 1, where 1 keeps brushes off. */
  mask?: Float32Array;
  /** One a face: 1 if it is hidden. */
  hiddenFaces?: Uint8Array;
}

export const vertexCount = (mesh: Pick<PolygonMesh, 'positions'>): number => mesh.positions.length / 3;
export const faceCount = (mesh: Pick<PolygonMesh, 'faceStarts'>): number => mesh.faceStarts.length - 1;
export const triangleCount = (mesh: PolygonMesh): number => mesh.corners.length - 2 * faceCount(mesh);

export const faceVertices = ({ corners, faceStarts }: PolygonMesh, face: number): Uint32Array =>
  corners.subarray(faceStarts[face], faceStarts[face + 1]);

/** The starts of `count` faces that all have `size` corners. */
export const evenFaceStarts = (count: number, size: number): Uint32Array =>
  new Uint32Array(count + 1).map((_, face) => face * size);

export function fromTriangles({ positions, triangles }: TriangleMesh): PolygonMesh {
  return { positions, corners: triangles, faceStarts: evenFaceStarts(triangles.length / 3, 3) };
}

export function fromFaces(positions: ArrayLike<number>, faces: readonly number[][]): PolygonMesh {
  const faceStarts = new Uint32Array(faces.length + 1);
  faces.forEach((face, index) => (faceStarts[index + 1] = faceStarts[index] + face.length));
  return { positions: Float32Array.from(positions), faceStarts, corners: Uint32Array.from(faces.flat()) };
}

export const vertexPoint = ({ positions }: Pick<PolygonMesh, 'positions'>, vertex: number): Vector3 =>
  new Vector3().fromArray(positions, vertex * 3);

/** The face's normal, as long as its area. It bears concave and warped faces (Newell's method). */
export function faceAreaVector(mesh: PolygonMesh, face: number, target = new Vector3()): Vector3 {
  const { positions, corners, faceStarts } = mesh;
  const first = corners[faceStarts[face]] * 3;
  target.set(0, 0, 0);
  for (let corner = faceStarts[face] + 2; corner < faceStarts[face + 1]; corner++) {
    const b = corners[corner - 1] * 3;
    const c = corners[corner] * 3;
    const ux = positions[b] - positions[first];
    const uy = positions[b + 1] - positions[first + 1];
    const uz = positions[b + 2] - positions[first + 2];
    const vx = positions[c] - positions[first];
    const vy = positions[c + 1] - positions[first + 1];
    const vz = positions[c + 2] - positions[first + 2];
    target.x += (uy * vz - uz * vy) / 2;
    target.y += (uz * vx - ux * vz) / 2;
    target.z += (ux * vy - uy * vx) / 2;
  }
  return target;
}

export function faceCentre(mesh: PolygonMesh, face: number, target = new Vector3()): Vector3 {
  const { positions, corners, faceStarts } = mesh;
  target.set(0, 0, 0);
  for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
    target.x += positions[corners[corner] * 3];
    target.y += positions[corners[corner] * 3 + 1];
    target.z += positions[corners[corner] * 3 + 2];
  }
  return target.divideScalar(faceStarts[face + 1] - faceStarts[face]);
}
