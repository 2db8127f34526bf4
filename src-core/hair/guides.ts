import { CatmullRomCurve3, Matrix4, Quaternion, Vector3 } from 'three';
import { vertexAt } from '../body/vectors';
import type { Vector } from '../geometry/mesh';
import { hairyPolygons, valueAt } from './database';
import { MEAN_FIBRE, rigiditiesOf, sectionOf, type Fibre } from './fibre';
import { directionIn } from './grid';
import { entryOf, GUIDE_SIZE, SEGMENTS, type HairCurve, type Style } from './groom';
import { chainThrough, holdShape, spacingFor, withLength, type Chain } from './joints';
import { FREE_FALL, type Rod } from './rod-model';
import type { Scalp } from './scalp';
import { pinsFor } from './ties';

/** The simulated hair of one polygon, which its strands follow. */
export interface Guide extends Chain {
  polygon: number;
  /** Of the curve and the orientation that it was grown from. When those change, it is grown again. */
  signature: number;
}

const LEAST_MARGIN = 0.0025;
/** Water halves Young's modulus, and wet hair carries its own weight of it again. */
const WET_RIGIDITY = 0.3;

const shapes = new WeakMap<HairCurve, { points: Vector3[]; length: number; signature: number }>();

/** A curve's evenly spread points, from the root. */
export function shapeOf(curve: HairCurve): { points: Vector3[]; length: number; signature: number } {
  if (!shapes.has(curve)) {
    const spline = new CatmullRomCurve3([
      new Vector3(),
      ...curve.points.map((point) => new Vector3(...point)),
    ]);
    const length = spline.getLength();
    const points =
      length > 1e-5
        ? spline.getSpacedPoints(SEGMENTS)
        : Array.from({ length: SEGMENTS + 1 }, (_, index) => new Vector3(0, index * 1e-5, 0));
    const signature =
      curve.points.flat().reduce((sum, value, index) => sum + value * Math.sin(index + 1), 0) * 100;
    shapes.set(curve, { points, length: Math.max(length, 1e-4), signature });
  }
  return shapes.get(curve)!;
}

const curveAt = (style: Style, polygon: number) =>
  shapeOf(entryOf(style.curves, valueAt(style.database, polygon, 'curve')));

export const lengthAt = (style: Style, polygon: number): number =>
  curveAt(style, polygon).length * valueAt(style.database, polygon, 'scale') * style.length;

export const signatureAt = (style: Style, polygon: number): number =>
  Math.fround(curveAt(style, polygon).signature + valueAt(style.database, polygon, 'orientation'));

export function fibreOf({ type }: Style): Fibre {
  const { youngModulus, shearModulus } = MEAN_FIBRE;
  return {
    ...MEAN_FIBRE,
    diameter: type.diameter * 1e-6,
    ellipticity: type.ellipticity,
    youngModulus: youngModulus * type.stiffness,
    shearModulus: shearModulus * type.stiffness,
  };
}

export function rigiditiesAt(style: Style, polygon: number): Vector {
  const softening = 1 - (1 - WET_RIGIDITY) * valueAt(style.database, polygon, 'wet');
  return rigiditiesOf(fibreOf(style)).map((rigidity) => rigidity * softening) as Vector;
}

export const strandsAt = ({ database, density }: Style, { areas }: Scalp, polygon: number): number =>
  valueAt(database, polygon, 'density') * density * areas[polygon] * 1e4;

/** Sets a guide as it stands, against the share of its weight that its record says. */
export function setGuide(style: Style, guide: Guide, gravity: Vector = FREE_FALL): void {
  const hold = valueAt(style.database, guide.polygon, 'hold');
  if (hold)
    holdShape(guide, rigiditiesAt(style, guide.polygon), gravity.map((part) => part * hold) as Vector);
}

