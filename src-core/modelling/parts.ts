import { Matrix4, Vector3 } from 'three';
import { gather } from '../geometry/normals';
import { transformed } from '../geometry/placement';
import { faceCount, faceVertices, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { Groups, topologyOf } from '../geometry/topology';
import { InputError } from '../input-error';
import { cutAtZero, triangulateFaces } from './cut';
import { coneVolume, faceParts, flippedFaces, indicesWhere } from './diagnosis';
import { keepSound, MeshDraft, vertexChannels } from './draft';
import { deleteSelected } from './merge';
import { nothing, required, type Edit, type Selection } from './selection';

/** The mesh with some faces, or all, turned to look the other way. */
export function reverseFaces(mesh: PolygonMesh, faces?: Iterable<number>): PolygonMesh {
  const order = mesh.corners.map((_, corner) => corner);
  for (const face of faces ?? Array(faceCount(mesh)).keys()) {
    order.subarray(mesh.faceStarts[face] + 1, mesh.faceStarts[face + 1]).reverse();
  }
  const corners = order.map((corner) => mesh.corners[corner]);
  return { ...mesh, corners, ...(mesh.uvs && { uvs: gather(mesh.uvs, order, 2) }) };
}

export function flipNormals(mesh: PolygonMesh, selection: Selection): Edit {
  const members = required(mesh, selection, 'face', 'Flip normals');
  return { mesh: reverseFaces(mesh, members), selection: { kind: 'face', members } };
}

export function turnOutwards(mesh: PolygonMesh): PolygonMesh {
  const flipped = flippedFaces(mesh);
  return flipped.length ? reverseFaces(mesh, flipped) : mesh;
}

/** A matrix that mirrors also turns the faces, so that they still look out. */
export function transformMesh(mesh: PolygonMesh, matrix: Matrix4): PolygonMesh {
  const moved = { ...mesh, positions: transformed(mesh.positions, matrix) };
  return matrix.determinant() < 0 ? reverseFaces(moved) : moved;
}

/** The mirror image in the plane through the mesh's origin at right angles to an axis. */
export function mirrorMesh(mesh: PolygonMesh, axis: number): PolygonMesh {
  return transformMesh(mesh, new Matrix4().scale(new Vector3(1, 1, 1).setComponent(axis, -1)));
}

/** One mesh of many. Where only some have UVs, colours or a mask, the others get zeros, white and none. */
export function joinMeshes(meshes: readonly PolygonMesh[]): PolygonMesh {
  if (meshes.length === 1) return meshes[0];
  const offsetsBy = (size: (mesh: PolygonMesh) => number): number[] => {
    let total = 0;
    return [0, ...meshes.map((mesh) => (total += size(mesh)))];
  };
  const [vertices, faces, corners] = [vertexCount, faceCount, (mesh: PolygonMesh) => mesh.corners.length].map(
    offsetsBy,
  );
  const joined: PolygonMesh = {
    positions: new Float32Array(),
    faceStarts: new Uint32Array(faces.at(-1)! + 1),
    corners: new Uint32Array(corners.at(-1)!),
  };
  meshes.forEach((mesh, at) => {
    joined.faceStarts.set(
      mesh.faceStarts.map((start) => start + corners[at]),
      faces[at],
    );
    joined.corners.set(
      mesh.corners.map((vertex) => vertex + vertices[at]),
      corners[at],
    );
    if (mesh.hiddenFaces)
      (joined.hiddenFaces ??= new Uint8Array(faces.at(-1)!)).set(mesh.hiddenFaces, faces[at]);
  });
  for (const [name, width] of [...vertexChannels, ['uvs', 2] as const]) {
    if (!meshes.some((mesh) => mesh[name])) continue;
    const offsets = name === 'uvs' ? corners : vertices;
    const values = (joined[name] = new Float32Array(offsets.at(-1)! * width).fill(
      name === 'colours' ? 1 : 0,
    ));
    meshes.forEach((mesh, at) => values.set(mesh[name] ?? [], offsets[at] * width));
  }
  return joined;
}

/** A mesh of only these faces, with the vertices that they use in their old order. */
export function extractFaces(mesh: PolygonMesh, faces: ArrayLike<number>): PolygonMesh {
  const faceStarts = new Uint32Array(faces.length + 1);
  const kept: number[] = [];
  for (let at = 0; at < faces.length; at++) {
    for (let corner = mesh.faceStarts[faces[at]]; corner < mesh.faceStarts[faces[at] + 1]; corner++)
      kept.push(corner);
    faceStarts[at + 1] = kept.length;
  }
  const numbers = new Int32Array(vertexCount(mesh));
  for (const corner of kept) numbers[mesh.corners[corner]] = 1;
  const used = indicesWhere(numbers.length, (vertex) => numbers[vertex] > 0);
  used.forEach((vertex, number) => (numbers[vertex] = number));
  const part: PolygonMesh = {
    positions: mesh.positions,
    faceStarts,
    corners: new Uint32Array(kept).map((corner) => numbers[mesh.corners[corner]]),
  };
  for (const [name, width] of vertexChannels) if (mesh[name]) part[name] = gather(mesh[name], used, width);
  if (mesh.uvs) part.uvs = gather(mesh.uvs, kept, 2);
  const hiddenFaces = mesh.hiddenFaces && Uint8Array.from(faces, (face) => mesh.hiddenFaces![face]);
  return hiddenFaces?.includes(1) ? { ...part, hiddenFaces } : part;
}

/** What stays, and the selected faces. */
export function separateSelected(mesh: PolygonMesh, selection: Selection): [PolygonMesh, PolygonMesh] {
  const members = required(mesh, selection, 'face', 'Separate');
  if (members.length === faceCount(mesh))
    throw new InputError('Separate', 'every face is selected, so none would stay');
  return [deleteSelected(mesh, { kind: 'face', members }).mesh, extractFaces(mesh, members)];
}

/** A closed mesh without the walls of hollows, or parts of less than `leastVolume` that are not about its largest. */
export function solidParts(mesh: PolygonMesh, leastVolume = 0): PolygonMesh {
  const { parts, count } = faceParts(mesh);
  const volumes = new Float64Array(count);
  parts.forEach((part, face) => (volumes[part] += coneVolume(mesh, face)));
  const least = Math.min(leastVolume, volumes.reduce((most, volume) => Math.max(most, volume), 0) / 2);
  if (volumes.every((volume) => volume > least)) return mesh;
  return extractFaces(
    mesh,
    indicesWhere(parts.length, (face) => volumes[parts[face]] > least),
  );
}

const MOST_PARTS = 100;

/** The largest comes first. */
export function separateParts(mesh: PolygonMesh): PolygonMesh[] {
  const { parts, count } = faceParts(mesh);
  if (count < 2) throw new InputError('Separate loose parts', 'this mesh is all in one piece');
  if (count > MOST_PARTS) {
    throw new InputError(
      'Separate loose parts',
      `it has ${count}, and ${MOST_PARTS} is the most. Weld or delete some first`,
    );
  }
  const groups = new Groups(parts, count);
  return Array.from({ length: count }, (_, part) => extractFaces(mesh, groups.of(part))).sort(
    (a, b) => faceCount(b) - faceCount(a),
  );
}

export function duplicateFaces(mesh: PolygonMesh, selection: Selection): Edit {
  const faces = required(mesh, selection, 'face', 'Duplicate');
  return {
    mesh: joinMeshes([mesh, extractFaces(mesh, faces)]),
    selection: { kind: 'face', members: faces.map((_, at) => faceCount(mesh) + at) },
  };
}

/** Cuts the mesh at x = 0, and welds the mirror image of the half with that sign of x in place of the other. */
export function symmetrise(source: PolygonMesh, kept: 1 | -1): Edit {
  const extent = source.positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const sidesOf = ({ positions }: PolygonMesh): Float32Array =>
    new Float32Array(positions.length / 3).map((_, vertex) =>
      Math.abs(positions[vertex * 3]) < 1e-5 * extent ? 0 : kept * positions[vertex * 3],
    );
  // A face that meets the plane more than twice cannot be parted by one cut.
  const first = sidesOf(source);
  const winding = indicesWhere(faceCount(source), (face) => {
    const signs = Array.from(faceVertices(source, face), (vertex) => Math.sign(first[vertex]));
    return signs.filter((sign, at) => !sign || sign * signs.at(at - 1)! < 0).length > 2;
  });
  const whole = winding.length ? triangulateFaces(source, { kind: 'face', members: winding }).mesh : source;
  const cutting = new MeshDraft(whole);
  cutAtZero(cutting, sidesOf(whole), [...Array(topologyOf(whole).edgeCount).keys()]);
  const cut = cutting.finish({ faces: [] }).mesh;
  const cutSides = sidesOf(cut);
  const faces = indicesWhere(faceCount(cut), (face) =>
    faceVertices(cut, face).some((vertex) => cutSides[vertex] > 0),
  );
  if (!faces.length)
    throw new InputError('Symmetrise', 'no part of the mesh lies on that side of its origin');

  const half = extractFaces(cut, faces);
  const sides = sidesOf(half);
  sides.forEach((side, vertex) => side || (half.positions[vertex * 3] = 0));
  const both = joinMeshes([half, mirrorMesh(half, 0)]);
  both.corners = both.corners.map((vertex) =>
    sides[vertex - sides.length] === 0 ? vertex - sides.length : vertex,
  );
  const all = [...Array(faceCount(both)).keys()];
  return keepSound('Symmetrise', source, { mesh: extractFaces(both, all), selection: nothing('face') });
}
