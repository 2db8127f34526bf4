import { Box3, Quaternion, Vector3 } from 'three';
import { vertexCount, vertexPoint, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { required, selected, shownFlags, type Selection } from './selection';
import { VertexFinder } from './vertex-finder';

/** Each takes the nearness to the selection, from 0 at the radius to 1. */
export const softCurves = {
  smooth: (near: number): number => near * near * (3 - 2 * near),
  round: (near: number): number => Math.sqrt(near * (2 - near)),
  sharp: (near: number): number => near * near,
  linear: (near: number): number => near,
};

export interface Softness {
  radius: number;
  curve: keyof typeof softCurves;
}

/**
 * How much of a move each vertex takes: all if it is selected, and less with distance from the selection. The
 * falloff spreads over the surface, so it does not jump to the other lip or the next finger.
 */
export function softWeights(mesh: PolygonMesh, selection: Selection, softness?: Softness): Float32Array {
  const weights = new Float32Array(vertexCount(mesh));
  const queue = [...selected(mesh, selection, 'vertex')];
  for (const vertex of queue) weights[vertex] = 1;
  if (!softness) return weights;

  const topology = topologyOf(mesh);
  const shown = shownFlags(mesh, 'vertex');
  const distances = weights.map((weight) => (weight ? 0 : softness.radius));
  const nearest = new Uint32Array(weights.length).map((_, vertex) => vertex);
  const [source, point] = [new Vector3(), new Vector3()];
  for (const vertex of queue) {
    source.fromArray(mesh.positions, nearest[vertex] * 3);
    for (const edge of topology.vertexEdges(vertex)) {
      const other = topology.otherEnd(edge, vertex);
      const distance = Math.fround(point.fromArray(mesh.positions, other * 3).distanceTo(source));
      if (distance >= distances[other] || !shown[other]) continue;
      [distances[other], nearest[other]] = [distance, nearest[vertex]];
      weights[other] = softCurves[softness.curve](Math.max(0, 1 - distance / softness.radius));
      queue.push(other);
    }
  }
  return weights;
}

/** For each vertex that has weight, the one at its mirror image in x, or -1. */
export function mirrorTwins(mesh: PolygonMesh, weights: Float32Array): Int32Array {
  const size = new Box3().setFromArray(mesh.positions).getSize(new Vector3()).length();
  const grid = new VertexFinder(mesh.positions, 1e-5 * size);
  const twins = new Int32Array(weights.length).fill(-1);
  const reach = new Box3();
  weights.forEach((weight, vertex) => {
    if (!weight) return;
    grid.add(vertex);
    reach.expandByPoint(vertexPoint(mesh, vertex));
  });
  reach.expandByScalar(1e-5 * size);
  const point = new Vector3();
  for (let vertex = 0; vertex < weights.length; vertex++) {
    point.fromArray(mesh.positions, vertex * 3).x *= -1;
    const twin = reach.containsPoint(point) ? grid.nearest(point) : -1;
    if (twin >= 0) twins[twin] = vertex;
  }
  return twins;
}

/** Scaled about the pivot, turned about it, then moved. */
export interface Motion {
  pivot: Vector3;
  translation?: Vector3;
  rotation?: Quaternion;
  scale?: Vector3;
}

/** Each vertex makes its share of the motion. With `twins`, its mirror image follows, unless that has more share. */
export function moveVertices(
  mesh: PolygonMesh,
  weights: Float32Array,
  { pivot, translation, rotation, scale }: Motion,
  twins?: Int32Array,
): PolygonMesh {
  const positions = mesh.positions.slice();
  const [point, stretch, turn] = [new Vector3(), new Vector3(), new Quaternion()];
  const leadingSide = pivot.x < 0 ? -1 : 1;
  weights.forEach((weight, vertex) => {
    if (!weight) return;
    const twin = twins?.[vertex] ?? -1;
    const onOtherSide = leadingSide * mesh.positions[vertex * 3] < 0;
    if (twin >= 0 && twin !== vertex && (weights[twin] > weight || (weights[twin] === weight && onOtherSide)))
      return;
    point.fromArray(mesh.positions, vertex * 3).sub(pivot);
    if (scale) point.multiply(stretch.set(1, 1, 1).lerp(scale, weight));
    if (rotation) point.applyQuaternion(turn.identity().slerp(rotation, weight));
    if (translation) point.addScaledVector(translation, weight);
    point.add(pivot);
    if (twin === vertex) point.x = 0;
    point.toArray(positions, vertex * 3);
    if (twin >= 0 && twin !== vertex) point.setX(-point.x).toArray(positions, twin * 3);
  });
  return { ...mesh, positions };
}

/** The mean of the selected vertices. */
export function selectionCentre(mesh: PolygonMesh, selection: Selection): Vector3 {
  const vertices = selected(mesh, selection, 'vertex');
  const [sum, point] = [new Vector3(), new Vector3()];
  for (const vertex of vertices) sum.add(point.fromArray(mesh.positions, vertex * 3));
  return sum.divideScalar(vertices.length || 1);
}

/** Moves each selected vertex halfway to the mean of its neighbours. One on a rim goes by the rim alone. */
export function smoothVertices(mesh: PolygonMesh, selection: Selection): PolygonMesh {
  const topology = topologyOf(mesh);
  const positions = mesh.positions.slice();
  for (const vertex of required(mesh, selection, 'vertex', 'Smooth')) {
    const all = topology.vertexEdges(vertex);
    const rim = all.filter((edge) => topology.isBorder(edge));
    const members = (rim.length ? rim : all).map((edge) => topology.otherEnd(edge, vertex));
    if (!members.length) continue;
    selectionCentre(mesh, { kind: 'vertex', members })
      .lerp(vertexPoint(mesh, vertex), 0.5)
      .toArray(positions, vertex * 3);
  }
  return { ...mesh, positions };
}
