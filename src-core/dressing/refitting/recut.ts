import { Triangle, Vector3 } from 'three';
import { joinedVertices } from '../../geometry/sewn-surface';
import { Surface } from '../../geometry/surface';
import { pointAt, type Point } from '../../pattern/curve';
import type { Draft } from '../../pattern/draft';
import { allEdges, layPanels, type PatternMesh } from '../../pattern/mesher';
import { solveLaplace, triangleSides } from './laplace';

/** The weight that holds a vertex to its edge, against neighbours that each weigh 1. */
const HELD = 1e5;

export interface Recut {
  mesh: PatternMesh;
  /** How far each vertex moved within its panel. */
  travel: Float32Array;
}

/** The same triangles on another draft of the pattern: the rim keeps to its edges, and the inside follows smoothly. */
export function recut(mesh: PatternMesh, before: Draft, after: Draft): Recut {
  const count = mesh.flat.length / 2;
  const [oldLays, newLays] = [layPanels(before), layPanels(after)];
  const edges = allEdges(after);
  const panelOf = (vertex: number): number => mesh.panelStarts.findLastIndex((start) => start <= vertex);
  const points = Array.from({ length: count }, (_, vertex) =>
    oldLays[panelOf(vertex)].toPanel([mesh.flat[vertex * 2], mesh.flat[vertex * 2 + 1]]),
  );
  const weights = new Float64Array(count);
  const shifts = [new Float64Array(count), new Float64Array(count)];
  points.forEach((point, vertex) => {
    const edge = edges[mesh.rim[vertex * 2]];
    if (!edge) return;
    weights[vertex] = HELD;
    const target = pointAt(edge.curve, mesh.rim[vertex * 2 + 1]);
    for (const axis of [0, 1]) shifts[axis][vertex] = target[axis] - point[axis];
  });

  const even = { ...triangleSides(mesh.triangles), difference: new Float32Array(mesh.triangles.length) };
  const [across, along] = shifts.map((shift) => solveLaplace(even, weights, shift));
  const flat = new Float32Array(count * 2);
  points.forEach(([x, y], vertex) => {
    const moved: Point = [x + across[vertex], y + along[vertex]];
    flat.set(newLays[panelOf(vertex)].toCloth(moved), vertex * 2);
  });
  return {
    mesh: { ...mesh, flat },
    travel: Float32Array.from(across, (x, vertex) => Math.hypot(x, along[vertex])),
  };
}

/** The share of the triangles' sides that are far from the spacing; all of them, if one is turned over. */
export function misshapenShare(
  { flat, triangles }: PatternMesh,
  original: Float32Array,
  spacing: number,
): number {
  const turn = (points: Float32Array, [a, b, c]: Uint32Array): number =>
    (points[b * 2] - points[a * 2]) * (points[c * 2 + 1] - points[a * 2 + 1]) -
    (points[b * 2 + 1] - points[a * 2 + 1]) * (points[c * 2] - points[a * 2]);
  let misshapen = 0;
  for (let offset = 0; offset < triangles.length; offset += 3) {
    const corners = triangles.subarray(offset, offset + 3);
    const area = turn(flat, corners) * Math.sign(turn(original, corners));
    if (area < 0.03 * spacing * spacing && area < Math.abs(turn(original, corners)) / 2) return 1;
    for (let side = 0; side < 3; side++) {
      const [a, b] = [corners[side] * 2, corners[(side + 1) % 3] * 2];
      const length = Math.hypot(flat[b] - flat[a], flat[b + 1] - flat[a + 1]) / spacing;
      if (length < 0.6 || length > 1.45) misshapen++;
    }
  }
  return misshapen / triangles.length;
}

function lifted({ flat, triangles }: PatternMesh): { positions: Float32Array; triangles: Uint32Array } {
  const positions = new Float32Array((flat.length / 2) * 3);
  for (let vertex = 0; vertex < flat.length / 2; vertex++) {
    positions.set(flat.subarray(vertex * 2, vertex * 2 + 2), vertex * 3);
  }
  return { positions, triangles };
}

/** Moves a drape onto another mesh of the same draft, through the pattern coordinates that they share. */
export function resample(from: PatternMesh, positions: Float32Array, onto: PatternMesh): Float32Array {
  const source = lifted(from);
  const surface = new Surface(source);
  const result = new Float32Array((onto.flat.length / 2) * 3);
  const [triangle, shares, corner] = [new Triangle(), new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < result.length / 3; vertex++) {
    const nearest = surface.nearest(new Vector3(onto.flat[vertex * 2], onto.flat[vertex * 2 + 1]))!;
    const corners = from.triangles.subarray(nearest.triangle * 3, nearest.triangle * 3 + 3);
    [triangle.a, triangle.b, triangle.c].forEach((point, k) =>
      point.fromArray(source.positions, corners[k] * 3),
    );
    if (!triangle.getBarycoord(nearest.point, shares)) shares.setScalar(1 / 3);
    const point = new Vector3();
    corners.forEach((each, k) =>
      point.addScaledVector(corner.fromArray(positions, each * 3), shares.getComponent(k)),
    );
    point.toArray(result, vertex * 3);
  }
  joinedVertices(result.length / 3, onto.stitches).forEach((leader, vertex) =>
    result.copyWithin(vertex * 3, leader * 3, leader * 3 + 3),
  );
  return result;
}
