import fc from 'fast-check';
import { expect, test } from 'vitest';
import { displayUnit, formatQuantity, lengthUnits, parseQuantity } from '../../../src-core/document/units';

test.each([
  ['98cm', 'length', 0.98],
  [' 980 MM ', 'length', 0.98],
  ['1,72 m', 'length', 1.72],
  ['0,125 m', 'length', 0.125],
  [`5' 7"`, 'length', 1.7018],
  ['5′7', 'length', 1.7018],
  ['5 ft 7 inches', 'length', 1.7018],
  ['32 1/2 in', 'length', 0.8255],
  ['−4cm', 'length', -0.04],
  ['90°', 'angle', Math.PI / 2],
  ['36 km/h', 'speed', 10],
  ['25%', 'fraction', 0.25],
  ['0.25', 'fraction', 0.25],
])('reads %s', (text, quantity, value) => {
  expect(parseQuantity(text, quantity, { place: 'here' })).toBeCloseTo(value, 9);
});

test.each([
  ['98', 'needs a unit'],
  ['98 kg', '"kg" is not a unit'],
  ['1,720 mm', 'thousands or decimals'],
  ['1m 72', 'lacks its last unit'],
  ['1.2.3cm', 'not a number'],
  ['9 8cm', 'not a number'],
  ['1/0 in', 'not a number'],
  ['', 'not a number'],
])('refuses "%s"', (text, reason) => {
  expect(() => parseQuantity(text, 'length', { place: 'chest' })).toThrow(new RegExp(`^chest: .*${reason}`));
});

test('what is shown reads back to within its last digit', () => {
  const quantities = fc.constantFrom('length', 'angle', 'speed', 'years', 'fraction', 'number');
  const values = fc.double({ min: -50, max: 50, noNaN: true });
  fc.assert(
    fc.property(values, quantities, fc.constantFrom(...lengthUnits), (value, quantity, length) => {
      const { scale, decimals } = displayUnit(quantity, length);
      const read = parseQuantity(formatQuantity(value, quantity, length), quantity, { place: '' });
      expect(Math.abs(read - value)).toBeLessThan(0.501 * scale * 10 ** -decimals);
    }),
    { seed: 1 },
  );
});
