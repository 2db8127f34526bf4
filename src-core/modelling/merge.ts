import { DisjointSets } from '../geometry/disjoint-sets';
import { faceCount, vertexCount, vertexPoint, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { InputError } from '../input-error';
import { findFaults } from './diagnosis';
import { keepSound, meanUv, MeshDraft, simpleLoops, type Corner } from './draft';
import { facesUsing, nothing, required, type Edit, type Selection } from './selection';
import { VertexFinder } from './vertex-finder';

/** The members of each set that has more than one. */
function groupsOf(sets: DisjointSets, members: Iterable<number>): number[][] {
  const groups = new Map<number, number[]>();
  for (const member of members) {
    const root = sets.find(member);
    if (!groups.get(root)?.push(member)) groups.set(root, [member]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Makes each group of vertices one, at their mean. UVs meet too, but only on their own side of a seam. */
function mergeGroups(mesh: PolygonMesh, groups: number[][]): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const merged = new Map<number, number>();
  for (const group of groups) {
    const vertex = draft.addVertex(group);
    for (const member of group) merged.set(member, vertex);
    for (const member of group) draft.keepLoose(member, false);
    draft.keepLoose(
      vertex,
      group.every((member) => !topology.vertexCorners.size(member)),
    );
  }
  const faces = [...new Set([...merged.keys()].flatMap((vertex) => topology.vertexFaces(vertex)))];

  const keyOf = ({ vertex, uv }: Corner): string => `${vertex} ${uv}`;
  const moved = faces.flatMap((face) => draft.face(face)).filter(({ vertex }) => merged.has(vertex));
  const wedges = [...new Map(moved.map((corner) => [keyOf(corner), corner])).values()];
  const numbers = new Map(wedges.map((corner, index) => [keyOf(corner), index]));
  const islands = new DisjointSets(wedges.length);
  for (const corners of faces.map((face) => draft.face(face))) {
    corners.forEach((corner, at) => {
      const before = corners.at(at - 1)!;
      if (!merged.has(corner.vertex) || merged.get(corner.vertex) !== merged.get(before.vertex)) return;
      islands.join(numbers.get(keyOf(corner))!, numbers.get(keyOf(before))!);
    });
  }
  const uvs = wedges.map(({ uv }) => uv);
  for (const island of groupsOf(islands, wedges.keys())) {
    const mean = meanUv(island.map((wedge) => uvs[wedge]));
    for (const wedge of island) uvs[wedge] = mean;
  }

  for (const face of faces) {
    const corners = draft.face(face).map((corner) => {
      const vertex = merged.get(corner.vertex);
      return vertex === undefined ? corner : { vertex, uv: uvs[numbers.get(keyOf(corner))!] };
    });
    draft.replaceFace(face, ...simpleLoops(corners));
  }
  return draft.finish({ vertices: [...merged.values()] });
}

const eulerCharacteristic = (mesh: PolygonMesh): number =>
  vertexCount(mesh) - topologyOf(mesh).edgeCount + faceCount(mesh);

/** Shrinks each connected run of selected edges to a vertex. */
export function collapseEdges(mesh: PolygonMesh, selection: Selection): Edit {
  const topology = topologyOf(mesh);
  const ends = required(mesh, selection, 'edge', 'Collapse').map((edge) => topology.edgeEnds(edge));
  const runs = new DisjointSets(vertexCount(mesh));
  for (const [from, to] of ends) runs.join(from, to);
  const edit = keepSound('Collapse', mesh, mergeGroups(mesh, groupsOf(runs, new Set(ends.flat()))));
  // The link condition (Dey et al. 1999) holds just when the result is a manifold of the same topological type.
  if (!findFaults(mesh).borderEdges.length && eulerCharacteristic(edit.mesh) !== eulerCharacteristic(mesh)) {
    throw new InputError('Collapse', 'it would close a tunnel or remove a whole part, so it was not done');
  }
  return edit;
}

export function weldAtCentre(mesh: PolygonMesh, selection: Selection): Edit {
  const vertices = required(mesh, selection, 'vertex', 'Weld');
  if (vertices.length < 2) throw new InputError('Weld', 'select two vertices or more');
  // Sheets that are being sewn together touch at one vertex first.
  const borne = findFaults(mesh).borderEdges.length ? (['nonManifoldVertices'] as const) : [];
  return keepSound('Weld', mesh, mergeGroups(mesh, [vertices]), [...borne]);
}

/** Welds the selected vertices that lie within `distance` of one another. */
export function weldByDistance(mesh: PolygonMesh, selection: Selection, distance: number): Edit {
  const vertices = required(mesh, selection, 'vertex', 'Weld');
  const grid = new VertexFinder(mesh.positions, distance);
  const sets = new DisjointSets(vertexCount(mesh));
  for (const vertex of vertices) {
    // Only the first of each cluster is kept in the grid, so that near vertices do not chain into long runs.
    const near = grid.nearest(vertexPoint(mesh, vertex));
    if (near < 0) grid.add(vertex);
    else sets.join(near, vertex);
  }
  const groups = groupsOf(sets, vertices);
  if (!groups.length) throw new InputError('Weld', 'no two of the vertices are that close');
  const edit = mergeGroups(mesh, groups);
  return findFaults(mesh).borderEdges.length ? edit : keepSound('Weld', mesh, edit);
}

/** Removes the selected elements and the faces that use them, which leaves holes. */
export function deleteSelected(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const members = required(mesh, selection, selection.kind, 'Delete');
  for (const face of facesUsing(mesh, selection)) draft.replaceFace(face);
  if (selection.kind === 'vertex') for (const vertex of members) draft.keepLoose(vertex, false);
  return { mesh: draft.finish({ faces: [] }).mesh, selection: nothing(selection.kind) };
}

/** The corners round a patch of faces, in order. */
function outlineOf(draft: MeshDraft, faces: number[]): Corner[] {
  const { topology, mesh } = draft;
  const inside = new Set(faces);
  const sides: number[] = [];
  for (const face of faces) {
    for (let corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; corner++) {
      if (!inside.has(topology.cornerFace[topology.across(corner)])) sides.push(corner);
    }
  }
  const leaving = new Map(sides.map((corner) => [mesh.corners[corner], corner]));
  const outline = new Set<number>();
  for (
    let at: number | undefined = sides[0];
    at !== undefined && !outline.has(at);
    at = leaving.get(mesh.corners[topology.next(at)])
  ) {
    outline.add(at);
  }
  if (outline.size !== sides.length || sides.length < 3) {
    throw new InputError('Dissolve', 'the faces do not have one outline, so they cannot become one face');
  }
  return [...outline].map((corner) => draft.corner(corner));
}

/** A vertex that a dissolved edge leaves on a line goes too, unless the line turns there by more than this. */
const SHARPEST_DISSOLVED = Math.PI / 4;

/** Removes the selected elements and joins the faces round them, so that no hole is left. */
export function dissolveSelected(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const { kind } = selection;
  const members = new Set(required(mesh, selection, kind, 'Dissolve'));
  const edgesOf = {
    vertex: (vertex: number) => (topology.vertexEdges(vertex).length > 2 ? topology.vertexEdges(vertex) : []),
    edge: (edge: number) => [edge],
    face: (face: number) =>
      [...topology.faceEdges(face)].filter((edge) =>
        topology.edgeFaces(edge).every((each) => members.has(each)),
      ),
  }[kind];
  const gone = new Set([...members].flatMap(edgesOf).filter((edge) => topology.edgeCorners.size(edge) === 2));
  if (!gone.size && kind !== 'vertex') {
    throw new InputError('Dissolve', 'select an edge between two faces, or faces that share an edge');
  }
  const patches = new DisjointSets(faceCount(mesh));
  for (const [left, right] of [...gone].map((edge) => topology.edgeFaces(edge))) patches.join(left, right);
  const touched = new Set([...gone].flatMap((edge) => topology.edgeFaces(edge)));
  const faces = groupsOf(patches, touched).map((patch) => {
    const outline = outlineOf(draft, patch);
    for (const face of patch) draft.replaceFace(face);
    return draft.replaceFace(patches.find(patch[0]), outline)[0];
  });

  const liesOnLine = (vertex: number): boolean => {
    const arms = topology
      .vertexEdges(vertex)
      .filter((edge) => !gone.has(edge))
      .map((edge) => vertexPoint(mesh, topology.otherEnd(edge, vertex)).sub(vertexPoint(mesh, vertex)));
    return arms.length === 2 && arms[0].angleTo(arms[1]) > Math.PI - SHARPEST_DISSOLVED;
  };
  const ends = kind === 'edge' ? [...gone].flatMap((edge) => topology.edgeEnds(edge)) : [];
  for (const vertex of kind === 'vertex' ? members : new Set(ends.filter(liesOnLine))) {
    draft.keepLoose(vertex, false);
    for (const face of new Set(topology.vertexFaces(vertex).map((each) => patches.find(each)))) {
      draft.replaceFace(face, ...simpleLoops(draft.face(face).filter((corner) => corner.vertex !== vertex)));
    }
  }
  const edit = keepSound('Dissolve', mesh, draft.finish({ faces }));
  return kind === 'face' ? edit : { ...edit, selection: nothing(kind) };
}
