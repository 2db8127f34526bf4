import type { Vector } from '../../geometry/mesh';

/**
 * Each tool's bed of bristles: its semi-axes in the tool's radii, and the rows that a hair passes. Z runs along the
 * handle, a paddle's bristles and a comb's teeth point down Y, and hair passes along X.
 */
const beds = {
  round: { size: [0.9, 0.9, 1.6], rows: 2 },
  paddle: { size: [1.2, 0.7, 1.6], rows: 3 },
  comb: { size: [0.3, 0.8, 1.6], rows: 1 },
} satisfies Record<string, { size: Vector; rows: number }>;

export type BedName = keyof typeof beds;
export type BrushShape = Exclude<BedName, 'comb'>;

export function bedOf(name: BedName, radius: number): { bed: Vector; rows: number } {
  const { size, rows } = beds[name];
  return { bed: size.map((part) => part * radius) as Vector, rows };
}
