import { Line3, Plane, Vector3 } from 'three';
import { boundsOf } from '../body/vectors';
import { DisjointSets } from '../geometry/disjoint-sets';
import type { TriangleMesh } from '../geometry/mesh';
import { vertexNormals } from '../geometry/normals';
import { Surface } from '../geometry/surface';
import { midlineOf, placeOf, SIDES, wayOf } from './bones';
import { graphOf, piecesOf, spread, trianglesWhere, type Graph } from './mesh-graph';
import type { ScanJoint } from './schema';

export const TRUNK = 0;
/** The joints at which limbs 1 to 4 start. */
export const limbRoots = ['leftUpperArm', 'rightUpperArm', 'leftUpperLeg', 'rightUpperLeg'];
export const isLeg = (limb: number): boolean => limb > 2;

/** A bone counts as this many times as far from skin that faces it, since it is then outside that skin. */
const OUTSIDE = 3;

/** About how far a leg may bulge over the midline, in metres. */
const OVERLAP = 0.008;

interface Bone {
  limb: number;
  line: Line3;
  radius: number;
}

function bonesOf(joints: readonly ScanJoint[], stature: number): Bone[] {
  const at = (name: string): Vector3 => placeOf(joints, name);
  const bone = (limb: number, from: Vector3, to: Vector3, radius: number): Bone => ({
    limb,
    line: new Line3(from, to),
    radius: radius * stature,
  });
  const beyond = (from: string, to: string, length: number): Vector3 =>
    at(to).addScaledVector(wayOf(joints, from, to), length * stature);
  return [
    bone(TRUNK, at('hips'), at('chest'), 0.075),
    bone(TRUNK, at('chest'), at('upperChest'), 0.072),
    bone(TRUNK, at('upperChest'), at('neck'), 0.055),
    bone(TRUNK, at('neck'), beyond('neck', 'head', 0.05), 0.05),
    ...SIDES.flatMap(([side], index) => [
      bone(1 + index, at(`${side}UpperArm`), at(`${side}LowerArm`), 0.034),
      bone(1 + index, at(`${side}LowerArm`), at(`${side}Hand`), 0.026),
      bone(1 + index, at(`${side}Hand`), beyond(`${side}LowerArm`, `${side}Hand`, 0.09), 0.032),
      bone(3 + index, at(`${side}UpperLeg`), at(`${side}LowerLeg`), 0.062),
      bone(3 + index, at(`${side}LowerLeg`), at(`${side}Foot`), 0.04),
      bone(3 + index, at(`${side}Foot`), beyond(`${side}Foot`, `${side}Toes`, 0.02), 0.035),
    ]),
  ];
}

/** Where each limb is parted from the trunk, facing the limb: over the shoulder, and along the groin. */
function rootPlanes(joints: readonly ScanJoint[]): Plane[] {
  return limbRoots.map((root, index) => {
    const [side, sign] = SIDES[index % 2];
    const way = wayOf(joints, root, side + (isLeg(index + 1) ? 'LowerLeg' : 'LowerArm'));
    way.x += sign * (isLeg(index + 1) ? 0.6 : 1.2);
    return new Plane().setFromNormalAndCoplanarPoint(way.normalize(), placeOf(joints, root));
  });
}

const graphs = new WeakMap<Uint32Array, Graph>();

/** The mesh's edges, with each loose piece, such as an eye or a shoe, tied to the largest where they are nearest. */
export function skinGraph(mesh: TriangleMesh): Graph {
  const { positions, triangles } = mesh;
  if (graphs.has(triangles)) return graphs.get(triangles)!;
  const pieces = piecesOf(mesh);
  const sizes = new Uint32Array(pieces.length);
  for (const piece of pieces) sizes[piece]++;
  const largest = sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size)));
  const links: number[] = [];
  if (sizes[largest] < pieces.length) {
    const main = trianglesWhere(triangles, (vertex) => pieces[vertex] === largest);
    const [surface, point] = [new Surface({ positions, triangles: main }), new Vector3()];
    pieces.forEach((piece, vertex) => {
      if (piece === largest) return;
      const near = surface.nearest(
        point.fromArray(positions, 3 * vertex),
        piece === vertex ? Infinity : 0.01,
      );
      if (near) links.push(vertex, main[3 * near.triangle]);
    });
  }
  graphs.set(triangles, graphOf(mesh, links));
  return graphs.get(triangles)!;
}

/** Each limb keeps its largest stretch of skin. The rest, such as a fingertip beside a thigh, goes to what it grows from. */
function withoutIslands(limbs: Uint8Array, mesh: TriangleMesh): Uint8Array {
  const graph = skinGraph(mesh);
  const stretches = new DisjointSets(limbs.length);
  limbs.forEach((limb, vertex) => {
    for (let at = graph.starts[vertex]; at < graph.starts[vertex + 1]; at++)
      if (limbs[graph.others[at]] === limb) stretches.join(vertex, graph.others[at]);
  });
  const sizes = new Uint32Array(limbs.length);
  const largest: number[] = [];
  limbs.forEach((limb, vertex) => {
    const stretch = stretches.find(vertex);
    if (++sizes[stretch] > (sizes[largest[limb]] ?? 0)) largest[limb] = stretch;
  });
  const distances = new Float64Array(limbs.length).map((_, vertex) =>
    stretches.find(vertex) === largest[limbs[vertex]] ? 0 : Infinity,
  );
  const origins = spread(mesh.positions, graph, distances);
  return limbs.map((_, vertex) => limbs[origins[vertex]]);
}

/** Each vertex's limb: that of the nearest bone beneath it, so that skin which touches another limb stays with its own. */
export function limbsOf(mesh: TriangleMesh, joints: readonly ScanJoint[]): Uint8Array {
  const bones = bonesOf(joints, boundsOf(mesh.positions).high[1]);
  const [normals, planes] = [vertexNormals(mesh), rootPlanes(joints)];
  const midline = midlineOf(joints);
  const [point, normal, away] = [new Vector3(), new Vector3(), new Vector3()];
  const limbs = new Uint8Array(mesh.positions.length / 3).map((_, vertex) => {
    point.fromArray(mesh.positions, 3 * vertex);
    normal.fromArray(normals, 3 * vertex);
    let nearest = TRUNK;
    let leastCost = Infinity;
    for (const { limb, line, radius } of bones) {
      line.closestPointToPoint(point, true, away).subVectors(point, away);
      const gap = away.length();
      const facing = Math.min(1, Math.max(0, 0.3 - away.dot(normal) / (gap || 1)));
      const across = isLeg(limb) ? Math.max(0, (midline - point.x) * SIDES[limb - 3][1]) : 0;
      const cost = (gap / radius) * (1 + OUTSIDE * facing) * (1 + (across / OVERLAP) ** 2);
      if (cost >= leastCost) continue;
      nearest = limb;
      leastCost = cost;
    }
    return nearest !== TRUNK && planes[nearest - 1].distanceToPoint(point) > 0 ? nearest : TRUNK;
  });
  return withoutIslands(limbs, mesh);
}
