import { faceAreaVector, faceCount, vertexCount } from '../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../src-core/geometry/topology';
import { coneVolume } from '../../src-core/modelling/diagnosis';

export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

const sumOverFaces = (mesh, value) => upTo(faceCount(mesh)).reduce((sum, face) => sum + value(face), 0);

export const areaOf = (mesh) => sumOverFaces(mesh, (face) => faceAreaVector(mesh, face).length());
export const volumeOf = (mesh) => sumOverFaces(mesh, (face) => coneVolume(mesh, face));
export const eulerOf = (mesh) => vertexCount(mesh) - topologyOf(mesh).edgeCount + faceCount(mesh);

/** Whether every vertex has a twin at exactly the opposite x. */
export function isMirrored({ positions }) {
  const key = (vertex, side) =>
    [side * positions[vertex * 3] + 0, ...positions.subarray(vertex * 3 + 1, vertex * 3 + 3)].join();
  const vertices = upTo(positions.length / 3);
  const places = new Set(vertices.map((vertex) => key(vertex, 1)));
  return vertices.every((vertex) => places.has(key(vertex, -1)));
}

/** With a colour and a mask that are linear in position, so that any interpolation can be checked. */
export const painted = (mesh) => ({
  ...mesh,
  colours: mesh.positions.map((value) => 0.5 + value / 4),
  mask: Float32Array.from(upTo(vertexCount(mesh)), (vertex) => 0.5 + mesh.positions[vertex * 3 + 1] / 4),
});

/** The mesh as it lies in its picture, each corner a vertex. */
export const uvLayoutOf = ({ faceStarts, corners, uvs }) => ({
  faceStarts,
  corners: corners.map((_, corner) => corner),
  positions: new Float32Array(corners.length * 3).map((_, at) =>
    at % 3 < 2 ? uvs[Math.floor(at / 3) * 2 + (at % 3)] : 0,
  ),
});

export const uvAreaOf = (mesh) => areaOf(uvLayoutOf(mesh));
