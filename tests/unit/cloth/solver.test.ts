import { CylinderGeometry, Vector3 } from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startClothWorker } from '../../../src-core/cloth/client';
import { findFabric } from '../../../src-core/cloth/fabrics';
import { largestMovement } from '../../../src-core/cloth/movement';
import { pickCloth } from '../../../src-core/cloth/pick';
import { settle } from '../../../src-core/cloth/settle';
import {
  colliderOf,
  countCrossings,
  gridMesh,
  layCloth,
  linearMaterial,
  meanOf,
  pointsOf,
  sphereCollider,
} from '../../support/cloth-scenes';
import { onGpu, runFor, solverWith } from '../../support/cloth-solver';
import { builtPlatform, testPlatform } from '../../support/platform';

const mesh = gridMesh(0.3, 0.3, 15, 15);
const jersey = findFabric('cotton-jersey').material;
const level = { type: 'setCloth', cloth: layCloth(mesh, linearMaterial, (u, v) => [u, 0, v]) };
const curtain = {
  type: 'setCloth',
  cloth: layCloth(
    mesh,
    linearMaterial,
    (u, v) => [u, -v, 0],
    (_, v) => v === 0,
  ),
};
const environment = (changes) => ({ type: 'setEnvironment', environment: changes });
const HEM = 15 * 16 + 8;

describe('gravity and air', () => {
  test('in a vacuum, cloth falls at g', async () => {
    const solver = await solverWith([level, environment({ airDensity: 0 })]);
    const heights = [];
    for (let look = 0; look < 3; look++) heights.push(meanOf(mesh, await runFor(solver, 0.2))[1]);
    expect((heights[2] - 2 * heights[1] + heights[0]) / 0.04 / -9.81).toBeCloseTo(1, 1);
  });

  test('in air, a level sheet falls no faster than a plate of its weight', async () => {
    const stiff = { ...level.cloth, material: { ...linearMaterial, bendingWarp: 1, bendingWeft: 1 } };
    const solver = await solverWith([{ type: 'setCloth', cloth: stiff }]);
    await runFor(solver, 0.8);
    const terminal = Math.sqrt((2 * 0.15 * 9.81) / (1.2 * 1.2));
    expect(Math.abs((await solver.step()).speed / terminal - 1)).toBeLessThan(0.05);
  });

  test('wind lifts a curtain downwind, and keeps the solver awake', async () => {
    const solver = await solverWith([curtain, environment({ wind: [0, 0, 2] })]);
    const positions = await runFor(solver, 3, ({ phase }) => expect(phase).toBe('moving'));
    // Drag on the normal speed balances the weight across the cloth: 0.72 (2 cos a)^2 = 1.47 sin a, so a = 51 degrees.
    const hem = pointsOf(positions)[HEM];
    expect(Math.abs((Math.atan2(hem.z, -hem.y) * 180) / Math.PI - 51)).toBeLessThan(4);
  });
});

