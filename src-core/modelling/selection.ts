import { faceCount, faceVertices, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf, type Topology } from '../geometry/topology';
import { InputError } from '../input-error';
import {
  degenerateFaces,
  faceParts,
  findFaults,
  flippedFaces,
  indicesWhere,
  type FaultKind,
} from './diagnosis';

export type ElementKind = 'vertex' | 'edge' | 'face';

/** Vertices, edges or faces by number, in the order in which they were chosen. */
export interface Selection {
  kind: ElementKind;
  members: number[];
}

/** What an operation leaves: the next mesh, and what is selected in it. */
export interface Edit {
  mesh: PolygonMesh;
  selection: Selection;
}

export const nothing = (kind: ElementKind): Selection => ({ kind, members: [] });

export function elementCount(mesh: PolygonMesh, kind: ElementKind): number {
  return kind === 'edge' ? topologyOf(mesh).edgeCount : kind === 'face' ? faceCount(mesh) : vertexCount(mesh);
}

export function flagsOf(members: Iterable<number>, count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (const member of members) flags[member] = 1;
  return flags;
}

const flagged = (flags: Uint8Array): number[] => indicesWhere(flags.length, (index) => flags[index] > 0);

/** Each corner's vertex, edge or face. */
function cornerElements(topology: Topology, kind: ElementKind): Uint32Array {
  return kind === 'vertex' ? topology.corners : kind === 'edge' ? topology.cornerEdge : topology.cornerFace;
}

/** The elements of a kind that the selection holds whole. */
export function selected(mesh: PolygonMesh, selection: Selection, kind: ElementKind): number[] {
  if (selection.kind === kind || !selection.members.length) return selection.members;
  const topology = topologyOf(mesh);
  if (selection.kind === 'edge' && kind === 'vertex') {
    return [...new Set(selection.members.flatMap((edge) => topology.edgeEnds(edge)))];
  }
  const chosen = flagsOf(selection.members, elementCount(mesh, selection.kind));
  if (selection.kind === 'vertex' && kind === 'edge') {
    const { ends } = topology;
    return indicesWhere(
      topology.edgeCount,
      (edge) => chosen[ends[edge * 2]] + chosen[ends[edge * 2 + 1]] > 1,
    );
  }
  const [from, to] = [cornerElements(topology, selection.kind), cornerElements(topology, kind)];
  const whole = kind === 'face' ? 1 : 0;
  const flags = new Uint8Array(elementCount(mesh, kind)).fill(whole);
  for (let corner = 0; corner < from.length; corner++) {
    if (chosen[from[corner]] !== whole) flags[to[corner]] = 1 - whole;
  }
  return flagged(flags);
}

export const convertSelection = (mesh: PolygonMesh, selection: Selection, kind: ElementKind): Selection => ({
  kind,
  members: selected(mesh, selection, kind),
});

/** As `selected`, but an operation that is given none is refused. */
export function required(
  mesh: PolygonMesh,
  selection: Selection,
  kind: ElementKind,
  operation: string,
): number[] {
  const members = selected(mesh, selection, kind);
  if (!members.length) throw new InputError(operation, `select at least one ${kind} first`);
  return members;
}

/** 1 for each element that shows. A vertex or an edge is hidden with the last of its faces. */
export function shownFlags(mesh: PolygonMesh, kind: ElementKind): Uint8Array {
  const flags = new Uint8Array(elementCount(mesh, kind)).fill(1);
  const { hiddenFaces } = mesh;
  if (!hiddenFaces) return flags;
  const topology = topologyOf(mesh);
  const elements = cornerElements(topology, kind);
  for (const element of elements) flags[element] = 0;
  elements.forEach((element, corner) => (flags[element] |= 1 - hiddenFaces[topology.cornerFace[corner]]));
  return flags;
}

function onlyShown(mesh: PolygonMesh, { kind, members }: Selection): Selection {
  const shown = shownFlags(mesh, kind);
  return { kind, members: members.filter((member) => shown[member]) };
}

export function invertSelection(mesh: PolygonMesh, { kind, members }: Selection): Selection {
  const flags = shownFlags(mesh, kind);
  for (const member of members) flags[member] = 0;
  return { kind, members: flagged(flags) };
}

export const selectAll = (mesh: PolygonMesh, kind: ElementKind): Selection =>
  invertSelection(mesh, nothing(kind));

/** The faces that have a vertex in the selection. */
export function touchedFaces(mesh: PolygonMesh, selection: Selection): number[] {
  const chosen = flagsOf(selected(mesh, selection, 'vertex'), vertexCount(mesh));
  return indicesWhere(faceCount(mesh), (face) => faceVertices(mesh, face).some((vertex) => chosen[vertex]));
}

/** Adds a ring of faces all round. */
export function growSelection(mesh: PolygonMesh, selection: Selection): Selection {
  const faces = onlyShown(mesh, { kind: 'face', members: touchedFaces(mesh, selection) });
  const members = [...new Set([...selection.members, ...selected(mesh, faces, selection.kind)])];
  return { kind: selection.kind, members };
}

export function shrinkSelection(mesh: PolygonMesh, selection: Selection): Selection {
  if (selection.kind === 'edge') {
    return convertSelection(mesh, shrinkSelection(mesh, convertSelection(mesh, selection, 'vertex')), 'edge');
  }
  return invertSelection(mesh, growSelection(mesh, invertSelection(mesh, selection)));
}

export function selectLinked(mesh: PolygonMesh, selection: Selection): Selection {
  const { parts, count } = faceParts(mesh);
  const reached = flagsOf(
    touchedFaces(mesh, selection).map((face) => parts[face]),
    count,
  );
  const members = indicesWhere(parts.length, (face) => reached[parts[face]] > 0);
  return onlyShown(mesh, convertSelection(mesh, { kind: 'face', members }, selection.kind));
}

