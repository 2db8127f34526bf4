import { DisjointSets } from '../geometry/disjoint-sets';
import { gather } from '../geometry/normals';
import { faceCount, faceVertices, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { findFaults, indicesWhere } from './diagnosis';
import { vertexChannels } from './draft';
import { extractFaces, turnOutwards } from './parts';

/** Gives each fan of faces a vertex of its own. Faces are neighbours only where `partners` pairs their sides. */
function partFans(mesh: PolygonMesh, partners: Int32Array): PolygonMesh {
  const topology = topologyOf(mesh);
  const fans = new DisjointSets(mesh.corners.length);
  partners.forEach((other, corner) => other >= 0 && fans.join(corner, topology.next(other)));
  const sources: number[] = [];
  const corners = new Uint32Array(mesh.corners.length);
  for (const corner of topology.vertexCorners.items) {
    const fan = fans.find(corner);
    corners[corner] = fan === corner ? sources.push(mesh.corners[corner]) - 1 : corners[fan];
  }
  const parted = { ...mesh, corners };
  for (const [name, width] of vertexChannels)
    if (mesh[name]) parted[name] = gather(mesh[name], sources, width);
  return parted;
}

/**
 * Parts the sheets that meet at an edge or a vertex, without moving anything. A closed surface whose faces agree
 * stays closed, since sides that run opposite ways are always left in pairs.
 */
function separateSheets(source: PolygonMesh): PolygonMesh {
  const topology = topologyOf(source);
  const { corners } = source;
  const partners = new Int32Array(corners.length).fill(-1);
  const pair = (a: number, b: number): unknown => ([partners[a], partners[b]] = [b, a]);
  const { starts, items } = topology.edgeCorners;
  for (let edge = 0; edge < topology.edgeCount; edge++) {
    for (let a = starts[edge]; a < starts[edge + 1]; a++) {
      for (let b = a + 1; b < starts[edge + 1] && partners[items[a]] < 0; b++) {
        if (partners[items[b]] < 0 && corners[items[a]] !== corners[items[b]]) pair(items[a], items[b]);
      }
    }
  }
  for (let mesh = partFans(source, partners); ; mesh = partFans(mesh, partners)) {
    // Two pairs are still on one edge if one fan passes through both at each end. Swapping partners parts the fans.
    const { nonManifoldEdges, twistedEdges } = findFaults(mesh);
    const current = topologyOf(mesh);
    const busy = new Set<number>();
    for (const edge of [...nonManifoldEdges, ...twistedEdges]) {
      const ends = current.edgeEnds(edge);
      const sides = [...current.edgeCorners.of(edge)];
      const [a, b] = sides.filter((side) => partners[side] >= 0 && mesh.corners[side] === ends[0]);
      if (ends.some((end) => busy.has(end))) continue;
      if (b !== undefined) {
        const [ofA, ofB] = [partners[a], partners[b]];
        pair(a, ofB);
        pair(b, ofA);
      } else {
        // One of the faces has to come loose altogether.
        const face = current.cornerFace[sides.find((side) => partners[side] < 0)!];
        for (let side = mesh.faceStarts[face]; side < mesh.faceStarts[face + 1]; side++) {
          if (partners[side] >= 0) partners[partners[side]] = -1;
          partners[side] = -1;
        }
      }
      for (const end of ends) busy.add(end);
    }
    if (!busy.size) return mesh;
  }
}

function withoutFaces(mesh: PolygonMesh, faces: number[]): PolygonMesh {
  const gone = new Set(faces);
  return extractFaces(
    mesh,
    indicesWhere(faceCount(mesh), (face) => !gone.has(face)),
  );
}

/** Parts sheets, and drops the pairs of faces that are then left back to back. */
export function makeManifold(source: PolygonMesh): PolygonMesh {
  const { nonManifoldEdges, nonManifoldVertices, twistedEdges, duplicateFaces } = findFaults(source);
  if ([nonManifoldEdges, nonManifoldVertices, twistedEdges, duplicateFaces].every(({ length }) => !length))
    return source;
  const mesh = separateSheets(source);
  const topology = topologyOf(mesh);
  const pillows = findFaults(mesh).duplicateFaces.flatMap((face) =>
    topology.edgeFaces(topology.faceEdges(face)[0]),
  );
  return pillows.length ? withoutFaces(mesh, pillows) : mesh;
}

/** Drops loose vertices and repeated faces, makes the mesh manifold and turns it right side out. Holes stay. */
export function repair(mesh: PolygonMesh): PolygonMesh {
  const folded = indicesWhere(faceCount(mesh), (face) => {
    const vertices = faceVertices(mesh, face);
    return vertices.some((vertex, at) => vertices.indexOf(vertex) < at);
  });
  const single = withoutFaces(mesh, [...findFaults(mesh).duplicateFaces, ...folded]);
  return turnOutwards(makeManifold(turnOutwards(single)));
}
