import type { Vector3 } from 'three';
import { faceVertices, type PolygonMesh } from '../geometry/polygon-mesh';
import { clipEars, quadCut } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import { keepSound, meanUv, MeshDraft, type Corner, type Uv } from './draft';
import { edgeRing, required, type Edit, type Selection } from './selection';

/** Puts vertices on edges, each at a rising fraction of the way from the edge's lower end, in all its faces. */
export function cutEdges(draft: MeshDraft, fractions: Map<number, number[]>): Map<number, number[]> {
  const { topology } = draft;
  const made = new Map<number, number[]>();
  for (const [edge, along] of fractions) {
    made.set(
      edge,
      along.map((t) => draft.addVertex(topology.edgeEnds(edge), [1 - t, t])),
    );
  }
  for (const face of new Set([...fractions.keys()].flatMap((edge) => topology.edgeFaces(edge)))) {
    const edges = topology.faceEdges(face);
    const corners = draft.face(face).flatMap((corner, at, all) => {
      const next = all[(at + 1) % all.length];
      const [low, high] = corner.vertex < next.vertex ? [corner, next] : [next, corner];
      const between = (fractions.get(edges[at]) ?? []).map((t, index) => ({
        vertex: made.get(edges[at])![index],
        uv: low.uv.map((value, axis) => value + t * (high.uv[axis] - value)) as Uv,
      }));
      return [corner, ...(low === corner ? between : between.reverse())];
    });
    draft.replaceFace(face, corners);
  }
  return made;
}

/** Parts whichever of `faces` has both vertices, unless they are neighbours in it. The new face joins the list. */
function divideFace(draft: MeshDraft, faces: number[], ends: [number, number]): boolean {
  for (const face of faces) {
    const corners = draft.face(face);
    const [first, last] = ends
      .map((end) => corners.findIndex(({ vertex }) => vertex === end))
      .sort((a, b) => a - b);
    if (first < 0 || last - first < 2 || last - first > corners.length - 2) continue;
    const rest = [...corners.slice(last), ...corners.slice(0, first + 1)];
    faces.push(draft.replaceFace(face, corners.slice(first, last + 1), rest)[1]);
    return true;
  }
  return false;
}

function centreOf(draft: MeshDraft, corners: Corner[]): Corner {
  return {
    vertex: draft.addVertex(corners.map(({ vertex }) => vertex)),
    uv: meanUv(corners.map(({ uv }) => uv)),
  };
}

/** Halves the selected edges. A face with two of them is cut across, and one with all of them into smaller ones. */
export function splitEdges(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const edges = required(mesh, selection, 'edge', 'Split');
  const middles = cutEdges(draft, new Map(edges.map((edge) => [edge, [0.5]])));
  const vertices = edges.flatMap((edge) => [...topology.edgeEnds(edge), ...middles.get(edge)!]);
  const quarters: number[] = [];
  for (const face of new Set(edges.flatMap((edge) => topology.edgeFaces(edge)))) {
    const cuts = [...topology.faceEdges(face)].flatMap((edge) => middles.get(edge) ?? []);
    if (cuts.length === 2) divideFace(draft, [face], [cuts[0], cuts[1]]);
    if (cuts.length < topology.faceSize(face)) continue;
    const corners = draft.face(face);
    const tips = cuts.map((_, at) => [corners[2 * at], corners[2 * at + 1], corners.at(2 * at - 1)!]);
    const centre =
      cuts.length > 3
        ? centreOf(
            draft,
            tips.map(([tip]) => tip),
          )
        : undefined;
    const parts = centre
      ? tips.map((tip) => tip.toSpliced(2, 0, centre))
      : [...tips, tips.map((tip) => tip[1])];
    if (centre) vertices.push(centre.vertex);
    quarters.push(...draft.replaceFace(face, ...parts));
  }
  return keepSound(
    'Split',
    mesh,
    draft.finish(selection.kind === 'face' ? { faces: quarters } : { vertices }),
  );
}