/** The polygon's axes: sideways, its normal, and its orientation. */
export function frameAt(style: Style, scalp: Scalp, polygon: number): Quaternion {
  const normal = new Vector3(...vertexAt(scalp.normals, polygon));
  const along = new Vector3(...vertexAt(scalp.flows, polygon)).applyAxisAngle(
    normal,
    valueAt(style.database, polygon, 'orientation'),
  );
  return new Quaternion()
    .setFromRotationMatrix(new Matrix4().makeBasis(normal.clone().cross(along), normal, along))
    .normalize();
}

function growGuide(style: Style, scalp: Scalp, polygon: number): Guide {
  const frame = frameAt(style, scalp, polygon);
  const points = curveAt(style, polygon).points.map(({ x, y, z }) =>
    new Vector3(z, y, x).applyQuaternion(frame),
  );
  const guide = {
    ...chainThrough(points, frame),
    spacing: spacingFor(lengthAt(style, polygon), SEGMENTS),
    polygon,
    signature: signatureAt(style, polygon),
  };
  setGuide(style, guide);
  return guide;
}

/** A polygon's guide as its record now has it: the same one if it still fits, else that cut or lengthened, else a new one. */
export function guideFor(style: Style, scalp: Scalp, polygon: number, old?: Guide): Guide {
  if (!old || Math.abs(old.signature - signatureAt(style, polygon)) > 1e-4)
    return growGuide(style, scalp, polygon);
  const length = lengthAt(style, polygon);
  if (Math.abs(spacingFor(length, SEGMENTS) / old.spacing - 1) < 1e-4) return old;
  const guide = { ...old, ...withLength(old, length) };
  setGuide(style, guide);
  return guide;
}

export function guidesFor(style: Style, scalp: Scalp, old: Guide[]): Guide[] {
  const byPolygon = new Map(old.map((guide) => [guide.polygon, guide]));
  return hairyPolygons(style.database).map((polygon) =>
    guideFor(style, scalp, polygon, byPolygon.get(polygon)),
  );
}

export function rodFor(style: Style, scalp: Scalp, guide: Guide): Rod {
  const { polygon } = guide;
  const [tie, wet] = [
    style.ties[valueAt(style.database, polygon, 'tie') - 1],
    valueAt(style.database, polygon, 'wet'),
  ];
  const root = vertexAt(scalp.centres, polygon);
  const pins = tie ? pinsFor(scalp, root, guide.spacing, tie) : [];
  // Hair from higher up lies on all that grows below it.
  const layer = ((directionIn(polygon)[1] + 1) / 2) ** 2;
  const margin = LEAST_MARGIN + style.volume * layer * (1 - 0.7 * wet) * (pins.length ? 0.3 : 1);
  return {
    ...guide,
    root,
    pins,
    margin,
    rigidities: rigiditiesAt(style, polygon),
    section: strandsAt(style, scalp, polygon) * sectionOf(fibreOf(style)),
  };
}

export function packGuides(guides: Guide[]): Float32Array {
  const packed = new Float32Array(guides.length * GUIDE_SIZE);
  guides.forEach(({ polygon, signature, spacing, segments }, index) => {
    packed.set([polygon, signature, spacing], index * GUIDE_SIZE);
    segments.forEach(({ frame, rest, stiffening }, segment) => {
      const at = index * GUIDE_SIZE + 3 + 9 * segment;
      frame.toArray(packed, at);
      rest.toArray(packed, at + 4);
      packed[at + 8] = stiffening;
    });
  });
  return packed;
}

export function unpackGuides(packed: Float32Array = new Float32Array()): Guide[] {
  return Array.from({ length: packed.length / GUIDE_SIZE }, (_, index) => {
    const [polygon, signature, spacing] = packed.subarray(index * GUIDE_SIZE);
    const segments = Array.from({ length: SEGMENTS }, (_, segment) => {
      const at = index * GUIDE_SIZE + 3 + 9 * segment;
      const [frame, rest] = [at, at + 4].map((offset) =>
        new Quaternion().fromArray(packed, offset).normalize(),
      );
      return { frame, rest, stiffening: Math.max(0, packed[at + 8]) };
    });
    return { polygon, signature, spacing: spacingFor(spacing, 1), segments };
  });
}
