import { MathUtils } from 'three';
import type { Vector } from '../../src-core/geometry/mesh';

/**
 * A point of the unmorphed template, in millimetres. For an action on the right side it is mirrored, so every
 * definition is written for the left.
 */
export interface Spot {
  x: number;
  y: number;
  z: number;
  part: 'skin' | 'eyes' | 'lashes' | 'teeth' | 'tongue';
  /** How much of it the skeleton's head carries. */
  onHead: number;
  /** Its offset in one of MakeHuman's sculpted facial units. `*` in the name stands for the side. */
  unit(name: string): Vector;
}

export const ramp = (value: number, from: number, to: number): number =>
  from < to ? MathUtils.smoothstep(value, from, to) : 1 - MathUtils.smoothstep(value, to, from);

export const times = (share: number, [x, y, z]: Vector): Vector => [share * x, share * y, share * z];
export const sum = (...vectors: Vector[]): Vector =>
  vectors.reduce((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]);

/** 1 in the middle of an ellipsoid, falling smoothly to 0 on it. */
export function bump({ x, y, z }: Spot, middle: Vector, radii: Vector): number {
  const squared = [x, y, z].reduce((total, at, axis) => total + ((at - middle[axis]) / radii[axis]) ** 2, 0);
  return Math.max(0, 1 - squared) ** 2;
}

export const LIP_LINE = 660.5;

/** How much a point goes with the jaw: how far the open mouth takes it, against a rigid turn about the hinge. */
export const onJaw = ({ y, z, unit }: Spot): number =>
  Math.min(1, Math.hypot(...unit('mouth-open')) / (0.36 * Math.max(40, Math.hypot(y - 688, z - 64))));

/** The lips touch, so only the jaw's motion tells the lower from the upper. */
export const belowLips = (spot: Spot): number =>
  Math.max(ramp(onJaw(spot), 0.17, 0.78) * ramp(spot.y, 670, 664), ramp(spot.y, 655, 645));
export const aboveLips = (spot: Spot): number => 1 - belowLips(spot);

/** 1 on the lips, and 0 from `reach` beyond their line. */
export const nearLips = ({ x, y, z }: Spot, reach: number): number =>
  ramp(Math.abs(y - LIP_LINE), reach, 5) * ramp(Math.abs(x), 24 + reach * 0.6, 20) * ramp(z, 120, 136);

/** 1 in the middle of the mouth, and 0 at its corners. */
export const midLips = ({ x }: Spot): number => ramp(Math.abs(x), 31, 6);

export const upperLidShare = ({ unit }: Spot): number => Math.max(0, -unit('eye-*-closure')[1]) / 10.2;
export const lowerLidShare = ({ unit }: Spot): number => Math.max(0, unit('eye-*-slit')[1] - 0.15) / 2.8;