/** Cuts faces from each selected vertex to the next that shares a face with it. */
export function connectVertices(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const vertices = required(mesh, selection, 'vertex', 'Connect');
  const chosen = new Set(vertices);
  let done = false;
  for (const face of new Set(vertices.flatMap((vertex) => draft.topology.vertexFaces(vertex)))) {
    const ends = [...faceVertices(mesh, face)].filter((vertex) => chosen.has(vertex));
    const pieces = [face];
    for (const [at, from] of ends.entries()) {
      const to = ends[(at + 1) % ends.length];
      if (draft.topology.edgeBetween(from, to) < 0 && divideFace(draft, pieces, [from, to])) done = true;
    }
  }
  if (!done) throw new InputError('Connect', 'select two vertices of one face that no edge joins yet');
  return keepSound('Connect', mesh, draft.finish({ vertices }));
}

function poke(draft: MeshDraft, face: number, point?: Vector3): Corner {
  const corners = draft.face(face);
  let centre = centreOf(draft, corners);
  if (point) {
    // Mean value coordinates (Floater 2003) carry colour and UVs to the point exactly, where they are linear.
    const spokes = corners.map(({ vertex }) => draft.point(vertex).sub(point));
    const halves = spokes.map((spoke, at) => Math.tan(spoke.angleTo(spokes[(at + 1) % spokes.length]) / 2));
    const shares = spokes.map((spoke, at) => (halves.at(at - 1)! + halves[at]) / (spoke.length() + 1e-12));
    const total = shares.reduce((sum, share) => sum + share);
    const weights = shares.map((share) => share / total);
    centre = {
      vertex: draft.move(
        draft.addVertex(
          corners.map(({ vertex }) => vertex),
          weights,
        ),
        point,
      ),
      uv: [0, 1].map((axis) => corners.reduce((sum, { uv }, at) => sum + uv[axis] * weights[at], 0)) as Uv,
    };
  }
  draft.replaceFace(face, ...corners.map((corner, at) => [corners.at(at - 1)!, corner, centre]));
  return centre;
}

/** Gives each face a vertex in its middle, or at `point`, with a fan of triangles round it. */
export function pokeFaces(mesh: PolygonMesh, selection: Selection, point?: Vector3): Edit {
  const draft = new MeshDraft(mesh);
  const vertices = required(mesh, selection, 'face', 'Poke').map((face) => poke(draft, face, point).vertex);
  return draft.finish({ vertices });
}

/** Where the loops of a loop cut cross each rung. `slide` runs from -1 to 1 and moves them all. */
export function loopFractions(cuts: number, slide: number): number[] {
  const shift = 0.98 * Math.max(-1, Math.min(1, slide));
  return Array.from({ length: cuts }, (_, cut) => (cut + 1 + shift) / (cuts + 1));
}

/** Cuts new edge loops through the strip of quads that crosses an edge. */
export function loopCut(mesh: PolygonMesh, edge: number, cuts = 1, slide = 0): Edit {
  const draft = new MeshDraft(mesh);
  const { rungs, quads } = edgeRing(mesh, edge);
  if (!quads.size)
    throw new InputError('Loop cut', 'a loop runs through quads, and this edge has none beside it');
  const fractions = loopFractions(cuts, slide);
  const backwards = fractions.map((t) => 1 - t).reverse();
  const rises = (rung: number): boolean => rungs.get(rung) === draft.topology.ends[rung * 2];
  const made = cutEdges(
    draft,
    new Map([...rungs.keys()].map((rung) => [rung, rises(rung) ? fractions : backwards])),
  );
  const edges: [number, number][] = [];
  for (const [face, sides] of quads) {
    const pieces = [face];
    const [from, to] = sides.map((rung) => (rises(rung) ? made.get(rung)! : made.get(rung)!.toReversed()));
    for (let cut = 0; cut < cuts; cut++) {
      edges.push([from[cut], to[cut]]);
      divideFace(draft, pieces, [from[cut], to[cut]]);
    }
  }
  return keepSound('Loop cut', mesh, draft.finish({ edges }));
}

/**
 * Cuts along the places where `sides`, a number for each vertex, passes through zero. Only `edges` are cut, and
 * only the faces that the cut both enters and leaves are parted. Gives the new edges.
 */
