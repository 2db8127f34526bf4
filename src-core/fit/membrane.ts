import type { ClothMaterial, StrainCurve } from '../cloth/material';
import { ELASTIC_MODULUS } from '../cloth/physics/tethers';
import type { ClothMesh, MakeUp } from '../cloth/solver';
import { interpolateCurve } from '../cloth/strain-curve';
import { GRAVITY } from '../gravity';

/** What a cloth's shape says of the loads in it. All are by vertex. */
export interface Membrane {
  /** The greater of the warp's and the weft's elongation over length. */
  strain: Float32Array;
  /** The greater principal force per width, in N/m. */
  tension: Float32Array;
  /** Of threads, elastic and weight together, in N, three a vertex. At rest, contact balances it. */
  force: Float32Array;
  /** A third of each triangle around, as it is stretched. */
  area: Float32Array;
}

/** The most that a band of elastic pulls as it is simulated, in N. */
const ELASTIC_STRENGTH = 20;
/** Cloth that is crushed by more than about this stiffens. */
const CRUSH_STRAIN = 0.1;

/** From Green strain to second Piola-Kirchhoff stress. The curve is of force for each metre of unstretched width. */
function threadLaw(curve: StrainCurve, compression = curve[0][1] / curve[0][0]): (green: number) => number {
  const pull = interpolateCurve(curve, compression);
  return (green) =>
    green > 0
      ? pull(elongation(green)) / (1 + elongation(green))
      : green * compression * (1 + (green / CRUSH_STRAIN) ** 2);
}

const elongation = (green: number): number => Math.sqrt(Math.max(0, 1 + 2 * green)) - 1;

const lawsOf = ({ weft, warp, shear, compression, coupling, density }: ClothMaterial) => ({
  weft: threadLaw(weft, compression),
  warp: threadLaw(warp, compression),
  shear: interpolateCurve(shear),
  coupling,
  density,
});

/** Numbers kept for each vertex: Green strain (weft, warp, twice the shear), the three stresses, and flat area. */
const TENSORS = 7;

/** The Saint Venant-Kirchhoff triangle with measured curves, of Volino, Magnenat-Thalmann and Faure 2009. */
export function membraneOf(
  { flat, triangles }: ClothMesh,
  { material, patches, gathers = [] }: MakeUp,
  positions: Float32Array,
): Membrane {
  const count = flat.length / 2;
  const laws = [material, ...(patches?.materials ?? [])].map(lawsOf);
  const [force, area] = [new Float32Array(count * 3), new Float32Array(count)];
  const tensors = new Float64Array(count * TENSORS);
  const [weft, warp, byU, byV] = [0, 1, 2, 3].map(() => new Float64Array(3));

  for (let t = 0; t < triangles.length; t += 3) {
    const [a, b, c] = [triangles[t] * 2, triangles[t + 1] * 2, triangles[t + 2] * 2];
    const twice =
      (flat[b] - flat[a]) * (flat[c + 1] - flat[a + 1]) - (flat[c] - flat[a]) * (flat[b + 1] - flat[a + 1]);
    if (!twice) continue;
    weft.fill(0);
    warp.fill(0);
    for (let corner = 0; corner < 3; corner++) {
      const next = triangles[t + ((corner + 1) % 3)] * 2;
      const last = triangles[t + ((corner + 2) % 3)] * 2;
      byU[corner] = (flat[next + 1] - flat[last + 1]) / twice;
      byV[corner] = (flat[last] - flat[next]) / twice;
      for (let axis = 0; axis < 3; axis++) {
        weft[axis] += byU[corner] * positions[triangles[t + corner] * 3 + axis];
        warp[axis] += byV[corner] * positions[triangles[t + corner] * 3 + axis];
      }
    }
    const law = laws[patches?.ofTriangle[t / 3] ?? 0];
    const weftStrain = (dot(weft, weft) - 1) / 2;
    const warpStrain = (dot(warp, warp) - 1) / 2;
    const shearStrain = dot(weft, warp);
    const weftStress = law.weft(weftStrain) + law.coupling * warpStrain;
    const warpStress = law.warp(warpStrain) + law.coupling * weftStrain;
    const shearStress = Math.sign(shearStrain) * law.shear(Math.abs(shearStrain));
    const flatArea = Math.abs(twice) / 2;
    const shared = [weftStrain, warpStrain, shearStrain, weftStress, warpStress, shearStress, 1];

    for (let corner = 0; corner < 3; corner++) {
      const vertex = triangles[t + corner];
      // f = -A F S grad(N), with F = [weft warp].
      const alongWeft = flatArea * (weftStress * byU[corner] + shearStress * byV[corner]);
      const alongWarp = flatArea * (warpStress * byV[corner] + shearStress * byU[corner]);
      for (let axis = 0; axis < 3; axis++)
        force[vertex * 3 + axis] -= alongWeft * weft[axis] + alongWarp * warp[axis];
      force[vertex * 3 + 1] -= (GRAVITY * law.density * flatArea) / 3;
      area[vertex] += (flatArea * areaRatio(weftStrain, warpStrain, shearStrain)) / 3;
      for (let k = 0; k < TENSORS; k++) tensors[vertex * TENSORS + k] += flatArea * shared[k];
    }
  }

  for (const { from, to, length } of gathers) {
    const span = [0, 1, 2].map((axis) => positions[to * 3 + axis] - positions[from * 3 + axis]);
    const now = Math.hypot(...span);
    if (now <= length) continue;
    const pull = Math.min(ELASTIC_MODULUS * (now / length - 1), ELASTIC_STRENGTH) / now;
    span.forEach((part, axis) => {
      force[from * 3 + axis] += pull * part;
      force[to * 3 + axis] -= pull * part;
    });
  }
  return { ...principalValues(tensors), force, area };
}

const dot = (a: Float64Array, b: Float64Array): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** J, the root of the determinant of C = 2E + I. */
const areaRatio = (weft: number, warp: number, shear: number): number =>
  Math.sqrt(Math.max((1 + 2 * weft) * (1 + 2 * warp) - shear * shear, 1e-4));

/** Tensors are averaged before their largest value is taken, or the noise between triangles would count as load. */
function principalValues(tensors: Float64Array): Pick<Membrane, 'strain' | 'tension'> {
  const strain = new Float32Array(tensors.length / TENSORS);
  const tension = new Float32Array(strain.length);
  for (let vertex = 0, at = 0; vertex < strain.length; vertex++, at += TENSORS) {
    const weight = tensors[at + TENSORS - 1] || 1;
    const mean = (k: number): number => tensors[at + k] / weight;
    const ratio = areaRatio(mean(0), mean(1), mean(2));
    // Cauchy's F S F' / J has the eigenvalues of S C / J.
    const half = (mean(3) * (0.5 + mean(0)) + mean(4) * (0.5 + mean(1)) + mean(5) * mean(2)) / ratio;
    const determinant = mean(3) * mean(4) - mean(5) ** 2;
    strain[vertex] = Math.max(0, elongation(Math.max(mean(0), mean(1))));
    tension[vertex] = Math.max(0, half + Math.sqrt(Math.max(0, half * half - determinant)));
  }
  return { strain, tension };
}
