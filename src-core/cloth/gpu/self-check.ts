import { GRAVITY } from '../../gravity';
import type { Vector } from '../../geometry/mesh';
import type { Gpu } from '../../gpu/gpu';
import type { ClothMaterial } from '../material';
import { efforts } from '../physics/effort';
import { Simulation } from '../physics/simulation';
import { FRAME, type Cloth } from '../solver';
import { GpuBackend } from './backend';

const [DENSITY, STIFFNESS] = [0.15, 200];
const material: ClothMaterial = {
  density: DENSITY,
  thickness: 0.0003,
  warp: [[1, STIFFNESS]],
  weft: [[1, STIFFNESS]],
  shear: [[1, 30]],
  coupling: 0,
  bendingWarp: 1e-5,
  bendingWeft: 1e-5,
  friction: 0.4,
};
const [SPACING, ROWS, FRAMES] = [0.01, 40, 8];

/** A band of squares along the warp, whose point (u, v) lies at `place(u, v)`. */
function band(id: string, rows: number, place: (u: number, v: number) => Vector): Cloth {
  const flat = Array.from({ length: 2 * rows + 2 }, (_, vertex) => [
    (vertex & 1) * SPACING,
    (vertex >> 1) * SPACING,
  ]);
  const triangles = Array.from({ length: rows }, (_, row) =>
    [0, 1, 3, 0, 3, 2].map((corner) => 2 * row + corner),
  );
  return {
    id,
    material,
    mesh: {
      flat: new Float32Array(flat.flat()),
      triangles: new Uint32Array(triangles.flat()),
      stitches: new Uint32Array(),
    },
    positions: new Float32Array(flat.flatMap(([u, v]) => place(u, v))),
    sewn: true,
  };
}

/**
 * Whether a device gets three known answers: a hanging band lengthens by m g L² / 2k, one that falls on a table
 * stops at its padding of 2.5 mm, and one that falls on that stops 2 mm higher.
 */
export async function checkClothOn({ device }: Gpu): Promise<boolean> {
  const simulation = new Simulation(await GpuBackend.start(device));
  const cloths = [
    { ...band('hanging', ROWS, (u, v) => [2 + u, -v, 0]), clamped: new Uint32Array([0, 1]) },
    band('lower', 4, (u, v) => [u, 0.003, v]),
    band('upper', 2, (u, v) => [u + 0.001, 0.0058, v + 0.007]),
  ];
  const positions = new Float32Array([-1, 0, -1, 0, 0, 1, 1, 0, -1]);
  try {
    simulation.edit({
      type: 'setCollider',
      collider: { id: 'table', positions, triangles: new Uint32Array([0, 1, 2]) },
    });
    for (const cloth of cloths) simulation.edit({ type: 'setCloth', cloth });
    for (let frame = 0; frame < FRAMES; frame++) await simulation.step(FRAME, efforts.high);
    const [hem, lower, upper] = simulation
      .snapshot()
      .map(({ positions }) => (positions.at(-2)! + positions.at(-5)!) / 2);
    const length = ROWS * SPACING;
    const ratios = [
      (-hem - length) / ((DENSITY * GRAVITY * length ** 2) / (2 * STIFFNESS)),
      lower / 0.0025,
      (upper - lower) / 0.002,
    ];
    return ratios.every((ratio) => Math.abs(ratio - 1) < 0.1);
  } finally {
    simulation.dispose();
  }
}
