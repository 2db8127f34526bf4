import { Vector3 } from 'three';
import { bedOf, type BedName } from '../../../../src-core/hair/brushing/beds';

type Line = [Vector3, Vector3];

/** A tool's form in its own frame, for a radius of 1. */
export interface Outline {
  /** Rounded rods, with their thickness. */
  rods: { line: Line; width: number; part: 'handle' | 'barrel' }[];
  /** A convex plate, by the points round its two faces. */
  plate: Vector3[][];
  bristles: Line[];
}

const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);
const spread = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => (2 * index) / (count - 1) - 1);

function round(): Outline {
  const [radius, , half] = bedOf('round', 1).bed;
  const bristles = spread(13).flatMap((along, ring) =>
    Array.from({ length: 12 }, (_, index): Line => {
      const angle = ((index + (ring % 2) / 2) * Math.PI) / 6;
      const out = (length: number): Vector3 =>
        at(length * Math.cos(angle), length * Math.sin(angle), 0.8 * half * along);
      return [out(0.42 * radius), out(radius)];
    }),
  );
  return {
    rods: [
      { line: [at(0, 0, 0.8 * half), at(0, 0, 1.4 * half)], width: 0.24, part: 'barrel' },
      { line: [at(0, 0, 1.35 * half), at(0, 0, 2.7 * half)], width: 0.46, part: 'handle' },
      { line: [at(0, 0, -0.72 * half), at(0, 0, 0.72 * half)], width: 0.88 * radius, part: 'barrel' },
    ],
    plate: [],
    bristles,
  };
}

function paddle(): Outline {
  const [wide, deep, half] = bedOf('paddle', 1).bed;
  const rim = (height: number): Vector3[] =>
    Array.from({ length: 32 }, (_, index) => {
      const [x, z] = [Math.cos, Math.sin].map((part) => part((index * Math.PI) / 16));
      return at(
        0.8 * wide * Math.sign(x) * Math.sqrt(Math.abs(x)),
        height,
        0.85 * half * Math.sign(z) * Math.sqrt(Math.abs(z)),
      );
    });
  const bristles = spread(7).flatMap((x) =>
    spread(11).map((z): Line => [
      at(0.6 * wide * x, 0.3 * deep, 0.7 * half * z),
      at(0.75 * wide * x, -deep, 0.78 * half * z),
    ]),
  );
  return {
    rods: [
      { line: [at(0, 0.45 * deep, 0.9 * half), at(0, 0.45 * deep, 2.5 * half)], width: 0.5, part: 'handle' },
    ],
    plate: [rim(0.3 * deep), rim(0.6 * deep)],
    bristles,
  };
}

function comb(): Outline {
  const [, deep, half] = bedOf('comb', 1).bed;
  const spine = (z: number): Vector3 => at(0, 0.6 * deep, z * half);
  return {
    rods: [
      { line: [spine(1), spine(2.5)], width: 0.14, part: 'handle' },
      { line: [spine(-0.95), spine(1)], width: 0.26, part: 'handle' },
    ],
    plate: [],
    bristles: spread(27).map((z): Line => [spine(0.93 * z), spine(0.93 * z).setY(-deep)]),
  };
}

export const outlines: Record<BedName, Outline> = { round: round(), paddle: paddle(), comb: comb() };
