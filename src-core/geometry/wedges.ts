import { vertexCount, type PolygonMesh } from './polygon-mesh';

/** A wedge is a vertex on one side of its UV seams: what formats with UVs at the vertices call a vertex. */
export interface Wedges {
  /** Each corner's wedge. */
  ofCorner: Uint32Array;
  /** Each wedge's vertex. The first wedges have the numbers of their vertices. */
  vertices: Uint32Array;
  /** Two a wedge. */
  uvs: Float32Array;
}

export function wedgesOf(mesh: PolygonMesh, cornerUvs: Float32Array): Wedges {
  const most = vertexCount(mesh) + mesh.corners.length;
  const vertices = new Uint32Array(most).map((_, wedge) => wedge);
  const uvs = new Float32Array(most * 2);
  /** The next wedge of the same vertex; 0 after the last, and -1 while a vertex has none. */
  const following = new Int32Array(most).fill(-1);
  let count = vertexCount(mesh);
  const ofCorner = mesh.corners.map((vertex, corner) => {
    const [u, v] = [cornerUvs[corner * 2], cornerUvs[corner * 2 + 1]];
    let wedge = vertex;
    while (following[wedge] >= 0) {
      if (uvs[wedge * 2] === u && uvs[wedge * 2 + 1] === v) return wedge;
      wedge = following[wedge] ||= count++;
    }
    vertices[wedge] = vertex;
    uvs[wedge * 2] = u;
    uvs[wedge * 2 + 1] = v;
    following[wedge] = 0;
    return wedge;
  });
  return { ofCorner, vertices: vertices.slice(0, count), uvs: uvs.slice(0, count * 2) };
}
