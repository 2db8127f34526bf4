import type { Inputs } from '../pattern/scope';

/** Our own size range, by chest girth. */
export const sizeChests = { XS: 0.8, S: 0.88, M: 0.96, L: 1.04, XL: 1.12, XXL: 1.2 } as const;

export type SizeName = keyof typeof sizeChests;

export const sizeNames = Object.keys(sizeChests) as SizeName[];

/** How much each tape grows for a unit of chest. Lengths and heights stay the wearer's. */
const GRADE: Inputs = {
  chest: 1,
  underbust: 1,
  waist: 1,
  navelWaist: 1,
  hip: 1,
  thigh: 0.55,
  upperArm: 0.3,
  knee: 0.25,
  calf: 0.2,
  shoulderWidth: 0.2,
  neck: 0.2,
  wrist: 0.08,
  ankle: 0.08,
};

/** Someone's measurements, graded up or down to a size. */
export function gradeTo(size: SizeName, measurements: Inputs): Inputs {
  const step = sizeChests[size] - measurements.chest;
  return Object.fromEntries(
    Object.entries(measurements).map(([name, value]) => [name, value + (GRADE[name] ?? 0) * step]),
  );
}

export function sizeOf(measurements: Inputs): SizeName | undefined {
  return sizeNames.find((name) => Math.abs(sizeChests[name] - measurements.chest) < 1e-9);
}
