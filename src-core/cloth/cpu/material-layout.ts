import { MATERIAL_TABLES, TABLE, TABLE_INTERVALS } from '../kernels/layout';
import type { ClothMaterial, StrainCurve } from '../material';
import { interpolateCurve } from '../strain-curve';
import type { Heap } from './heap';

/** Crushed further than this, cloth is packed yarn, and stiffens so that no triangle collapses. */
const CRUSH_STRAIN = 0.1;

/** The second Piola-Kirchhoff stress for a Green strain, from a curve of force against elongation. */
function threadStress(curve: StrainCurve, compression = curve[0][1] / curve[0][0]): (strain: number) => number {
  const force = interpolateCurve(curve, compression);
  return (green) => {
    if (green < 0) return compression * green * (1 + (green / CRUSH_STRAIN) ** 2);
    const stretch = Math.sqrt(1 + 2 * green);
    return force(stretch - 1) / stretch;
  };
}

function shearStress(curve: StrainCurve): (strain: number) => number {
  const force = interpolateCurve(curve);
  return (shear) => Math.sign(shear) * force(Math.abs(shear));
}

/** Writes a material's curves as tables of straight pieces, and returns its address. */
export function layMaterial(heap: Heap, material: ClothMaterial): number {
  const address = heap.reserve(MATERIAL_TABLES + 3 * TABLE);
  const { floats } = heap;
  floats[address / 4 + 3] = material.coupling;
  const { warp, weft, shear, compression } = material;
  let entry = (address + MATERIAL_TABLES) / 4;
  for (const stress of [threadStress(warp, compression), threadStress(weft, compression), shearStress(shear)]) {
    const R = Number(globalThis.process?.env.R ?? 0.005); const least = stress(R) / R;
    for (const sign of [1, -1]) {
      for (let interval = 0; interval < TABLE_INTERVALS; interval++, entry += 4) {
        const from = sign * (interval / TABLE_INTERVALS) ** 2;
        const to = sign * ((interval + 1) / TABLE_INTERVALS) ** 2;
        floats[entry] = from;
        floats[entry + 1] = stress(from);
        floats[entry + 2] = Math.max((stress(to) - stress(from)) / (to - from), 0);
        floats[entry + 3] = Math.max(floats[entry + 2], least);
      }
    }
  }
  return address;
}

/** What changes as a cloth is sewn and let down. Damping is in 1/s. */
export interface Handling {
  friction: number;
  gravityShare: number;
  damping: number;
}

export function setHandling(heap: Heap, address: number, { friction, gravityShare, damping }: Handling): void {
  heap.floats.set([friction, gravityShare, damping], address / 4);
}
