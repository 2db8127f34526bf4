import { pointAt, type Point } from '../../pattern/curve';
import type { Draft } from '../../pattern/draft';
import { allEdges, layPanels, panelOfVertex, panelPoints, type PatternMesh } from '../../pattern/mesher';
import { minus, plus } from '../../pattern/plane';
import { solveLaplace, triangleSides } from './laplace';

/** The weight that holds a vertex to its edge, against neighbours that each weigh 1. */
const HELD = 1e5;

export interface Recut {
  mesh: PatternMesh;
  /** Where each vertex was before, among the new mesh's pattern coordinates. */
  source: Float32Array;
  /** How far each vertex moved within its panel. */
  travel: Float32Array;
}

/** Spreads smoothly over each panel the shifts that some of its vertices are given. */
export function followEdges(mesh: PatternMesh, shiftOf: (vertex: number) => Point | undefined): Point[] {
  const given = Array.from({ length: mesh.flat.length / 2 }, (_, vertex) => shiftOf(vertex));
  const weights = Float64Array.from(given, (shift) => (shift ? HELD : 0));
  const even = { ...triangleSides(mesh.triangles), difference: new Float32Array(mesh.triangles.length) };
  const [across, along] = [0, 1].map((axis) =>
    solveLaplace(
      even,
      weights,
      Float64Array.from(given, (shift) => shift?.[axis] ?? 0),
    ),
  );
  return given.map((_, vertex) => [across[vertex], along[vertex]]);
}

/** The same triangles on another draft of the same build: the rim keeps to its edges, and the inside follows smoothly. */
export function recut(mesh: PatternMesh, before: Draft, after: Draft): Recut {
  const [points, lays, edges] = [panelPoints(before, mesh), layPanels(after), allEdges(after)];
  const shifts = followEdges(mesh, (vertex) => {
    const edge = edges[mesh.rim[vertex * 2]];
    return edge && minus(pointAt(edge.curve, mesh.rim[vertex * 2 + 1]), points[vertex]);
  });
  const laid = (share: number): Float32Array =>
    Float32Array.from(
      points.flatMap((point, vertex) =>
        lays[panelOfVertex(mesh, vertex)].toCloth(plus(point, shifts[vertex], share)),
      ),
    );
  return {
    mesh: { ...mesh, flat: laid(1) },
    source: laid(0),
    travel: Float32Array.from(shifts, (shift) => Math.hypot(...shift)),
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
