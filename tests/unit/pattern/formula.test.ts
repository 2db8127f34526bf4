import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src-core/input-error';
import { evaluateFormula } from '../../../src-core/pattern/formula';

const names = new Map([
  ['chest', 0.96],
  ['front.hem.length', 0.5],
]);
const evaluate = (formula: string) => evaluateFormula(formula, (name) => names.get(name), 'here');

test.each([
  ['chest / 4 + 2cm', 0.26],
  ['2 + 3 * 4 - 6 / 2 / 3', 13],
  ['-2 ^ 2', -4],
  ['2 ^ 3 ^ 2', 512],
  ['10 - 4 - 3', 3],
  ['1in + 4.6mm', 0.03],
  ['sin(30deg) * 50%', 0.25],
  ['clamp(front.hem.length, 0, .4) + mix(1, 3, 0.25)', 1.9],
  ['max(1, hypot(3, 4), 2)', 5],
])('%s is %d', (formula, value) => expect(evaluate(formula)).toBeCloseTo(value, 12));

test.each([
  ['chest +', 'expected a number or a name at its end'],
  ['(chest', 'expected ")"'],
  ['chest 4', 'at "4", column 7'],
  ['2km', '"km" is not a unit'],
  ['waist', 'nothing is named "waist"'],
  ['sqrt(1, 2)', 'takes 1'],
  ['1 / 0', 'no finite number'],
  ['process.exit(1)', 'there is no function "process.exit"'],
  ['constructor(1)', 'there is no function'],
  ['('.repeat(100_000), 'too long'],
])('refuses formula %#', (formula, reason) => expect(() => evaluate(formula)).toThrow(reason));

test('any text gives a finite number or an InputError', () => {
  const piece = fc.constantFrom(...'+-*/^(),.% ', '1', '2cm', 'chest', 'min', 'sqrt');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        return Number.isFinite(evaluate(pieces.join('')));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