/** The edges that carry on straight from one, through vertices of four faces or along a rim. */
export function edgeLoop(mesh: PolygonMesh, start: number): number[] {
  const topology = topologyOf(mesh);
  const onward = (edge: number, vertex: number): number | undefined => {
    const others = topology.vertexEdges(vertex).filter((other) => other !== edge);
    if (topology.isBorder(edge)) return others.find((other) => topology.isBorder(other));
    const beside = topology.edgeFaces(edge);
    // The rim of a cylinder's cap is a loop too, although three edges meet at each vertex.
    const cap = beside.find((face) => topology.faceSize(face) > 4);
    if (others.length === 2) return others.find((other) => topology.edgeFaces(other).includes(cap!));
    if (others.length !== 3 || topology.vertexCorners.size(vertex) !== 4) return undefined;
    return others.find((other) => !topology.edgeFaces(other).some((face) => beside.includes(face)));
  };
  const loop = new Set([start]);
  for (let vertex of topology.edgeEnds(start)) {
    for (
      let edge = onward(start, vertex);
      edge !== undefined && !loop.has(edge);
      edge = onward(edge, vertex)
    ) {
      loop.add(edge);
      vertex = topology.otherEnd(edge, vertex);
    }
  }
  return [...loop];
}

/** A strip of quads, and the edges that cross it like a ladder's rungs. */
export interface Ring {
  /** For each edge, its end on the side where the first edge has its lower vertex. */
  rungs: Map<number, number>;
  /** For each quad, the two rungs that bound it. */
  quads: Map<number, [number, number]>;
}

export function edgeRing(mesh: PolygonMesh, start: number): Ring {
  const topology = topologyOf(mesh);
  const { corners, cornerEdge, cornerFace } = topology;
  const ring: Ring = { rungs: new Map([[start, topology.ends[start * 2]]]), quads: new Map() };
  for (let corner of topology.edgeCorners.of(start)) {
    while (corner >= 0) {
      const face = cornerFace[corner];
      if (topology.faceSize(face) !== 4 || ring.quads.has(face) || mesh.hiddenFaces?.[face]) break;
      const opposite = topology.next(topology.next(corner));
      const forwards = ring.rungs.get(cornerEdge[corner]) === corners[corner];
      ring.rungs.set(cornerEdge[opposite], corners[forwards ? topology.next(opposite) : opposite]);
      ring.quads.set(face, [cornerEdge[corner], cornerEdge[opposite]]);
      corner = topology.across(opposite);
    }
  }
  return ring;
}

/** What a loop through an edge is to each kind of selection: along it for vertices and edges, across for faces. */
export function selectLoop(mesh: PolygonMesh, edge: number, kind: ElementKind): Selection {
  if (kind === 'face') return { kind, members: [...edgeRing(mesh, edge).quads.keys()] };
  return onlyShown(mesh, convertSelection(mesh, { kind: 'edge', members: edgeLoop(mesh, edge) }, kind));
}

/** Shows where a finding is. Of loose parts, that is all but the largest. */
export function selectFault(mesh: PolygonMesh, fault: FaultKind): Selection {
  switch (fault) {
    case 'holes':
      return { kind: 'edge', members: findFaults(mesh).borderEdges };
    case 'nonManifoldEdges':
      return { kind: 'edge', members: findFaults(mesh)[fault] };
    case 'nonManifoldVertices':
    case 'looseVertices':
      return { kind: 'vertex', members: findFaults(mesh)[fault] };
    case 'duplicateFaces':
      return { kind: 'face', members: findFaults(mesh)[fault] };
    case 'flippedFaces':
      return { kind: 'face', members: flippedFaces(mesh) };
    case 'degenerateFaces':
      return { kind: 'face', members: degenerateFaces(mesh) };
    case 'parts': {
      const { parts, count } = faceParts(mesh);
      const sizes = new Uint32Array(count);
      for (const part of parts) sizes[part]++;
      const largest = sizes.reduce((best, size, part) => (size > sizes[best] ? part : best), 0);
      return { kind: 'face', members: indicesWhere(parts.length, (face) => parts[face] !== largest) };
    }
  }
}

function withHidden(mesh: PolygonMesh, faces: number[]): PolygonMesh {
  const hiddenFaces = mesh.hiddenFaces?.slice() ?? new Uint8Array(faceCount(mesh));
  for (const face of faces) hiddenFaces[face] = 1;
  return { ...mesh, hiddenFaces };
}

/** The faces that would be left open by taking the selected elements away. */
export function facesUsing(mesh: PolygonMesh, selection: Selection): number[] {
  if (selection.kind === 'face') return selection.members;
  if (selection.kind === 'vertex') return touchedFaces(mesh, selection);
  return [...new Set(selection.members.flatMap((edge) => topologyOf(mesh).edgeFaces(edge)))];
}

export function hideSelected(mesh: PolygonMesh, selection: Selection): Edit {
  required(mesh, selection, 'vertex', 'Hide');
  return { mesh: withHidden(mesh, facesUsing(mesh, selection)), selection: nothing(selection.kind) };
}

export function isolateSelected(mesh: PolygonMesh, selection: Selection): Edit {
  const members = required(mesh, selection, 'face', 'Isolate');
  const isolated = withHidden(mesh, invertSelection(mesh, { kind: 'face', members }).members);
  return { mesh: isolated, selection: onlyShown(isolated, selection) };
}

export function reveal({ hiddenFaces: _hidden, ...mesh }: PolygonMesh, selection: Selection): Edit {
  return { mesh, selection };
}
