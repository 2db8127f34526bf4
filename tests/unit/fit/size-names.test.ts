import { expect, test } from 'vitest';
import { designGarment, designNames } from '../../../src-core/dressing/designs';
import { createGarment } from '../../../src-core/dressing/garment';
import { sizeNames } from '../../../src-core/dressing/sizes';
import { sizeLabel, sizesOf } from '../../../src-core/fit';
import { setSizes } from '../../../src-core/pattern/grade-edits';
import { panelOf, patternOf, rectangle } from '../../support/patterns';

const patternWide = (width: number | string, more = {}) =>
  patternOf([panelOf('front', rectangle(width, 0.5))], [], more);

test('a pattern comes in our sizes if it names a tape, and not because it has a fault or a variable of that name', () => {
  for (const name of designNames) expect(sizesOf(designGarment(name))).toEqual(sizeNames);
  for (const width of ['hip / 4', 'waist.height / 3'])
    expect(sizesOf({ pattern: patternWide(width) })).toEqual(sizeNames);
  for (const pattern of [
    patternWide(0.3),
    patternWide(0),
    patternWide('thigh', { variables: { thigh: 0.3 } }),
  ])
    expect(sizesOf({ pattern })).toEqual([]);
});

test('a garment whose size has been renamed is said to be in the sample size, in which it is cut', () => {
  const garment = createGarment(patternWide(0.3), { grade: 'L' });
  setSizes(garment.pattern, ['S', 'M', 'L']);
  expect(sizeLabel(garment)).toBe('L');
  setSizes(garment.pattern, ['36', '38', '40']);
  expect(sizeLabel(garment)).toBe('38');
});