export function cutAtZero(draft: MeshDraft, sides: ArrayLike<number>, edges: number[]): [number, number][] {
  const { topology } = draft;
  const fractions = new Map<number, number[]>();
  const onCut = new Set<number>();
  for (const edge of edges) {
    const [low, high] = topology.edgeEnds(edge);
    if (sides[low] * sides[high] < 0) fractions.set(edge, [sides[low] / (sides[low] - sides[high])]);
    for (const end of [low, high]) if (sides[end] === 0) onCut.add(end);
  }
  const faces = new Set([...onCut].flatMap((vertex) => topology.vertexFaces(vertex)));
  for (const [edge, [vertex]] of cutEdges(draft, fractions)) {
    onCut.add(vertex);
    for (const face of topology.edgeFaces(edge)) faces.add(face);
  }
  const made: [number, number][] = [];
  for (const face of faces) {
    const vertices = draft.face(face).map(({ vertex }) => vertex);
    const [from, to, third] = vertices.filter((vertex) => onCut.has(vertex));
    const straddles =
      vertices.some((vertex) => sides[vertex] > 0) && vertices.some((vertex) => sides[vertex] < 0);
    if (straddles && third === undefined && divideFace(draft, [face], [from, to])) made.push([from, to]);
  }
  return made;
}

export function knifeCut(mesh: PolygonMesh, sides: ArrayLike<number>, crossedEdges: number[]): Edit {
  const draft = new MeshDraft(mesh);
  const edges = cutAtZero(draft, sides, crossedEdges);
  if (!edges.length) throw new InputError('Knife', 'draw the line right across at least one face');
  return keepSound('Knife', mesh, draft.finish({ edges }));
}

/** Cuts faces into triangles along diagonals that are not edges already, so that the mesh stays manifold. */
export function triangulateFaces(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const diagonals = new Set<number>();
  const keyOf = (a: number, b: number): number => Math.min(a, b) * topology.vertexCount + Math.max(a, b);
  const faces = required(mesh, selection, 'face', 'Triangulate').flatMap((face) => {
    const corners = draft.face(face);
    const size = corners.length;
    if (size === 3) return [face];
    const isBarred = (from: number, to: number): boolean => {
      const [a, b] = [corners[from].vertex, corners[to].vertex];
      const isSide = (from + 1) % size === to || (to + 1) % size === from;
      return !isSide && (diagonals.has(keyOf(a, b)) || topology.edgeBetween(a, b) >= 0);
    };
    const first = size === 4 ? quadCut(mesh, mesh.faceStarts[face]) : -1;
    const cut =
      first >= 0 && !isBarred(first, first + 2)
        ? [0, 1, 2, 0, 2, 3].map((at) => (at + first) % 4)
        : clipEars(
            corners.map(({ vertex }) => draft.point(vertex)),
            isBarred,
          );
    const sides = cut.map((from, at) => [from, cut[at % 3 === 2 ? at - 2 : at + 1]]);
    if (sides.some(([from, to]) => isBarred(from, to))) {
      poke(draft, face);
      return [face];
    }
    for (const [from, to] of sides) diagonals.add(keyOf(corners[from].vertex, corners[to].vertex));
    const triangles = Array.from({ length: size - 2 }, (_, at) => cut.slice(3 * at, 3 * at + 3));
    return draft.replaceFace(face, ...triangles.map((triangle) => triangle.map((at) => corners[at])));
  });
  return draft.finish({ faces });
}

/** Turns each edge to the next pair of vertices round its two faces. */
export function flipEdges(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const used = new Set<number>();
  const edges: [number, number][] = [];
  for (const edge of required(mesh, selection, 'edge', 'Flip edge')) {
    const faces = topology.edgeFaces(edge);
    if (faces.length !== 2 || faces.some((face) => used.has(face))) continue;
    // Each face from the edge's far end round to its near end.
    const [left, right] = Array.from(topology.edgeCorners.of(edge), (corner, side) => {
      const corners = draft.face(faces[side]);
      const far = topology.next(corner) - mesh.faceStarts[faces[side]];
      return [...corners.slice(far), ...corners.slice(0, far)];
    });
    const ends: [number, number] = [left[1].vertex, right[1].vertex];
    if (ends[0] === ends[1] || topology.edgeBetween(...ends) >= 0) {
      throw new InputError('Flip edge', 'the vertices that it would join are joined already');
    }
    draft.replaceFace(faces[0], [...left.slice(1), right[1]]);
    draft.replaceFace(faces[1], [...right.slice(1), left[1]]);
    for (const face of faces) used.add(face);
    edges.push(ends);
  }
  if (!edges.length) throw new InputError('Flip edge', 'select an edge that has a face on each side');
  return keepSound('Flip edge', mesh, draft.finish({ edges }));
}
