import { Matrix3, Triangle, Vector3 } from 'three';
import { addTo, outer, product, scaling } from './dynamics/matrices';
import type { Rig } from './rig';

/** What hangs on one joint and on none below it, at rest. */
export interface Segment {
  mass: number;
  centre: Vector3;
}

/** A body's mean, in kg/m³. */
const DENSITY = 1010;

/** Per cent of the body's mass, and the joint towards which its centre lies by that share: de Leva 1996, both sexes' mean. */
const SHARES: Record<string, [percent: number, towards?: string, share?: number]> = {
  hips: [11.82, 'spine', 0.3],
  spine: [15.49, 'chest', 0.5],
  chest: [7.85, 'upperChest', 0.5],
  upperChest: [7.85, 'neck', 0.3],
  neck: [1.2, 'head', 0.5],
  head: [5.61],
  UpperArm: [2.63, 'LowerArm', 0.576],
  LowerArm: [1.5, 'Hand', 0.457],
  Hand: [0.585, 'MiddleProximal', 0.77],
  UpperLeg: [14.47, 'LowerLeg', 0.385],
  LowerLeg: [4.57, 'Foot', 0.438],
  Foot: [1.33, 'Toes', 0.4],
};

export function bodyMass({ rest: { positions, triangles } }: Rig): number {
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  let volume = 0;
  for (let corner = 0; corner < triangles.length; corner += 3) {
    [a, b, c].forEach((point, k) => point.fromArray(positions, 3 * triangles[corner + k]));
    volume += a.dot(b.cross(c)) / 6;
  }
  return DENSITY * Math.abs(volume);
}

/** One for each joint. A creature's mass is shared out as its skin is, and so is the centre of what has no bone. */
export function segmentsOf(rig: Rig): Segment[] {
  const { positions } = rig.rest;
  const skin = rig.joints.map(({ position }) => ({
    count: 1e-6,
    sum: new Vector3(...position).multiplyScalar(1e-6),
  }));
  const point = new Vector3();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const own = skin[rig.skeleton.skinJoints[4 * vertex]];
    own.count++;
    own.sum.add(point.fromArray(positions, 3 * vertex));
  }
  const segments = rig.joints.map(({ name }, index): Segment => {
    const centre = skin[index].sum.divideScalar(skin[index].count);
    if (!rig.isHumanoid) return { mass: skin[index].count, centre };
    const side = /^(left|right)/.exec(name)?.[0] ?? '';
    const [mass, towards, share] = SHARES[name.slice(side.length)] ?? [0];
    const bone = towards && rig.has(side + towards);
    return {
      mass,
      centre: bone ? rig.restPosition(name).lerp(rig.restPosition(side + towards), share!) : centre,
    };
  });
  const scale = bodyMass(rig) / segments.reduce((sum, { mass }) => sum + mass, 0);
  return segments.map(({ mass, centre }) => ({ mass: mass * scale, centre }));
}

/** For each joint, the covariance of the places of its own skin, by area. */
function skinSpreads({ joints, rest: { positions, triangles }, skeleton }: Rig): Matrix3[] {
  const sums = joints.map(() => ({ area: 1e-12, first: new Vector3(), second: scaling(0) }));
  const [triangle, middle] = [new Triangle(), new Vector3()];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    [triangle.a, triangle.b, triangle.c].forEach((point, k) =>
      point.fromArray(positions, 3 * triangles[corner + k]),
    );
    const [sum, area] = [sums[skeleton.skinJoints[4 * triangles[corner]]], triangle.getArea()];
    sum.area += area;
    sum.first.addScaledVector(triangle.getMidpoint(middle), area);
    addTo(sum.second, outer(middle), area);
  }
  return sums.map(({ area, first, second }) =>
    addTo(second.multiplyScalar(1 / area), outer(first.divideScalar(area)), -1),
  );
}

/** Each segment's inertia tensor about its centre, at rest: that of an even solid within its own skin. */
export function inertiasOf(rig: Rig): Matrix3[] {
  const [segments, spreads] = [segmentsOf(rig), skinSpreads(rig)];
  return rig.joints.map(({ name, position }, index) => {
    // A solid tube is spread as far as its wall along its bone, and half as far across; a ball, three fifths as far.
    const isTube = rig.joints.some(({ parent }) => parent === index) && !/head|Hand/.test(name);
    const bone = segments[index].centre
      .clone()
      .sub(new Vector3(...position))
      .normalize();
    const filling = isTube
      ? addTo(scaling(Math.SQRT1_2), outer(bone), 1 - Math.SQRT1_2)
      : scaling(Math.sqrt(0.6));
    const solid = product(filling, spreads[index]).multiply(filling);
    const trace = solid.elements[0] + solid.elements[4] + solid.elements[8];
    return addTo(scaling(trace), solid, -1).multiplyScalar(segments[index].mass);
  });
}
