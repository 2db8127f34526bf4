import type { Vector } from '../geometry/mesh';

/** One hair. */
export interface Fibre {
  /** Of the circle with the same section. */
  diameter: number;
  /** The section's long axis over its short one. */
  ellipticity: number;
  youngModulus: number;
  /** Hair is anisotropic, so this follows from no Poisson ratio. */
  shearModulus: number;
  density: number;
}

/** Section and moduli are measured means for dry scalp hair (docs/hair.md); the density is the usual figure for keratin. */
export const MEAN_FIBRE: Fibre = {
  diameter: 72e-6,
  ellipticity: 1.41,
  youngModulus: 3.89e9,
  shearModulus: 0.89e9,
  density: 1300,
};

export const sectionOf = ({ diameter }: Fibre): number => (Math.PI * diameter ** 2) / 4;

/** EI the easy way, EI the hard way, and GJ, over the mass of a unit length. */
export function rigiditiesOf(fibre: Fibre): Vector {
  const { diameter, ellipticity, youngModulus, shearModulus, density } = fibre;
  const [a, b] = [(diameter / 2) * Math.sqrt(ellipticity), diameter / 2 / Math.sqrt(ellipticity)];
  // I = pi a b^3 / 4 and J = pi a^3 b^3 / (a^2 + b^2), each over the section, pi a b.
  return [
    (youngModulus * b ** 2) / 4,
    (youngModulus * a ** 2) / 4,
    (shearModulus * (a * b) ** 2) / (a ** 2 + b ** 2),
  ].map((rigidity) => rigidity / density) as Vector;
}
