import { Plane, Vector3 } from 'three';
import type { Skeleton } from '../body/body';
import { boundsOf } from '../body/vectors';
import type { TriangleMesh } from '../geometry/mesh';
import { midlineOf, placeOf, SIDES, wayOf } from './bones';
import { isLeg, limbRoots, limbsOf, skinGraph, TRUNK } from './limbs';
import { gapBetween, spread } from './mesh-graph';
import type { ScanJoint, ScanRig } from './schema';

/** A weight for every joint at every vertex, vertex after vertex. */
export type WeightTable = Float32Array;

const SMOOTHING_ROUNDS = 8;
const LEAST_WEIGHT = 0.002;

/** Equation 3 of Lee, Yoon and Cho, as it was meant: 3t² − 2t³ across a band, from 0 before it to 1 after it. */
export function hermite(t: number): number {
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

/** How far each vertex lies inside a limb, or outside it if negative, over the skin. So nothing leaps a gap. */
function depthsIn(limb: number, limbs: Uint8Array, mesh: TriangleMesh, reach: number): Float64Array {
  const graph = skinGraph(mesh);
  const { starts, others } = graph;
  const distances = new Float64Array(limbs.length).fill(Infinity);
  limbs.forEach((own, vertex) => {
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      if ((own === limb) !== (limbs[others[at]] === limb))
        distances[vertex] = Math.min(distances[vertex], gapBetween(mesh.positions, vertex, others[at]) / 2);
    }
  });
  spread(mesh.positions, graph, distances, reach);
  const depths = distances.map((far, vertex) => (limbs[vertex] === limb ? 1 : -1) * Math.min(far, reach));
  // Ways along edges zigzag.
  const near = [...distances.keys()].filter((vertex) => distances[vertex] < reach);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    for (const vertex of near) {
      let sum = depths[vertex];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) sum += depths[others[at]];
      depths[vertex] = sum / (1 + starts[vertex + 1] - starts[vertex]);
    }
  }
  return depths;
}

/** How much of each vertex a limb takes from the trunk. None reaches another limb, and no leg crosses the midline. */
function limbShares(
  limb: number,
  limbs: Uint8Array,
  mesh: TriangleMesh,
  joints: readonly ScanJoint[],
): Float64Array {
  const { band = 0, position } = joints.find(({ name }) => name === limbRoots[limb - 1])!;
  const midline = midlineOf(joints);
  return depthsIn(limb, limbs, mesh, 0.75 * band).map((depth, vertex) => {
    if (limbs[vertex] !== limb && limbs[vertex] !== TRUNK) return 0;
    const share = hermite(0.5 + depth / band);
    const outwards = (mesh.positions[3 * vertex] - midline) / (position[0] - midline || 1);
    if (!isLeg(limb)) return limbs[vertex] === TRUNK && outwards < 0 ? 0 : share;
    // Below the crotch, a thigh may bulge over the midline and is still its own.
    return share * (1 - (1 - hermite((outwards - 0.12) / 0.55)) * (1 - hermite((2 * depth) / band - 0.1)));
  });
}

/** For each joint within the trunk or a limb, how much of its parent's skin at a point lies beyond it. */
function crossings(joints: readonly ScanJoint[], stature: number): ((point: Vector3) => number)[] {
  const way = (from: string, to: string): Vector3 => wayOf(joints, from, to);
  return joints.map(({ name, parent, band = 1 }, index) => {
    if (parent < 0 || limbRoots.includes(name)) return () => 1;
    const [place, above] = [placeOf(joints, name), joints[parent].name];
    const child = joints.find((joint) => joint.parent === index)?.name;
    const across = (normal: Vector3, shift = 0): ((point: Vector3) => number) => {
      const plane = new Plane().setFromNormalAndCoplanarPoint(normal.normalize(), place);
      return (point) => hermite(0.5 + (plane.distanceToPoint(point) + shift * stature) / band);
    };
    if (name === 'head') return across(new Vector3(0, 0.87, 0.5), 0.02);
    if (name === 'neck') {
      // A collar rises at the sides, and so leaves the shoulders out.
      const [collar, lowered] = [across(new Vector3(0, 0.94, 0.34)), new Vector3()];
      return (point) =>
        collar(
          lowered.copy(point).setY(point.y - Math.max(0, Math.abs(point.x - place.x) - 0.035 * stature)),
        );
    }
    if (name.endsWith('Shoulder')) {
      const sign = SIDES[name.startsWith('left') ? 0 : 1][1];
      return ({ x, y }) =>
        hermite((sign * (x - place.x)) / band) * hermite(1 + (y - place.y + 0.025 * stature) / band);
    }
    if (name.endsWith('Foot')) return across(way(above, name).addScaledVector(way(name, child!), 0.35));
    if (name.endsWith('Toes')) return across(way(above, name).setY(0));
    if (/Arm|Hand|Leg/.test(name))
      return across(way(above, name).add(child ? way(name, child) : new Vector3()));
    return across(way('hips', 'neck'));
  });
}

