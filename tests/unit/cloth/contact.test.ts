import { BoxGeometry, Euler, PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { findFabric } from '../../../src-core/cloth/fabrics';
import { furtherMovement, settle } from '../../../src-core/cloth/settle';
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
import { runFor, solverWith } from '../../support/cloth-solver';

const wool = findFabric('wool-plain').material;
const floor = { type: 'setEnvironment', environment: { floor: 0 } };
const square = gridMesh(0.5, 0.5, 32, 32);
const sheetAt = (height, id) => layCloth(square, wool, (u, v) => [u - 0.25, height, v - 0.25], undefined, id);
const meshAt = ({ triangles }, positions) => ({ positions, triangles });

describe('cloth against cloth', () => {
  test.each(['silk-twill', 'stretch-jersey', 'denim'])(
    'a sheet of %s dropped into a heap never passes through itself',
    async (name) => {
      const mesh = gridMesh(0.4, 0.9, 24, 54);
      // Rolled most of the way round and leaning, in a vacuum: it lands on itself at 4 m/s.
      const place = (u, v) => [
        0.09 * Math.cos(11 * u + 3 * v) + 0.03 * Math.sin(9 * v),
        v + 0.2,
        0.09 * Math.sin(11 * u + 3 * v),
      ];
      const solver = await solverWith([
        { type: 'setEnvironment', environment: { floor: 0, airDensity: 0 } },
        { type: 'setCloth', cloth: layCloth(mesh, findFabric(name).material, place) },
      ]);
      const positions = await runFor(solver, 1.5, async ({ notices }, frame) => {
        expect(notices).toEqual([]);
        expect(countCrossings(meshAt(mesh, (await solver.snapshot())[0].positions)), `frame ${frame}`).toBe(
          0,
        );
      });
      const heights = pointsOf(positions).map(({ y }) => y);
      expect(Math.min(...heights)).toBeGreaterThan(0);
      expect(Math.max(...heights)).toBeLessThan(0.25);
    },
  );

  test('one cloth comes to lie on another', async () => {
    const upper = layCloth(
      gridMesh(0.3, 0.3, 17, 17),
      wool,
      (u, v) => [u - 0.15, 0.3, v - 0.15],
      undefined,
      'upper',
    );
    const solver = await solverWith([
      floor,
      { type: 'setCloth', cloth: sheetAt(0.01) },
      { type: 'setCloth', cloth: upper },
    ]);
    expect((await settle(solver)).atRest).toBe(true);
    const [below, above] = await solver.snapshot();
    expect(meanOf(upper.mesh, above.positions)[1] - meanOf(square, below.positions)[1]).toBeCloseTo(0.002, 3);
  });

  test('cloth that starts through other cloth works itself free', async () => {
    const lower = layCloth(square, wool, (u, v) => [u - 0.25, 0, v - 0.25]);
    const dent = (u, v) => 0.01 - 0.025 * Math.exp(-((u - 0.24) ** 2 + (v - 0.26) ** 2) / 0.004);
    const upper = layCloth(square, wool, (u, v) => [u - 0.245, dent(u, v), v - 0.247], undefined, 'upper');
    const solver = await solverWith([
      { type: 'setEnvironment', environment: { gravity: [0, 0, 0] } },
      { type: 'setCloth', cloth: lower },
      { type: 'setCloth', cloth: upper },
    ]);
    expect((await solver.query('statistics', null)).crossings).toBeGreaterThan(20);
    await runFor(solver, 1);
    const [first, second] = (await solver.snapshot()).map(({ positions }) => meshAt(square, positions));
    expect(countCrossings(first, second) + countCrossings(second, first)).toBe(0);
  });
});

describe('cloth against colliders', () => {
  const insideOut = (collider) => ({ ...collider, triangles: collider.triangles.slice().reverse() });
  test.each([
    ['a sphere', sphereCollider(0.12)],
    ['a sphere that is inside out', insideOut(sphereCollider(0.12))],
    ['the corners of a box', colliderOf(new BoxGeometry(0.2, 0.24, 0.2).rotateY(0.4))],
    [
      'the back of an open surface',
      colliderOf(new PlaneGeometry(0.3, 0.3).rotateX(Math.PI / 2).translate(0, 0.12, 0)),
    ],
  ])('comes to rest on %s', async (_, collider) => {
    const solver = await solverWith([
      { type: 'setCollider', collider },
      { type: 'setCloth', cloth: sheetAt(0.16) },
    ]);
    expect((await settle(solver)).atRest).toBe(true);
    expect(await furtherMovement(solver)).toBeLessThan(0.002);
    const [{ positions }] = await solver.snapshot();
    expect(countCrossings(meshAt(square, positions), collider)).toBe(0);
    const centre = pointsOf(positions)[(33 * 33 - 1) / 2];
    expect(centre.y).toBeGreaterThan(0.12);
    expect(centre.y).toBeLessThan(0.13);
  });

  test('is pushed out of a collider that appears around it', async () => {
    const collider = sphereCollider(0.2);
    const solver = await solverWith([
      { type: 'setCloth', cloth: sheetAt(0.185) },
      { type: 'setCollider', collider },
    ]);
    expect((await solver.query('statistics', null)).penetrations).toBeGreaterThan(100);
    const positions = await runFor(solver, 0.5);
    expect(Math.min(...pointsOf(positions).map((point) => point.length()))).toBeGreaterThan(0.2);
  });

  test('is lifted and carried by a collider that moves', async () => {
    const collider = sphereCollider(0.12);
    const solver = await solverWith([
      { type: 'setCollider', collider },
      { type: 'setCloth', cloth: sheetAt(0.13) },
    ]);
    await runFor(solver, 1);
    const shift = [0.3, 0.5, 0];
    const moved = collider.positions.map((value, place) => value + shift[place % 3]);
    await solver.edit({ type: 'moveCollider', id: collider.id, positions: moved, duration: 1.5 });
    const positions = await runFor(solver, 2.5);
    expect(countCrossings(meshAt(square, positions), meshAt(collider, moved))).toBe(0);
    const centre = pointsOf(positions)[(33 * 33 - 1) / 2];
    expect(Math.hypot(centre.x - 0.3, centre.y - 0.623, centre.z)).toBeLessThan(0.03);
  });
});

describe('friction', () => {
  /** The acceleration of a patch on a floor that is tilted, by tilting gravity, to this slope. */
  async function slide(slope) {
    const mesh = gridMesh(0.1, 0.1, 6, 6);
    const solver = await solverWith([
      floor,
      { type: 'setCloth', cloth: layCloth(mesh, linearMaterial, (u, v) => [u, 0.004, v]) },
    ]);
    await runFor(solver, 0.5);
    await solver.edit({ type: 'setEnvironment', environment: { gravity: [9.81 * slope, -9.81, 0] } });
    const places = [];
    for (let look = 0; look < 3; look++) places.push(meanOf(mesh, await runFor(solver, 0.4))[0]);
    return { acceleration: (places[2] - 2 * places[1] + places[0]) / 0.16, travel: places[2] - 0.05 };
  }

  test('holds without creep below the friction angle', async () => {
    expect((await slide(0.9 * linearMaterial.friction)).travel).toBeLessThan(1e-4);
  });

  test("lets go above it, at Coulomb's acceleration", async () => {
    const exact = 9.81 * (0.6 - linearMaterial.friction);
    expect(Math.abs((await slide(0.6)).acceleration / exact - 1)).toBeLessThan(0.1);
  });
});

test('flat cloth has no crossings, however it is turned', async () => {
  const mesh = gridMesh(1, 1, 24, 24);
  for (const turn of [0.3, 0.8, 1.9]) {
    const place = (u, v) => new Vector3(u, 0, v).applyEuler(new Euler(turn, 2 * turn, 0.4)).toArray();
    const solver = await solverWith([{ type: 'setCloth', cloth: layCloth(mesh, wool, place) }]);
    expect(await solver.query('statistics', null)).toMatchObject({ crossings: 0 });
  }
});
