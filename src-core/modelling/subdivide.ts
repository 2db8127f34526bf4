import { gather } from '../geometry/normals';
import { evenFaceStarts, faceCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { Topology, topologyOf } from '../geometry/topology';
import { wedgesOf } from '../geometry/wedges';
import { InputError } from '../input-error';
import { counted } from '../wording';
import { vertexChannels } from './draft';

/** More than this, and a mesh no longer fits the window's memory together with its undo steps. */
export const MOST_FACES = 2_500_000;

/** `fixed rims` smooths the inside of a UV island and leaves its outline where it is. */
type Rule = 'smooth' | 'fixed rims' | 'linear';

/** Four corners for each old one. The finer vertices are the old ones, then the edges', then the faces'. */
function fineCorners(topology: Topology): Uint32Array {
  const { corners, cornerEdge, cornerFace, vertexCount, edgeCount } = topology;
  const fine = new Uint32Array(corners.length * 4);
  for (let corner = 0; corner < corners.length; corner++) {
    fine[corner * 4] = corners[corner];
    fine[corner * 4 + 1] = vertexCount + cornerEdge[corner];
    fine[corner * 4 + 2] = vertexCount + edgeCount + cornerFace[corner];
    fine[corner * 4 + 3] = vertexCount + cornerEdge[topology.previous(corner)];
  }
  return fine;
}

/** The rules of Catmull and Clark (1978), with rims and non-manifold edges as cubic B-spline creases. */
function refine(topology: Topology, coarse: Float32Array, width: number, rule: Rule): Float32Array {
  const { corners, cornerFace, ends, edgeCorners, vertexCorners, vertexCount, edgeCount } = topology;
  const firstFace = vertexCount + edgeCount;
  const fine = new Float32Array((firstFace + faceCount(topology)) * width);
  const creases = new Uint32Array(vertexCount);
  ends.forEach((vertex, end) => (creases[vertex] += Number(edgeCorners.size(end >> 1) !== 2)));
  for (let k = 0; k < width; k++) {
    // Summed in doubles, so that the order of the terms does not show and mirror images stay exact.
    const faces = new Float64Array(faceCount(topology));
    const around = new Float64Array(vertexCount);
    corners.forEach((vertex, corner) => (faces[cornerFace[corner]] += coarse[vertex * width + k]));
    faces.forEach(
      (sum, face) => (fine[(firstFace + face) * width + k] = faces[face] = sum / topology.faceSize(face)),
    );
    corners.forEach((vertex, corner) => creases[vertex] || (around[vertex] += faces[cornerFace[corner]]));
    for (let edge = 0; edge < edgeCount; edge++) {
      const [a, b] = [ends[edge * 2], ends[edge * 2 + 1]];
      const isCrease = edgeCorners.size(edge) !== 2;
      if (isCrease || !creases[a]) around[a] += coarse[b * width + k];
      if (isCrease || !creases[b]) around[b] += coarse[a * width + k];
      let value = (coarse[a * width + k] + coarse[b * width + k]) / 2;
      if (!isCrease && rule !== 'linear') {
        const at = edgeCorners.starts[edge];
        value =
          value / 2 +
          (faces[cornerFace[edgeCorners.items[at]]] + faces[cornerFace[edgeCorners.items[at + 1]]]) / 4;
      }
      fine[(vertexCount + edge) * width + k] = value;
    }
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const n = vertexCorners.size(vertex);
      let value = coarse[vertex * width + k];
      if (rule !== 'linear' && n > 1 && !creases[vertex]) value = (around[vertex] / n + (n - 2) * value) / n;
      if (rule === 'smooth' && n > 1 && creases[vertex] === 2) value = (around[vertex] + 6 * value) / 8;
      fine[vertex * width + k] = value;
    }
  }
  return fine;
}

/** Makes a quad of every corner. Smoothly, the mesh nears its Catmull-Clark surface; otherwise it keeps its shape. */
export function subdivideMesh(mesh: PolygonMesh, smooth: boolean): PolygonMesh {
  if (mesh.corners.length > MOST_FACES) {
    throw new InputError(
      'Subdivide',
      `it would make ${counted(mesh.corners.length, 'face')}, and the most is ${counted(MOST_FACES, 'face')}`,
    );
  }
  const topology = topologyOf(mesh);
  const fine: PolygonMesh = {
    positions: mesh.positions,
    faceStarts: evenFaceStarts(mesh.corners.length, 4),
    corners: fineCorners(topology),
  };
  for (const [name, width] of vertexChannels) {
    if (mesh[name]) fine[name] = refine(topology, mesh[name], width, smooth ? 'smooth' : 'linear');
  }
  if (mesh.uvs) {
    const { ofCorner, vertices, uvs } = wedgesOf(mesh, mesh.uvs);
    const islands = new Topology({
      ...mesh,
      corners: ofCorner,
      positions: gather(mesh.positions, vertices, 3),
    });
    fine.uvs = gather(refine(islands, uvs, 2, smooth ? 'fixed rims' : 'linear'), fineCorners(islands), 2);
  }
  if (mesh.hiddenFaces)
    fine.hiddenFaces = Uint8Array.from(topology.cornerFace, (face) => mesh.hiddenFaces![face]);
  return fine;
}