/** The skin in parts, with Hermite weights across the band at each joint. */
export function bandWeights(mesh: TriangleMesh, joints: readonly ScanJoint[]): WeightTable {
  const limbs = limbsOf(mesh, joints);
  const shares = limbRoots.map((_, index) => limbShares(index + 1, limbs, mesh, joints));
  const beyond = crossings(joints, boundsOf(mesh.positions).high[1]);
  const starts = joints.map(({ name }) => limbRoots.indexOf(name));
  const [table, point] = [new Float32Array(limbs.length * joints.length), new Vector3()];
  for (let vertex = 0, row = 0; vertex < limbs.length; vertex++, row += joints.length) {
    point.fromArray(mesh.positions, 3 * vertex);
    const inLimbs = shares.reduce((sum, share) => sum + share[vertex], 0);
    table[row] = Math.max(0, 1 - inLimbs);
    // Each joint takes its share from its parent, which has by then had its own.
    for (let joint = 1; joint < joints.length; joint++) {
      const parent = row + joints[joint].parent;
      if (starts[joint] >= 0) table[row + joint] = shares[starts[joint]][vertex] / Math.max(1, inLimbs);
      else if (table[parent]) table[parent] -= table[row + joint] = table[parent] * beyond[joint](point);
    }
  }
  return table;
}

/** The weights that the brush starts from: the file's own, or those of the bands. */
export function unpaintedWeights(
  mesh: TriangleMesh,
  { joints, own }: Pick<ScanRig, 'joints' | 'own'>,
): WeightTable {
  if (!own) return bandWeights(mesh, joints);
  const table = new Float32Array((own.skinWeights.length / 4) * joints.length);
  own.skinWeights.forEach(
    (weight, slot) => (table[(slot >> 2) * joints.length + own.skinJoints[slot]] += weight),
  );
  return table;
}

export function withPaint(unpainted: WeightTable, { joints, painted }: ScanRig): WeightTable {
  const table = unpainted.slice();
  joints.forEach(({ name }, joint) =>
    painted?.[name]?.forEach((added, vertex) => {
      const at = vertex * joints.length + joint;
      table[at] = Math.max(0, table[at] + added);
    }),
  );
  return table;
}

/** Each vertex's four greatest weights, the greatest first, with a sum of 1. */
export function strongestFour(table: WeightTable, jointCount: number): Omit<Skeleton, 'joints'> {
  const count = table.length / jointCount;
  const [skinJoints, skinWeights] = [new Uint16Array(4 * count), new Float32Array(4 * count)];
  for (let vertex = 0; vertex < count; vertex++) {
    const row = table.subarray(vertex * jointCount, (vertex + 1) * jointCount);
    const ranked: number[] = [];
    for (let joint = 0; joint < jointCount; joint++) if (row[joint] > LEAST_WEIGHT) ranked.push(joint);
    ranked.sort((a, b) => row[b] - row[a]);
    // Less the fifth's, so that a joint drops out of the four gradually.
    const floor = ranked.length > 4 ? 0.999 * row[ranked[4]] : 0;
    ranked.length = Math.min(4, ranked.length);
    const total = ranked.reduce((sum, joint) => sum + row[joint] - floor, 0);
    skinWeights[4 * vertex] = 1;
    ranked.forEach((joint, slot) => {
      skinJoints[4 * vertex + slot] = joint;
      skinWeights[4 * vertex + slot] = (row[joint] - floor) / total;
    });
  }
  return { skinJoints, skinWeights };
}
