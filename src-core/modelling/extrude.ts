import { Triangle, Vector3 } from 'three';
import { DisjointSets } from '../geometry/disjoint-sets';
import { faceAreaVector, faceCount, vertexPoint, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { InputError } from '../input-error';
import { keepSound, MeshDraft, reversed } from './draft';
import { flagsOf, required, selected, type Edit, type Selection } from './selection';

/** The corners of some faces, apart by whether the side that leaves them is on the region's outline. */
export function sidesOf(mesh: PolygonMesh, faces: number[]): { outline: number[]; inner: number[] } {
  const topology = topologyOf(mesh);
  const inside = flagsOf(faces, faceCount(mesh));
  const sides = { outline: [] as number[], inner: [] as number[] };
  for (const face of faces) {
    for (let corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; corner++) {
      sides[inside[topology.cornerFace[topology.across(corner)]] ? 'inner' : 'outline'].push(corner);
    }
  }
  return sides;
}

/** Frees a region from its surroundings and joins it to them by a wall of quads, which has no height yet. */
function raiseWalls(mesh: PolygonMesh, faces: number[], operation: 'Extrude' | 'Inset'): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const { outline, inner } = sidesOf(mesh, faces);
  if (!outline.length)
    throw new InputError(operation, 'the selection has no outline: select part of the surface');
  // Where the region touches itself at a vertex, each fan gets a copy of its own, or the walls would share an edge.
  const fans = new DisjointSets(mesh.corners.length);
  for (const corner of inner) {
    const other = topology.across(corner);
    fans.join(corner, mesh.corners[other] === mesh.corners[corner] ? other : topology.next(other));
  }
  const copies = new Map<number, number>();
  const copyOf = (corner: number): number => {
    const fan = fans.find(corner);
    if (!copies.has(fan)) copies.set(fan, draft.addVertex([mesh.corners[corner]]));
    return copies.get(fan)!;
  };
  // A whole sheet keeps a back, and so becomes a solid.
  const isSheet =
    operation === 'Extrude' && outline.every((corner) => topology.isBorder(topology.cornerEdge[corner]));
  for (const face of faces) {
    const corners = draft.face(face);
    if (isSheet) draft.addFace(reversed(corners));
    draft.replaceFace(
      face,
      corners.map(({ uv }, at) => ({ vertex: copyOf(mesh.faceStarts[face] + at), uv })),
    );
  }
  for (const corner of outline) {
    const next = topology.next(corner);
    const [from, to] = [draft.corner(corner), draft.corner(next)];
    draft.addFace([from, to, { ...to, vertex: copyOf(next) }, { ...from, vertex: copyOf(corner) }]);
  }
  return keepSound(operation, mesh, draft.finish({ faces }));
}

function extrudeRim(mesh: PolygonMesh, selection: Selection): Edit {
  const draft = new MeshDraft(mesh);
  const { topology } = draft;
  const rim = required(mesh, selection, 'edge', 'Extrude');
  if (!rim.every((edge) => topology.isBorder(edge))) {
    throw new InputError('Extrude', 'only faces and the edges of a rim can be extruded: select whole faces');
  }
  const copies = new Map(
    selected(mesh, selection, 'vertex').map((vertex) => [vertex, draft.addVertex([vertex])]),
  );
  const edges = rim.map((edge): [number, number] => {
    const [corner] = topology.edgeCorners.of(edge);
    const ends = [draft.corner(topology.next(corner)), draft.corner(corner)];
    const [to, from] = ends.map(({ vertex, uv }) => ({ vertex: copies.get(vertex)!, uv }));
    draft.addFace([...ends, from, to]);
    return [from.vertex, to.vertex];
  });
  return keepSound('Extrude', mesh, draft.finish({ edges }));
}

/** The way that the selected faces look on the whole, or nothing if they look all ways or there are none. */
function selectionNormal(mesh: PolygonMesh, selection: Selection): Vector3 | undefined {
  const sum = new Vector3();
  let area = 0;
  for (const face of selected(mesh, selection, 'face')) {
    const vector = faceAreaVector(mesh, face);
    sum.add(vector);
    area += vector.length();
  }
  return sum.length() > 0.1 * area ? sum.normalize() : undefined;
}

/** An edit that is finished by a drag: each vertex in `steps` goes that far for each metre of it. */
export interface Growth extends Edit {
  steps: Map<number, Vector3>;
  /** Whether the vertices go over the old surface, rather than away from it. */
  slides?: boolean;
}

