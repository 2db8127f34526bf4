import type { ClothMaterial } from '../../cloth/material';
import type { Cloth, ClothSolver } from '../../cloth/solver';
import { GRAVITY } from '../../gravity';
import type { Thread } from '../curves';
import { clampedStrip, meanAlong, rowOf, SPECIMEN } from '../specimen';
import { untilStill, type Watcher } from './apparatus';

export interface CantileverResult {
  /** Metres of cloth beyond the edge when its tip meets the slope, and half of that. */
  overhang: number;
  bendingLength: number;
  /** N m, from the bending length. */
  rigidity: number;
}

/** ASTM D1388's slope, at which the bending length is half the overhang. */
export const SLOPE = (41.5 * Math.PI) / 180;
/** A real overhang of 3 cm would need triangles finer than the cloth is thick, so a larger model of it is hung. */
export const MODEL = { width: 0.03, length: 0.1, columns: 6, rows: 20 };
const FIRST_OVERHANG = 0.025;
const MOST_SLIDES = 10;
const STILL = { metres: 2e-5, frames: 12, tries: 40 };

export const cantileverStrip = (material: ClothMaterial, thread: Thread): Cloth =>
  clampedStrip({ ...MODEL, thread }, material, (across, along) => [along, 0, across]);

/** Slides a strip over an edge until the chord to its tip dips by 41.5 degrees. */
export async function cantileverTest(
  solver: ClothSolver,
  material: ClothMaterial,
  thread: Thread,
  watch?: Watcher,
): Promise<CantileverResult> {
  const cloth = cantileverStrip(material, thread);
  await solver.edit({ type: 'setCloth', cloth });
  const tip = rowOf(MODEL, MODEL.rows);
  let overhang = FIRST_OVERHANG;
  for (let slide = 0; slide < MOST_SLIDES; slide++) {
    // The shape depends on m g L³ / B alone, so the model has the shape of this overhang.
    const times = (MODEL.length / overhang) ** 3;
    const scaled = {
      ...material,
      bendingWarp: material.bendingWarp * times,
      bendingWeft: material.bendingWeft * times,
    };
    await solver.edit({ type: 'setMaterial', id: SPECIMEN, material: scaled });
    const { positions } = await untilStill(solver, STILL, (now, attempt) =>
      watch?.(1 - 0.6 ** (slide + attempt / STILL.tries), { ...cloth.mesh, positions: now }),
    );
    const dip = -meanAlong(positions, tip, 1) / Math.max(meanAlong(positions, tip, 0), 1e-3);
    // The tangent of the dip goes nearly with the cube of the overhang.
    const change = Math.cbrt(Math.tan(SLOPE) / Math.max(dip, 0.01));
    overhang *= change;
    if (Math.abs(change - 1) < 0.001) {
      const bendingLength = overhang / 2;
      return { overhang, bendingLength, rigidity: material.density * GRAVITY * bendingLength ** 3 };
    }
  }
  throw new Error('The strip did not come to rest on the slope.');
}
