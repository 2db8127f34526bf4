import { Box3, Quaternion, Triangle, Vector3 } from 'three';
import type { PropShape } from '../../document/prop';
import type { TriangleMesh } from '../../geometry/mesh';
import type { Frame } from './frame';

export type Primitive = Exclude<PropShape, { kind: 'mesh' }>;

/** A sphere, box or frustum that bounds a prop or a part of it, in the prop's frame. */
export interface Volume extends Frame {
  shape: Primitive;
}

const SAMPLES = 700;
const CUTS = 20;
/** A cut is made only if it leaves less than this share of the space. */
const WORTHWHILE = 0.8;
const THINNEST = 1e-3;
const Y = new Vector3(0, 1, 0);

export function spaceIn({ shape }: Volume): number {
  if (shape.kind === 'sphere') return (4 / 3) * Math.PI * shape.radius ** 3;
  if (shape.kind === 'box') return shape.size[0] * shape.size[1] * shape.size[2];
  const { radius, topRadius, height } = shape;
  return (Math.PI * height * (radius ** 2 + radius * topRadius + topRadius ** 2)) / 3;
}

const smallest = (volumes: Volume[]): Volume => volumes.reduce((a, b) => (spaceIn(b) < spaceIn(a) ? b : a));

/** Its slope is that between the widest points of the two ends. */
function frustumAbout(points: Vector3[], centre: Vector3, axis: number, height: number): Volume {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const offset = (point: Vector3, along: number): number =>
    point.getComponent(along) - centre.getComponent(along);
  const radii = points.map((point) => Math.sqrt(offset(point, u) ** 2 + offset(point, v) ** 2));
  const shares = points.map((point) => offset(point, axis) / height);
  const widest = (sign: number): number =>
    radii.reduce((most, radius, at) => (sign * shares[at] > 0.25 ? Math.max(most, radius) : most), 0);
  const slope = (widest(1) - widest(-1)) / 0.75;
  const middle = radii.reduce((most, radius, at) => Math.max(most, radius - slope * shares[at]), 0);
  const [radius, topRadius] = [-0.5, 0.5].map((share) => Math.max(THINNEST, middle + share * slope));
  return {
    shape: { kind: 'cylinder', radius, topRadius, height },
    position: centre,
    rotation: new Quaternion().setFromUnitVectors(Y, new Vector3().setComponent(axis, 1)),
  };
}

function bound(points: Vector3[]): Volume {
  const box = new Box3().setFromPoints(points);
  const [position, rotation] = [box.getCenter(new Vector3()), new Quaternion()];
  const size = box.getSize(new Vector3()).clampScalar(THINNEST, Infinity).toArray();
  const radius = points.reduce((most, point) => Math.max(most, point.distanceTo(position)), THINNEST);
  const sphere: Volume = { shape: { kind: 'sphere', radius }, position, rotation };
  const frusta = size.map((height, axis) => frustumAbout(points, position, axis, height));
  return smallest([{ shape: { kind: 'box', size }, position, rotation }, sphere, ...frusta]);
}

/** Cuts where two volumes hold the points in the least space, while that pays (Huebner and others, 2008). */
function divide(points: Vector3[], depth: number): Volume[] {
  const whole = bound(points);
  let best: { halves: Vector3[][]; space: number } = { halves: [], space: WORTHWHILE * spaceIn(whole) };
  const { min, max } = new Box3().setFromPoints(points);
  for (const axis of depth ? (['x', 'y', 'z'] as const) : [])
    for (let cut = 1; cut < CUTS; cut++) {
      const level = min[axis] + ((max[axis] - min[axis]) * cut) / CUTS;
      const halves = [true, false].map((below) => points.filter((point) => point[axis] < level === below));
      if (halves.some(({ length }) => length < 20)) continue;
      const space = spaceIn(bound(halves[0])) + spaceIn(bound(halves[1]));
      if (space < best.space) best = { halves, space };
    }
  return best.halves.length ? best.halves.flatMap((half) => divide(half, depth - 1)) : [whole];
}

/** Evenly by area, since a mesh's own vertices may be few or crowded. */
function surfacePoints({ positions, triangles }: TriangleMesh): Vector3[] {
  const face = new Triangle();
  const load = (first: number): Triangle => {
    [face.a, face.b, face.c].forEach((point, k) => point.fromArray(positions, 3 * triangles[first + k]));
    return face;
  };
  let whole = 0;
  for (let first = 0; first < triangles.length; first += 3) whole += load(first).getArea();
  const points: Vector3[] = [];
  for (let [first, covered] = [0, 0]; first < triangles.length; first += 3) {
    covered += load(first).getArea();
    while (points.length + 0.5 < (SAMPLES * covered) / whole) {
      // Two irrational steps scatter points over a triangle without chance.
      const [u, v] = [Math.sqrt((points.length * 0.754877666) % 1), (points.length * 0.569840291) % 1];
      points.push(face.a.clone().lerp(face.b.clone().lerp(face.c, v), u));
    }
  }
  return points.length ? points : [new Vector3()];
}

/** The turn whose Y is the points' longest way, found by power iteration on their covariance. */
function principalTurn(points: Vector3[]): Quaternion {
  const mean = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const offsets = points.map((point) => point.clone().sub(mean));
  let way = new Vector3(0.53, 0.67, 0.52);
  for (let round = 0; round < 20; round++)
    way = offsets
      .reduce((sum, offset) => sum.addScaledVector(offset, offset.dot(way)), new Vector3())
      .normalize();
  return new Quaternion().setFromUnitVectors(Y, way.lengthSq() ? way : Y);
}

/** One volume round all of a mesh, and up to four round its parts, largest first. A mesh may lie askew in its file. */
export function boundingVolumes(mesh: TriangleMesh): { whole: Volume; parts: Volume[] } {
  const points = surfacePoints(mesh);
  const principal = principalTurn(points);
  const turned = points.map((point) => point.clone().applyQuaternion(principal.clone().invert()));
  const isAskew = spaceIn(bound(turned)) < WORTHWHILE * spaceIn(bound(points));
  const [used, turn] = isAskew ? [turned, principal] : [points, new Quaternion()];
  const back = ({ shape, position, rotation }: Volume): Volume => ({
    shape,
    position: position.clone().applyQuaternion(turn),
    rotation: turn.clone().multiply(rotation),
  });
  const parts = divide(used, 2).sort((a, b) => spaceIn(b) - spaceIn(a));
  return { whole: back(bound(used)), parts: parts.map(back) };
}