/** Adds unit vectors up for each vertex, and gives the step that goes a unit along each: a mitre. */
function mitres(directions: [vertex: number, direction: Vector3][]): Map<number, Vector3> {
  const sums = new Map<number, { sum: Vector3; count: number }>();
  for (const [vertex, direction] of directions) {
    const { sum, count } = sums.get(vertex) ?? { sum: new Vector3(), count: 0 };
    sums.set(vertex, { sum: sum.add(direction), count: count + 1 });
  }
  return new Map(
    [...sums].map(([vertex, { sum, count }]) => {
      const mean = sum.divideScalar(count);
      return [vertex, mean.divideScalar(Math.max(mean.lengthSq(), 0.1))];
    }),
  );
}

/** Faces go along their common normal, or each along its own where they have none. A rim grows on outwards. */
export function extrude(mesh: PolygonMesh, selection: Selection): Growth {
  const faces = selected(mesh, selection, 'face');
  const isRim =
    selection.kind === 'edge' && selection.members.every((edge) => topologyOf(mesh).isBorder(edge));
  const edit = faces.length && !isRim ? raiseWalls(mesh, faces, 'Extrude') : extrudeRim(mesh, selection);
  if (edit.selection.kind === 'edge') {
    const topology = topologyOf(mesh);
    const rim = selected(mesh, selection, 'edge').map((edge) => topology.edgeCorners.of(edge)[0]);
    const grown = topologyOf(edit.mesh);
    const outwards = edit.selection.members.flatMap((edge, at) => {
      const direction = inwards(mesh, rim[at]).negate();
      return grown.edgeEnds(edge).map((end): [number, Vector3] => [end, direction]);
    });
    return { ...edit, steps: mitres(outwards) };
  }
  const common = selectionNormal(edit.mesh, edit.selection);
  const { outline, inner } = sidesOf(edit.mesh, edit.selection.members);
  const { cornerFace, corners } = topologyOf(edit.mesh);
  const normalAt = (corner: number): Vector3 =>
    common ?? faceAreaVector(edit.mesh, cornerFace[corner]).normalize();
  return {
    ...edit,
    steps: mitres([...outline, ...inner].map((corner) => [corners[corner], normalAt(corner)])),
  };
}

/** In the plane of its face, at right angles to the side that leaves a corner. */
function inwards(mesh: PolygonMesh, corner: number): Vector3 {
  const topology = topologyOf(mesh);
  const side = vertexPoint(mesh, mesh.corners[topology.next(corner)]).sub(
    vertexPoint(mesh, mesh.corners[corner]),
  );
  return faceAreaVector(mesh, topology.cornerFace[corner]).cross(side).normalize();
}

/** Puts a frame of even width round the selected faces, inside their outline. */
export function inset(mesh: PolygonMesh, selection: Selection): Growth {
  const edit = raiseWalls(mesh, required(mesh, selection, 'face', 'Inset'), 'Inset');
  const topology = topologyOf(edit.mesh);
  const directions = sidesOf(edit.mesh, edit.selection.members).outline.flatMap((corner) =>
    [corner, topology.next(corner)].map((end): [number, Vector3] => [
      edit.mesh.corners[end],
      inwards(edit.mesh, corner),
    ]),
  );
  return { ...edit, steps: mitres(directions), slides: true };
}

/** Moves the UVs of moving corners as their own faces map the surface, so that a picture stays where it is. */
function slideUvs(
  mesh: PolygonMesh,
  uvs: Float32Array,
  positions: Float32Array,
  moved: Iterable<number>,
): Float32Array {
  const topology = topologyOf(mesh);
  const slid = uvs.slice();
  const shares = new Vector3();
  for (const vertex of moved) {
    const corners = [...topology.vertexCorners.of(vertex)];
    for (const corner of corners) {
      const around = [corner, topology.next(corner), topology.previous(corner)];
      const [a, b, c] = around.map((each) => vertexPoint(mesh, mesh.corners[each]));
      if (
        !Triangle.getBarycoord(vertexPoint({ positions }, vertex), a, b, c, shares) ||
        shares.length() > 100
      )
        continue;
      const uv = [0, 1].map((axis) =>
        around.reduce((sum, each, at) => sum + shares.getComponent(at) * uvs[each * 2 + axis], 0),
      );
      // The new faces have no area to go by yet, and follow the old one whose UVs they took.
      for (const other of corners) {
        if (uvs[other * 2] === uvs[corner * 2] && uvs[other * 2 + 1] === uvs[corner * 2 + 1])
          slid.set(uv, other * 2);
      }
    }
  }
  return slid;
}

export function grow({ mesh, selection, steps, slides }: Growth, distance: number): Edit {
  const positions = mesh.positions.slice();
  for (const [vertex, step] of steps) {
    vertexPoint(mesh, vertex)
      .addScaledVector(step, distance)
      .toArray(positions, vertex * 3);
  }
  const uvs = slides && mesh.uvs && slideUvs(mesh, mesh.uvs, positions, steps.keys());
  return { mesh: { ...mesh, positions, ...(uvs && { uvs }) }, selection };
}
