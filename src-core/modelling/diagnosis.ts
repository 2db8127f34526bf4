import { Vector3 } from 'three';
import { DisjointSets } from '../geometry/disjoint-sets';
import {
  faceAreaVector,
  faceCentre,
  faceCount,
  vertexCount,
  type PolygonMesh,
} from '../geometry/polygon-mesh';
import { topologyOf, type Topology } from '../geometry/topology';
import { InputError } from '../input-error';
import { counted } from '../wording';

export interface Diagnosis {
  /** Every edge has two faces or more. */
  closed: boolean;
  /** One sheet passes through each edge and vertex, and neighbouring faces agree on which side is out. */
  manifold: boolean;
  /** Rims: chains of edges that have a face on one side only. */
  holes: number;
  parts: number;
  looseVertices: number;
  nonManifoldEdges: number;
  nonManifoldVertices: number;
  flippedFaces: number;
  degenerateFaces: number;
  duplicateFaces: number;
}

/** Where the faults of a diagnosis are. */
export interface Faults {
  borderEdges: number[];
  nonManifoldEdges: number[];
  /** Edges whose two faces disagree on which side is out. */
  twistedEdges: number[];
  looseVertices: number[];
  nonManifoldVertices: number[];
  duplicateFaces: number[];
}

export function indicesWhere(count: number, test: (index: number) => boolean): number[] {
  const found: number[] = [];
  for (let index = 0; index < count; index++) if (test(index)) found.push(index);
  return found;
}

/** Vertices at which fans of faces meet that share no edge, or which one face visits twice. */
function pinchedVertices(topology: Topology): number[] {
  const { corners, cornerEdge, cornerFace, edgeCorners, vertexCorners } = topology;
  const fans = new DisjointSets(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    const other = edgeCorners.items[edgeCorners.starts[cornerEdge[corner]]];
    if (other === corner) continue;
    const parallel = corners[corner] === corners[other];
    fans.join(corner, parallel ? other : topology.next(other));
    fans.join(topology.next(corner), parallel ? topology.next(other) : other);
  }
  const { starts, items } = vertexCorners;
  return indicesWhere(topology.vertexCount, (vertex) => {
    for (let at = starts[vertex] + 1; at < starts[vertex + 1]; at++) {
      if (fans.find(items[at]) !== fans.find(items[at - 1])) return true;
      if (cornerFace[items[at]] === cornerFace[items[at - 1]]) return true;
    }
    return false;
  });
}

/** Whether an earlier face has all the same edges. */
function repeatsFace(topology: Topology, face: number): boolean {
  const { starts, items } = topology.edgeCorners;
  const edge = topology.cornerEdge[topology.faceStarts[face]];
  const second = topology.cornerEdge[topology.faceStarts[face] + 1];
  for (let at = starts[edge]; at < starts[edge + 1]; at++) {
    const other = topology.cornerFace[items[at]];
    if (other >= face) return false;
    const beside = [topology.next(items[at]), topology.previous(items[at])];
    if (topology.cornerEdge[beside[0]] !== second && topology.cornerEdge[beside[1]] !== second) continue;
    const edges = topology.faceEdges(other);
    if (topology.faceEdges(face).every((each) => edges.includes(each))) return true;
  }
  return false;
}

const knownFaults = new WeakMap<Topology, Faults>();

/** The faults that lie in how faces are joined, whatever their shape. */
export function findFaults(mesh: PolygonMesh): Faults {
  const topology = topologyOf(mesh);
  const { edgeCount, edgeCorners, corners } = topology;
  const faults = knownFaults.get(topology) ?? {
    borderEdges: indicesWhere(edgeCount, (edge) => topology.isBorder(edge)),
    nonManifoldEdges: indicesWhere(edgeCount, (edge) => edgeCorners.size(edge) > 2),
    twistedEdges: indicesWhere(edgeCount, (edge) => {
      const at = edgeCorners.starts[edge];
      return (
        edgeCorners.size(edge) === 2 && corners[edgeCorners.items[at]] === corners[edgeCorners.items[at + 1]]
      );
    }),
    looseVertices: indicesWhere(topology.vertexCount, (vertex) => !topology.vertexCorners.size(vertex)),
    nonManifoldVertices: pinchedVertices(topology),
    duplicateFaces: indicesWhere(faceCount(mesh), (face) => repeatsFace(topology, face)),
  };
  knownFaults.set(topology, faults);
  return faults;
}

/** Numbers the connected parts from 0, and gives each face's. */
export function faceParts(mesh: PolygonMesh): { parts: Uint32Array; count: number } {
  const { corners, faceStarts } = mesh;
  const sets = new DisjointSets(vertexCount(mesh));
  for (let face = 0; face < faceCount(mesh); face++) {
    for (let at = faceStarts[face] + 1; at < faceStarts[face + 1]; at++)
      sets.join(corners[at - 1], corners[at]);
  }
  const numbers = new Int32Array(vertexCount(mesh)).fill(-1);
  let count = 0;
  const parts = new Uint32Array(faceCount(mesh)).map((_, face) => {
    const root = sets.find(corners[faceStarts[face]]);
    return numbers[root] < 0 ? (numbers[root] = count++) : numbers[root];
  });
  return { parts, count };
}

