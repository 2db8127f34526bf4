import { describe, expect, test } from 'vitest';
import { findFabric } from '../../../src-core/cloth/fabrics';
import { isotropicMaterial } from '../../../src-core/cloth/material';
import { settle } from '../../../src-core/cloth/settle';
import { gridMesh, irregularMesh, layCloth, linearMaterial, meanOf } from '../../support/cloth-scenes';
import { solverWith } from '../../support/cloth-solver';

const GRAVITY = 9.81;

async function hang(cloth, { timeStep = 1 / 60, gravity = GRAVITY } = {}) {
  const solver = await solverWith(
    [
      { type: 'setCloth', cloth },
      { type: 'setEnvironment', environment: { gravity: [0, -gravity, 0] } },
    ],
    { timeStep },
  );
  expect((await settle(solver)).atRest).toBe(true);
  return (await solver.snapshot())[0].positions;
}

const expectWithin = (value, target, share) => expect(Math.abs(value / target - 1)).toBeLessThan(share);

/** The tip's drop over its reach. The strip runs along the warp, or along the weft if `turned`. */
async function cantilever(gamma, { rows = 20, timeStep, makeMesh = gridMesh, turned = false } = {}) {
  const length = 0.1;
  const spacing = length / rows;
  const bending = (linearMaterial.density * GRAVITY * length ** 3) / gamma;
  const along = (u, v) => (turned ? u : v) - spacing;
  const held = (u, v) => along(u, v) < spacing / 100;
  const mesh = turned
    ? makeMesh(length + spacing, 0.03, rows + 1, rows * 0.3, held)
    : makeMesh(0.03, length + spacing, rows * 0.3, rows + 1, held);
  // The other direction is half as stiff, so that a mix-up of the two would show.
  const [bendingWarp, bendingWeft] = turned ? [bending / 2, bending] : [bending, bending / 2];
  const place = (u, v) => [turned ? v : u, 0, along(u, v)];
  const positions = await hang(layCloth(mesh, { ...linearMaterial, bendingWarp, bendingWeft }, place, held), {
    timeStep,
  });
  const tip = meanOf(mesh, positions, (u, v) => along(u, v) > length - 1e-6);
  return -tip[1] / tip[2];
}

// The elastica under its own weight: theta'' = -Gamma (1 - s) cos(theta), with Gamma = m g L^3 / B.
describe.each([
  [1, 0.1246],
  [10, 1.0668],
  [100, 5.888],
])('a cantilever at Gamma %d', (gamma, exact) => {
  test('droops as the elastica does, whatever the spacing and the time step', async ({ annotate }) => {
    const base = await cantilever(gamma);
    const finer = await cantilever(gamma, { rows: 40 });
    const shorter = await cantilever(gamma, { timeStep: 1 / 120 });
    await annotate(`H/W ${base}; half the spacing ${finer}; half the step ${shorter}; exact ${exact}`);
    for (const ratio of [base, finer, shorter]) expectWithin(ratio, exact, 0.05);
    for (const ratio of [finer, shorter]) expectWithin(ratio, base, 0.05);
  });

  test('does so on irregular triangles, and along the weft', async () => {
    expectWithin(await cantilever(gamma, { makeMesh: irregularMesh }), exact, 0.05);
    expectWithin(await cantilever(gamma, { turned: true }), exact, 0.05);
  });
});

/** A metre of cloth hung from its top edge: how much longer it gets, and how much narrower half way down. */
async function hangStrip(material, { rows = 25, makeMesh = gridMesh, ...options } = {}) {
  const mesh = makeMesh(0.2, 1, rows / 5, rows);
  const positions = await hang(
    layCloth(
      mesh,
      material,
      (u, v) => [u, -v, 0],
      (_, v) => v === 0,
    ),
    options,
  );
  const side = (edge) =>
    meanOf(mesh, positions, (u, v) => Math.abs(u - edge) < 1e-6 && Math.abs(v - 0.6) < 1e-6)[0];
  return {
    extension: -meanOf(mesh, positions, (_, v) => v === 1)[1] - 1,
    widthStrain: (side(0.2) - side(0)) / 0.2 - 1,
  };
}

describe('a hanging strip', () => {
  test('lengthens by m g L^2 / 2k, whatever the mesh and the time step', async ({ annotate }) => {
    const exact = (linearMaterial.density * GRAVITY) / (2 * 2000);
    const extensions = [];
    for (const options of [{}, { rows: 50 }, { timeStep: 1 / 120 }, { makeMesh: irregularMesh }]) {
      extensions.push((await hangStrip(linearMaterial, options)).extension);
    }
    await annotate(`${extensions.join(', ')}; exact ${exact}`);
    for (const extension of extensions) {
      expectWithin(extension, exact, 0.05);
      expectWithin(extension, extensions[0], 0.05);
    }
  });

  test("of an isotropic sheet follows Young's modulus and Poisson's ratio", async () => {
    const sheet = { young: 2e5, poisson: 0.3, density: 500, thickness: 0.001 };
    const { extension, widthStrain } = await hangStrip(isotropicMaterial(sheet));
    const strainAtTop = (sheet.density * GRAVITY) / sheet.young;
    expectWithin(extension, strainAtTop / 2, 0.05);
    expectWithin(widthStrain, -sheet.poisson * strainAtTop * 0.4, 0.05);
  });

  test.each([
    [98.07, 0.014],
    [490.3, 0.0302],
  ])('of plain wool under %d N/m stretches as the instrument read', async (load, strain) => {
    const { material } = findFabric('wool-plain');
    const mesh = gridMesh(0.05, 0.5, 2, 20);
    const cloth = layCloth(
      mesh,
      material,
      (u, v) => [u, -v, 0],
      (_, v) => v === 0,
    );
    // Only the tension just below the clamp is known: the weight of all that hangs from the second row's middle.
    const gravity = load / (material.density * (0.5 - 0.0375));
    const positions = await hang(cloth, { gravity, timeStep: 1 / 240 });
    const heightOf = (row) => meanOf(mesh, positions, (_, v) => Math.abs(v - row * 0.025) < 1e-6)[1];
    expectWithin((heightOf(1) - heightOf(2)) / 0.025 - 1, strain, 0.05);
  });
});