describe('handling', () => {
  test('a grabbed point follows the hand, and falls back when let go', async () => {
    const target = [0.16, -0.15, 0.2];
    const solver = await solverWith([
      curtain,
      { type: 'grab', point: { cloth: 'sheet', vertex: HEM }, target },
    ]);
    expect(pointsOf(await runFor(solver, 1))[HEM].distanceTo(new Vector3(...target))).toBeLessThan(0.01);
    await solver.edit({ type: 'release' });
    await settle(solver);
    expect(pointsOf((await solver.snapshot())[0].positions)[HEM].y).toBeLessThan(-0.295);
  });

  test('a pin holds its point, until it is taken out', async () => {
    const solver = await solverWith([
      level,
      { type: 'setPins', pins: [{ id: 'pin', cloth: 'sheet', vertex: 0, position: [0, 0.1, 0] }] },
    ]);
    expect(pointsOf(await runFor(solver, 1.5))[0].distanceTo(new Vector3(0, 0.1, 0))).toBeLessThan(1e-4);
    await solver.edit({ type: 'setPins', pins: [] });
    expect(pointsOf(await runFor(solver, 0.5))[0].y).toBeLessThan(-0.2);
  });

  test("an elastic stretches by the cloth's weight over its stiffness", async () => {
    const collider = sphereCollider(0.02);
    collider.positions = collider.positions.map((value, place) => value + (place % 3 === 1 ? 0.2 : 0));
    const lowest = pointsOf(collider.positions).findIndex(({ y }) => y < 0.18001);
    const elastic = {
      id: 'tie',
      from: { collider: 'prop', vertex: lowest },
      to: { cloth: 'sheet', vertex: 0 },
      length: 0.1,
      stiffness: 2,
    };
    const solver = await solverWith([
      level,
      { type: 'setCollider', collider },
      { type: 'setElastics', elastics: [elastic] },
    ]);
    await settle(solver, { limit: 40 });
    const stretch = 0.18 - pointsOf((await solver.snapshot())[0].positions)[0].y - 0.1;
    expect(Math.abs(stretch / ((0.15 * 0.09 * 9.81) / 2) - 1)).toBeLessThan(0.02);
  });

  test('a change of fabric reaches the running cloth', async () => {
    const solver = await solverWith([curtain]);
    const before = pointsOf(await runFor(solver, 0.5))[HEM].y;
    await solver.edit({ type: 'setMaterial', id: 'sheet', material: { ...linearMaterial, warp: [[1, 20]] } });
    const extension = before - pointsOf(await runFor(solver, 1.5))[HEM].y;
    expect(extension).toBeCloseTo((0.15 * 9.81 * 0.09) / 40, 3);
  });

  test('picking finds the nearest vertex from either side, and nothing beside the cloth', () => {
    for (const side of [1, -1]) {
      const hit = pickCloth([curtain.cloth], { origin: [0.163, -0.297, side], direction: [0, 0, -side] });
      expect(hit).toMatchObject({ cloth: 'sheet', vertex: HEM, distance: 1 });
    }
    expect(pickCloth([curtain.cloth], { origin: [1, 0, 1], direction: [0, 0, -1] })).toBeNull();
  });
});

describe('sewing', () => {
  /** Two panels, before and behind an upright axis, with both sides stitched. */
  function tube(width) {
    const panel = gridMesh(width, 0.2, 20, 12);
    const count = panel.flat.length / 2;
    const both = {
      flat: new Float32Array([
        ...panel.flat,
        ...panel.flat.map((value, place) => value + (place % 2 ? 0 : 1)),
      ]),
      triangles: new Uint32Array([
        ...panel.triangles,
        ...panel.triangles.map((vertex) => vertex + count).reverse(),
      ]),
      stitches: new Uint32Array(
        [...Array(13).keys()].flatMap((row) => [
          row * 21,
          row * 21 + count,
          row * 21 + 20,
          row * 21 + 20 + count,
        ]),
      ),
    };
    return {
      ...layCloth(both, jersey, (u, v) => [(u % 1) - width / 2, v, u < 1 ? 0.15 : -0.15]),
      sewn: false,
    };
  }

  test.each([
    ['loose', 0.36],
    ['cut too small', 0.27],
  ])('closes a tube that is %s around a cone, and merges it', async (_, width) => {
    const collider = colliderOf(new CylinderGeometry(0.08, 0.14, 1.2, 48, 12).translate(0, -0.2, 0));
    const cloth = tube(width);
    const solver = await solverWith([
      { type: 'setCollider', collider },
      { type: 'setCloth', cloth },
    ]);
    const phases = new Set();
    expect(await settle(solver, { onFrame: ({ phase }) => phases.add(phase) })).toMatchObject({
      atRest: true,
      notices: [],
    });
    expect([...phases]).toEqual(['sewing', 'settling', 'moving', 'resting']);
    const [{ positions, sewn }] = await solver.snapshot();
    const points = pointsOf(positions);
    expect(sewn).toBe(true);
    for (let end = 0; end < cloth.mesh.stitches.length; end += 2) {
      expect(points[cloth.mesh.stitches[end]]).toEqual(points[cloth.mesh.stitches[end + 1]]);
    }
    const sewnMesh = { positions, triangles: cloth.mesh.triangles };
    expect(countCrossings(sewnMesh, collider) + countCrossings(sewnMesh)).toBe(0);
    expect(Math.hypot(meanOf(cloth.mesh, positions)[0], meanOf(cloth.mesh, positions)[2])).toBeLessThan(0.01);
  });
});

