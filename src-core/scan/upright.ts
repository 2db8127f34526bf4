import { Box3, MathUtils, Matrix3, Matrix4, Vector3 } from 'three';
import { signedVolume, unitFor, units } from '../body/stand-mesh';
import type { TriangleMesh } from '../geometry/mesh';
import { transformed } from '../geometry/placement';
import { facetsOf } from './mesh-graph';

/** Blender takes a scan's unit for a metre and writes an FBX in centimetres, which gives the last three. */
export const scanUnits = {
  ...units,
  feet: 0.3048,
  'tenths of a millimetre': 1e-4,
  'hundredths of a millimetre': 1e-5,
  'hundredths of an inch': 2.54e-4,
};
/** Photogrammetry gives no scale, so a figure in no known unit is taken to be this tall. */
const ASSUMED_STATURE = 1.7;
/** A figure within these of the file's axes stands as the file says; people do not stand quite straight. */
const [MOST_LEAN, MOST_TURN] = [MathUtils.degToRad(12), MathUtils.degToRad(6)];
/** One that stands this near the origin, in metres, is left there. */
const NEAR_ORIGIN = 0.12;

/** A figure's own axes, in its file's frame. */
export interface Bearing {
  up: Vector3;
  front: Vector3;
}

const AXES = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => new Vector3().setComponent(axis, sign)));
const snapped = (way: Vector3, within: number): Vector3 =>
  (AXES.find((axis) => axis.angleTo(way) < within) ?? way).clone().normalize();

/** A bearing from the way up and the way to the figure's left. */
export function bearingFrom(up: Vector3, left: Vector3): Bearing {
  const upright = snapped(up, MOST_LEAN);
  return { up: upright, front: snapped(left.clone().cross(upright), MOST_TURN) };
}

function rotationOf({ up, front }: Bearing): Matrix4 {
  const left = up.clone().cross(front).normalize();
  return new Matrix4().makeBasis(left, up, left.clone().cross(up)).transpose();
}

/** The two ways in which the skin spreads most, by power iteration. Even with its arms out, a figure's first is upright. */
function principalAxes(mesh: TriangleMesh): [Vector3, Vector3] {
  const { areas, centres, totalArea } = facetsOf(mesh);
  const [mean, point, moments] = [new Vector3(), new Vector3(), new Matrix3().multiplyScalar(0)];
  areas.forEach((area, at) => mean.addScaledVector(point.fromArray(centres, 3 * at), area / totalArea));
  areas.forEach((area, at) => {
    point.fromArray(centres, 3 * at).sub(mean);
    for (let entry = 0; entry < 9; entry++)
      moments.elements[entry] += area * point.getComponent(entry % 3) * point.getComponent((entry / 3) | 0);
  });
  const [first, second] = [new Vector3(0.53, 0.67, 0.41), new Vector3(0.71, -0.37, 0.59)];
  for (let round = 0; round < 200; round++) {
    first.applyMatrix3(moments).normalize();
    second.applyMatrix3(moments).projectOnPlane(first).normalize();
  }
  return [first, second];
}

/** The box round the vertices between two shares of the height. */
function slabOf(positions: Float32Array, whole: Box3, from: number, to: number): Box3 {
  const [low, high] = [from, to].map((share) => MathUtils.lerp(whole.min.y, whole.max.y, share));
  const [box, point] = [new Box3(), new Vector3()];
  for (let at = 0; at < positions.length; at += 3)
    if (positions[at + 1] >= low && positions[at + 1] <= high)
      box.expandByPoint(point.fromArray(positions, at));
  return box;
}

/** Near its top a figure is as deep as a skull, and near its bottom as an ankle. The feet point forwards. */
export function findBearing(mesh: TriangleMesh): Bearing {
  const bearing = bearingFrom(...principalAxes(mesh));
  const positions = transformed(mesh.positions, rotationOf(bearing));
  const whole = new Box3().setFromArray(positions);
  const depthAt = (from: number, to: number): number =>
    slabOf(positions, whole, from, to).getSize(new Vector3()).z;
  const headFirst = depthAt(0.07, 0.1) - depthAt(0, 0.015) > depthAt(0.9, 0.93) - depthAt(0.985, 1);
  const middleAt = (from: number, to: number): number =>
    slabOf(positions, whole, headFirst ? 1 - to : from, headFirst ? 1 - from : to).getCenter(new Vector3()).z;
  if (headFirst) bearing.up.negate();
  if (middleAt(0, 0.025) < middleAt(0.06, 0.11)) bearing.front.negate();
  return bearing;
}

function axisName(way: Vector3): string | undefined {
  const index = AXES.findIndex((axis) => axis.dot(way) > 1 - 1e-9);
  return index < 0 ? undefined : (index % 2 ? '−' : '') + 'XYZ'[index >> 1];
}

export interface Standing {
  matrix: Matrix4;
  /** Metres in one of the file's units. */
  unit: number;
  insideOut: boolean;
  changes: string[];
}

/** What takes a figure to metres, Y up and facing +Z, with its soles on the floor at the origin. */
export function standing(mesh: TriangleMesh, bearing: Bearing): Standing {
  const matrix = rotationOf(bearing);
  const positions = transformed(mesh.positions, matrix);
  const whole = new Box3().setFromArray(positions);
  const height = whole.max.y - whole.min.y;
  const [unitName, unit] = unitFor(height, scanUnits) ?? [undefined, ASSUMED_STATURE / height];
  const middle = slabOf(positions, whole, 0.15, 0.35).getCenter(new Vector3()).multiplyScalar(unit);
  if (Math.hypot(middle.x, middle.z) < NEAR_ORIGIN) middle.set(0, 0, 0);
  matrix.premultiply(new Matrix4().makeScale(unit, unit, unit));
  matrix.setPosition(-middle.x, -whole.min.y * unit, -middle.z);

  const [up, front] = [axisName(bearing.up), axisName(bearing.front)];
  const insideOut = signedVolume(mesh) < 0;
  const changes = [
    !unitName && `taken to be ${ASSUMED_STATURE} m tall, as its unit is none that is known`,
    unitName && unit !== 1 && `read as ${unitName}`,
    up !== 'Y' && (up ? `turned from ${up} up to Y up` : 'stood upright'),
    front !== (up === 'Z' ? '−Y' : 'Z') && 'turned to face the front',
    insideOut && 'turned right side out',
  ].filter((change) => typeof change === 'string');
  return { matrix, unit, insideOut, changes };
}
