import { createClothSolver } from '../../src-core/cloth/cpu-solver';
import { findFabric } from '../../src-core/cloth/fabrics';
import { countCrossings, gridMesh, layCloth, pointsOf, sphereCollider } from '../support/cloth-scenes';

const SIDE = 100;
const FRAMES = 60;

/**
 * A 1 m sheet of 100 by 100 vertices and 0.15 kg/m2 falls 5 cm onto a sphere of radius 0.25 m, for one second.
 * Bending, air and self-collision are on, as they always are. Setting up is timed apart from the frames.
 */
export async function cloth(platform) {
  const mesh = gridMesh(1, 1, SIDE - 1, SIDE - 1);
  const material = { ...findFabric('wool-plain').material, density: 0.15 };
  const solver = await createClothSolver(platform);
  await solver.edit({ type: 'setCollider', collider: sphereCollider(0.25) });
  await solver.edit({ type: 'setCloth', cloth: layCloth(mesh, material, (u, v) => [u - 0.5, 0.3, v - 0.5]) });

  const setUpFrom = performance.now();
  await solver.query('statistics', null);
  const setupMs = performance.now() - setUpFrom;

  const cpuBefore = process.cpuUsage();
  const started = performance.now();
  for (let frame = 0; frame < FRAMES; frame++) await solver.step();
  const wall = performance.now() - started;
  const { user, system } = process.cpuUsage(cpuBefore);

  const [{ positions }] = await solver.snapshot();
  solver.dispose();
  const points = pointsOf(positions);
  // Warp and weft edges in the last frame, stretched or compressed.
  const stretches = points.flatMap((point, vertex) =>
    [(vertex + 1) % SIDE ? points[vertex + 1] : undefined, points[vertex + SIDE]]
      .filter(Boolean)
      .map((next) => 100 * Math.abs(point.distanceTo(next) * (SIDE - 1) - 1)),
  );
  return {
    threads: platform.threads,
    frames: FRAMES,
    setupMs,
    cpuMsPerFrame: (user + system) / 1000 / FRAMES,
    wallMsPerFrame: wall / FRAMES,
    meanStretchPct: stretches.reduce((sum, stretch) => sum + stretch) / stretches.length,
    maxStretchPct: Math.max(...stretches),
    topY: Math.max(...points.map(({ y }) => y)),
    lowestY: Math.min(...points.map(({ y }) => y)),
    minRadius: Math.min(...points.map((point) => point.length())),
    selfCrossings: countCrossings({ positions, triangles: mesh.triangles }),
  };
}