test('a drape that is put back at rest sleeps almost at once, and one in mid-fall does not', async () => {
  const first = await solverWith([curtain]);
  await settle(first);
  const [{ positions }] = await first.snapshot();
  const phaseAfter = async (edit) => {
    const solver = await solverWith([edit]);
    await runFor(solver, 0.35);
    return (await solver.step()).phase;
  };
  expect(await phaseAfter({ type: 'setCloth', cloth: { ...curtain.cloth, positions } })).toBe('resting');
  expect(await phaseAfter(level)).toBe('moving');
});

describe('divergence', () => {
  test('goes back to the last good state, says so, and carries on once the cause is gone', async () => {
    const solver = await solverWith([curtain]);
    await runFor(solver, 2);
    const good = await solver.snapshot();
    await solver.edit(environment({ wind: [0, 0, 1e25] }));
    const notices = [];
    await runFor(solver, 0.2, (report) => notices.push(...report.notices));
    expect(notices[0]).toMatch(/diverged.*gone back to its last good state/);
    expect(notices.at(-1)).toMatch(/waits for you/);
    expect(largestMovement(good, await solver.snapshot())).toBeLessThan(1e-4);
    await solver.edit(environment({ wind: [0, 0, 2] }));
    expect(pointsOf(await runFor(solver, 0.5))[HEM].z).toBeGreaterThan(0.1);
  });
});

describe.skipIf(onGpu)('threads', () => {
  const drop = [
    { type: 'setCollider', collider: sphereCollider(0.1) },
    {
      type: 'setCloth',
      cloth: layCloth(gridMesh(0.5, 0.5, 40, 40), jersey, (u, v) => [u - 0.25, 0.12, v - 0.25]),
    },
  ];

  test('give the same bits as one thread, as does memory that is not shared', async () => {
    const alone = await runFor(await solverWith(drop), 1);
    const team = await solverWith(drop, {}, { ...builtPlatform, threads: 3, cores: 3 });
    // For a while it leaves its cores to a haptic loop.
    expect(await runFor(team, 1, (_report, frame) => team.leaveCore(frame >= 40 && frame < 50))).toEqual(
      alone,
    );
    expect(await runFor(await solverWith(drop, {}, { ...testPlatform, sharedMemory: false }), 1)).toEqual(
      alone,
    );
  });

  test('a worker plays until the cloth rests, wakes on an edit, and drops frames that a restore has outdated', async () => {
    const live = await startClothWorker(builtPlatform);
    onTestFinished(() => live.dispose());
    const frames = [];
    live.onFrame((frame) => frames.push(frame));
    await live.edit(curtain);
    live.play();
    await vi.waitUntil(() => frames.at(-1)?.report.phase === 'resting', { timeout: 60_000 });
    const resting = await live.snapshot();
    await live.edit(environment({ wind: [0, 0, 3] }));
    await vi.waitUntil(() => largestMovement(resting, frames.at(-1).cloths) > 0.1, { timeout: 60_000 });
    void live.edit(environment({ wind: [0, 0, 0] }));
    void live.edit({ type: 'restore', snapshot: resting });
    frames.length = 0;
    await vi.waitUntil(() => frames.length > 2, { timeout: 60_000 });
    for (const { cloths } of frames) expect(largestMovement(resting, cloths)).toBeLessThan(0.001);
  });
});
