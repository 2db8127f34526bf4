import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { MEAN_FIBRE, rigiditiesOf, sectionOf } from '../../../src-core/hair/fibre';
import { GpuRods } from '../../../src-core/hair/gpu/gpu-rods';
import { packRods } from '../../../src-core/hair/gpu/rod-set';
import { chainThrough, holdShape } from '../../../src-core/hair/joints';
import { FREE_FALL } from '../../../src-core/hair/rod-model';
import { Rods } from '../../../src-core/hair/rods';
import { testGpu } from '../../support/gpu';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

// A round fibre of 80 µm: EI = 7.821e-9 N m², and 6.535e-6 kg in a metre.
const ROUND = { ...MEAN_FIBRE, diameter: 80e-6, ellipticity: 1 };
const RIGIDITY = 7.821e-9 / 6.535e-6;
const lengthFor = (gamma: number) => Math.cbrt((gamma * RIGIDITY) / 9.81);

const backEnds = [
  { name: 'CPU', create: (rods) => Rods.create(testPlatform, rods) },
  ...(testGpu ? [{ name: 'GPU', create: (rods) => GpuRods.create(testGpu.device, packRods(rods)) }] : []),
];

describe.each(backEnds)('on the $name', ({ create }) => {
  /** Guides from a function of the guide and the share of its length. */
  function rodsOf(
    count: number,
    at: (guide: number, share: number) => number[],
    { segments = 16, fibre = ROUND, held = false, hairs = 0 } = {},
  ) {
    const rods = Array.from({ length: count }, (_, guide) => {
      const points = Array.from(
        { length: segments + 1 },
        (_, point) => new Vector3(...at(guide, point / segments)),
      );
      const chain = chainThrough(points, new Quaternion());
      if (held) holdShape(chain, rigiditiesOf(fibre), FREE_FALL);
      return {
        ...chain,
        root: points[0].toArray(),
        rigidities: rigiditiesOf(fibre),
        section: hairs * sectionOf(fibre),
      };
    });
    return create(rods);
  }

  async function rod(length: number, segments: number, way = [0, 0, 1], options = {}, settings = {}) {
    const rods = await rodsOf(1, (_, share) => way.map((each) => each * share * length), {
      segments,
      ...options,
    });
    Object.assign(rods.settings, settings);
    return rods;
  }

  async function run(rods: Rods, seconds: number) {
    for (let frame = 0; frame < seconds * 60; frame++) rods.step(1 / 60);
    return rods.snapshot();
  }

  const tipOf = async (rods) => [...(await rods.snapshot()).positions.slice(-3)];
  const error = (actual: number, expected: number) => Math.abs(actual / expected - 1);

  /** From the times at which the tip passes the straight line, in one direction. */
  async function frequencyOf(rods: Rods, axis: number, expected: number) {
    const step = 1 / expected / 400;
    Object.assign(rods.settings, { drag: 0, relaxation: 0, longestStep: step });
    const passes: number[] = [];
    for (let count = 0, last = (await tipOf(rods))[axis]; passes.length < 4 && count < 4000; count++) {
      rods.step(step);
      const now = (await tipOf(rods))[axis];
      if (last < 0 && now >= 0) passes.push((count + last / (last - now)) * step);
      last = now;
    }
    return 3 / (passes[3] - passes[0]);
  }

  test.each([16, 32])('a clamped strand of %i segments droops as the elastica does', async (segments) => {
    for (const [gamma, reach, droop] of [
      [0.1, 0.9999, 0.0125],
      [1, 0.9912, 0.1235],
      [5, 0.8467, 0.4959],
      [20, 0.4452, 0.8299],
      [100, 0.1592, 0.9375],
    ]) {
      const rods = await rod(lengthFor(gamma), segments, undefined, {}, { drag: 10 });
      await run(rods, 3);
      const [, y, z] = (await tipOf(rods)).map((value) => value / lengthFor(gamma));
      console.log(`${segments} segments, gamma ${gamma}: droop ${(-y).toFixed(4)}, reach ${z.toFixed(4)}`);
      expect(Math.max(error(-y, droop), error(z, reach)), `gamma ${gamma}`).toBeLessThan(0.05);
    }
  });

  test.each([16, 32])(
    'a strand of %i segments swings at the beam’s frequency, and a long one at the chain’s',
    async (segments) => {
      for (const [length, expected] of [
        [0.02, 48.4],
        [0.05, 7.74],
      ]) {
        const rods = await rod(length, segments, undefined, {}, { gravity: [0, -1, 0], drag: 50 });
        await run(rods, 1);
        rods.settings.gravity = [0, 0, 0];
        const frequency = await frequencyOf(rods, 1, expected);
        console.log(`${segments} segments, ${length} m: ${frequency.toFixed(3)} Hz`);
        expect(error(frequency, expected)).toBeLessThan(0.05);
      }
      // The chain is the limit of no stiffness.
      const chain = await rod(
        0.3,
        segments,
        [0, -1, 0],
        { fibre: { ...ROUND, youngModulus: 1e4 } },
        { gravity: [-0.3, -9.81, 0], drag: 10 },
      );
      await run(chain, 3);
      chain.settings.gravity = [0, -9.81, 0];
      const frequency = await frequencyOf(chain, 0, 1.094);
      console.log(`${segments} segments, chain: ${frequency.toFixed(3)} Hz`);
      expect(error(frequency, 1.094)).toBeLessThan(0.05);
    },
  );

  test('an upright strand stands below Greenhill’s length, and falls above it', async () => {
    const [short, long] = await Promise.all(
      [7.4, 8.3].map((gamma) => rod(lengthFor(gamma), 16, [0, 1, 0], {}, { gravity: [0.001, -9.81, 0] })),
    );
    for (const rods of [short, long]) await run(rods, 10);
    expect((await tipOf(short))[0]).toBeLessThan(0.001);
    expect((await tipOf(long))[0]).toBeGreaterThan(0.02);
  });

  test('an elliptic strand bends more easily one way, by the square of its ellipticity', async () => {
    const fibre = { ...ROUND, ellipticity: 1.6 };
    const rods = await rod(0.02, 16, undefined, { fibre }, { gravity: [-9.81, -9.81, 0] });
    await run(rods, 1);
    expect((await tipOf(rods))[1] / (await tipOf(rods))[0]).toBeCloseTo(1.6 ** 2, 2);
  });

  test('a coil stretches under its weight as a spring does, by twisting, and comes back without it', async () => {
    const [radius, turns] = [0.002, 4];
    const coil = (_, share) => [
      radius * Math.cos(2 * Math.PI * turns * share),
      -0.001 * share,
      radius * Math.sin(2 * Math.PI * turns * share),
    ];
    const rods = await rodsOf(1, coil, { segments: 96 });
    const natural = (await rods.snapshot()).positions;
    const lastTurn = ({ positions }) =>
      positions.slice(-24 * 3).reduce((sum, value, index) => sum + (index % 3 === 1 ? value / 24 : 0), 0);
    const before = lastTurn({ positions: natural });
    // Each length of wire twists under the weight below it: the drop at s is g R² (L s - s² / 2) / (GJ / mass a metre).
    const [length, torsion] = [2 * Math.PI * radius * turns, (RIGIDITY * 2 * 0.89) / 3.89];
    const drop = ((9.81 * radius ** 2 * length ** 2) / torsion) * (1 / 2 - 1 / 96);
    expect(error(before - lastTurn(await run(rods, 1)), drop)).toBeLessThan(0.05);
    rods.settings.gravity = [0, 0, 0];
    expect(largestGap((await run(rods, 1)).positions, natural)).toBeLessThan(1e-6);
  });

  test('wind holds a limp strand out at the angle where drag balances weight', async () => {
    const rods = await rod(
      0.3,
      16,
      [0, -1, 0],
      { fibre: { ...ROUND, youngModulus: 1e4 } },
      { wind: [2, 0, 0], drag: 4 },
    );
    await run(rods, 6);
    expect((await tipOf(rods))[0] / -(await tipOf(rods))[1]).toBeCloseTo((4 * 2) / 9.81, 2);
  });

  test('a style keeps its shape when gravity starts, even one that stands up; without holding, it falls', async () => {
    const style = (strand, share) =>
      strand
        ? [
            0.1 * Math.sin(strand * 0.4 * share),
            0.25 * share * Math.cos(strand * 0.4),
            0.02 * Math.sin(9 * share),
          ]
        : [0, 0.2 * share, 0];
    for (const held of [true, false]) {
      const rods = await rodsOf(9, style, { fibre: MEAN_FIBRE, held });
      const styled = (await rods.snapshot()).positions;
      rods.settings.wind = [1, 0, 0.5];
      await run(rods, 0.2);
      rods.settings.wind = [0, 0, 0];
      const sag = largestGap((await run(rods, 6)).positions, styled);
      expect(held ? sag < 0.001 : sag > 0.1).toBe(true);
    }
  });

  test('a strand of no length stays a number', async () => {
    expect((await run(await rod(0, 16), 0.2)).positions.every((value) => Math.abs(value) < 0.002)).toBe(true);
  });

  test('hair has bulk: a crowded bundle spreads, and a thin one does not', async () => {
    const bundle = (guide, share) => [0.002 * (guide % 10), -0.3 * share, 0.002 * Math.floor(guide / 10)];
    const widths = [];
    for (const hairs of [1, 1000]) {
      const { positions } = await run(await rodsOf(100, bundle, { fibre: MEAN_FIBRE, hairs }), 3);
      const across = positions.filter((_, index) => index % 51 === 30);
      widths.push(Math.max(...across) - Math.min(...across));
    }
    expect(widths[0]).toBeCloseTo(0.018, 4);
    expect(widths[1]).toBeGreaterThan(0.035);
  });
});
