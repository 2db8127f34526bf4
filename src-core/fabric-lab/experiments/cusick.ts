import type { ClothMaterial } from '../../cloth/material';
import type { Cloth, ClothSolver } from '../../cloth/solver';
import type { TriangleMesh } from '../../geometry/mesh';
import { rasterise } from '../../geometry/rasterise';
import { GRAVITY } from '../../gravity';
import { random } from '../../random';
import { specimenOf } from '../specimen';
import { untilStill, type Watcher } from './apparatus';

export interface CusickResult {
  /** The share of the ring of cloth that its shadow covers. */
  coefficient: number;
  /** False if a fold was still creeping when the shadow was traced. */
  still: boolean;
}

/** The radii of BS 5058 and ISO 9073-9. */
export const SUPPORT = 0.09;
export const DISC = 0.15;
const RINGS = 10;
const SPOKES = 120;
/** No cloth is laid perfectly flat, and one that was would not know where to fold. */
const UNEVENNESS = 0.0003;
const LOWERING = { steps: 10, frames: 4 };
const STILL = { metres: 0.0002, frames: 15, tries: 24 };
const SHADOW_PIXELS = 900;

/** The cloth from one ring inside the support's edge outwards, with those two rings clamped between the discs. */
export function ringOfCloth(material: ClothMaterial): Cloth {
  const [flat, positions, triangles]: number[][] = [[], [], []];
  for (let ring = 0; ring <= RINGS + 1; ring++) {
    const radius = SUPPORT + ((ring - 1) * (DISC - SUPPORT)) / RINGS;
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const angle = (2 * Math.PI * (spoke + ring / 2)) / SPOKES;
      const [weft, warp] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      const [a, b] = [spoke, (spoke + 1) % SPOKES].map((each) => ring * SPOKES + each);
      flat.push(weft, warp);
      positions.push(weft, ring > 1 ? UNEVENNESS * (random(1, a) - 0.5) : 0, warp);
      if (ring <= RINGS) triangles.push(a, b, a + SPOKES, b, b + SPOKES, a + SPOKES);
    }
  }
  return specimenOf(
    flat,
    triangles,
    positions,
    material,
    Uint32Array.from({ length: 2 * SPOKES }, (_, vertex) => vertex),
  );
}

/** Of a specimen around the Y axis, lit from straight above. */
export function drapeCoefficient({ positions, triangles }: TriangleMesh): number {
  const side = 2.2 * DISC;
  const flat = positions.filter((_, index) => index % 3 !== 1);
  const shaded = new Uint8Array(SHADOW_PIXELS ** 2);
  rasterise(
    { uvs: flat.map((value) => 0.5 + value / side), triangles },
    flat,
    SHADOW_PIXELS,
    (pixel, [x, z]) => {
      if (Math.hypot(x, z) > SUPPORT) shaded[pixel] = 1;
    },
  );
  const area = shaded.reduce((sum, each) => sum + each, 0) * (side / SHADOW_PIXELS) ** 2;
  return area / (Math.PI * (DISC ** 2 - SUPPORT ** 2));
}

/** Lets a 30 cm disc down over an 18 cm support, and measures its shadow. */
export async function cusickTest(
  solver: ClothSolver,
  material: ClothMaterial,
  watch?: Watcher,
): Promise<CusickResult> {
  const cloth = ringOfCloth(material);
  await solver.edit({ type: 'setCloth', cloth });
  // The instrument lowers the ring on which the overhang lies; here its weight comes on as gently.
  for (let step = 1; step <= LOWERING.steps; step++) {
    const share = step / LOWERING.steps;
    await solver.edit({ type: 'setEnvironment', environment: { gravity: [0, -GRAVITY * share ** 2, 0] } });
    const { positions } = await untilStill(solver, { ...LOWERING, metres: 0, tries: 1 });
    watch?.(0.25 * share, { ...cloth.mesh, positions });
  }
  const { positions, still } = await untilStill(solver, STILL, (now, attempt) =>
    watch?.(1 - 0.75 * 0.8 ** attempt, { ...cloth.mesh, positions: now }),
  );
  return { coefficient: drapeCoefficient({ ...cloth.mesh, positions }), still };
}