const [area, centre] = [new Vector3(), new Vector3()];

/** The volume of the cone from the origin to a face. Over a closed surface they add up to what it encloses. */
export const coneVolume = (mesh: PolygonMesh, face: number): number =>
  faceAreaVector(mesh, face, area).dot(faceCentre(mesh, face, centre)) / 3;

/** The faces that look into a closed sheet, or against most of an open one. */
export function flippedFaces(mesh: PolygonMesh): number[] {
  const topology = topologyOf(mesh);
  const sides = new Int8Array(faceCount(mesh));
  const flipped: number[] = [];
  for (let seed = 0; seed < sides.length; seed++) {
    if (sides[seed]) continue;
    const sheet = [seed];
    let [volume, majority, open] = [0, 0, false];
    sides[seed] = 1;
    for (const face of sheet) {
      volume += sides[face] * coneVolume(mesh, face);
      majority += sides[face];
      for (let corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; corner++) {
        const other = topology.across(corner);
        open ||= other < 0;
        if (other < 0 || sides[topology.cornerFace[other]]) continue;
        sides[topology.cornerFace[other]] =
          sides[face] * (mesh.corners[other] === mesh.corners[corner] ? -1 : 1);
        sheet.push(topology.cornerFace[other]);
      }
    }
    const outwards = (open ? majority : volume) < 0 ? -1 : 1;
    for (const face of sheet) if (sides[face] !== outwards) flipped.push(face);
  }
  return flipped;
}

/** Faces with no area to speak of beside their own length. */
export function degenerateFaces(mesh: PolygonMesh): number[] {
  const { positions, corners, faceStarts } = mesh;
  return indicesWhere(faceCount(mesh), (face) => {
    faceCentre(mesh, face, centre);
    let spread = 0;
    for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
      spread += area.fromArray(positions, corners[corner] * 3).distanceToSquared(centre);
    }
    return faceAreaVector(mesh, face, area).length() <= 1e-7 * spread;
  });
}

function countRims(topology: Topology, borderEdges: number[]): number {
  // Each rim closes one cycle among the border edges, even where two rims touch at a vertex.
  const chains = new DisjointSets(topology.vertexCount);
  let cycles = 0;
  for (const edge of borderEdges) {
    const [from, to] = topology.edgeEnds(edge);
    if (chains.find(from) === chains.find(to)) cycles++;
    chains.join(from, to);
  }
  return Math.max(cycles, Math.sign(borderEdges.length));
}

export function diagnose(mesh: PolygonMesh): Diagnosis {
  const faults = findFaults(mesh);
  const { borderEdges, nonManifoldEdges, nonManifoldVertices, twistedEdges } = faults;
  return {
    closed: !borderEdges.length && faceCount(mesh) > 0,
    manifold: !nonManifoldEdges.length && !nonManifoldVertices.length && !twistedEdges.length,
    holes: countRims(topologyOf(mesh), borderEdges),
    parts: faceParts(mesh).count,
    looseVertices: faults.looseVertices.length,
    nonManifoldEdges: nonManifoldEdges.length,
    nonManifoldVertices: nonManifoldVertices.length,
    flippedFaces: flippedFaces(mesh).length,
    degenerateFaces: degenerateFaces(mesh).length,
    duplicateFaces: faults.duplicateFaces.length,
  };
}

export type FaultKind = Exclude<keyof Diagnosis, 'closed' | 'manifold'>;

const faultNames: Record<FaultKind, [one: string, many?: string]> = {
  holes: ['hole'],
  parts: ['loose part'],
  nonManifoldEdges: ['non-manifold edge'],
  nonManifoldVertices: ['non-manifold vertex', 'non-manifold vertices'],
  flippedFaces: ['flipped face'],
  degenerateFaces: ['face without area', 'faces without area'],
  duplicateFaces: ['duplicate face'],
  looseVertices: ['loose vertex', 'loose vertices'],
};

/** What was found, in words such as `2 holes`. A sound mesh in one piece gives none. */
export function findings(diagnosis: Diagnosis): { kind: FaultKind; text: string }[] {
  return (Object.keys(faultNames) as FaultKind[])
    .filter((kind) => diagnosis[kind] > (kind === 'parts' ? 1 : 0))
    .map((kind) => ({ kind, text: counted(diagnosis[kind], ...faultNames[kind]) }));
}

/** Refuses an operation that must tell inside from outside, and says how to get there. */
export function requireClosed(mesh: PolygonMesh, operation: string): void {
  if (!faceCount(mesh))
    throw new InputError(operation, 'it needs a closed surface, and this mesh has no faces');
  const holes = countRims(topologyOf(mesh), findFaults(mesh).borderEdges);
  if (holes) {
    throw new InputError(
      operation,
      `it needs a closed surface, and this mesh has ${counted(holes, 'hole')}. Use Fill holes first`,
    );
  }
}
