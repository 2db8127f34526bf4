import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fabrics } from '../../../src-core/cloth/fabrics';
import { interpolateCurve } from '../../../src-core/cloth/strain-curve';

const positive = (max) => fc.double({ min: max / 1000, max, noNaN: true });

test('a spline passes through its points and never falls', () => {
  const rises = fc.array(fc.tuple(positive(0.1), positive(500)), { minLength: 1, maxLength: 6 });
  const property = fc.property(rises, positive(1e5), (steps, firstSlope) => {
    let [strain, stress] = [0, 0];
    const curve = steps.map(([across, up]) => [(strain += across), (stress += up)]);
    const spline = interpolateCurve(curve, firstSlope);
    for (const [at, value] of curve) expect(spline(at)).toBeCloseTo(value, 6);
    const samples = Array.from({ length: 200 }, (_, index) => spline((strain * index) / 150));
    expect(samples).toEqual(samples.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1 });
});

test.each(fabrics)('$name stiffens as it stretches, and names its source', ({ material, source }) => {
  for (const curve of [material.warp, material.weft, material.shear]) {
    const secants = curve.map(([strain, stress]) => stress / strain);
    expect(secants).toEqual(secants.toSorted((a, b) => a - b));
  }
  expect(source).toMatch(/KES-F|FAST/);
});
