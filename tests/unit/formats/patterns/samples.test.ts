import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { curveLength, polyline } from '../../../../src-core/pattern/curve';
import { draftPattern, panelArea } from '../../../../src-core/pattern/draft';
import { reviewSeams } from '../../../../src-core/pattern/sewing/review';
import { suggestSeams } from '../../../../src-core/pattern/sewing/suggest';
import {
  cutAreas,
  garmentSamples,
  hasGarmentSamples,
  mismatch,
  piecesOf,
  read,
  stretchesOf,
  write,
} from '../../../support/pattern-files';

const sample = (file: string, options = {}) => read(readFileSync(join(garmentSamples, file)), file, options);
const INCH = 0.0254;

describe.skipIf(!hasGarmentSamples)('files by other tools (skipped without ../shared/samples)', () => {
  // Metres in the file's unit, and the areas and lengths that the samples' own page lists, in that unit.
  test.each([
    ['dxf/clo-box.dxf', 1, INCH, [9300], [393.7]],
    ['dxf/clo-pattern.dxf', 9, 0.001, [158187.5, 2394.8, 171921.9], [1824.01, 334.37, 1911.09]],
    ['dxf/clo2-pattern.dxf', 9, 0.001, [1581.9, 23.9, 1719.2], [182.4, 33.44, 191.11]],
    ['dxf/graded-half-piece.dxf', 2, INCH, [219.98, 90], []],
    ['svg/freesewing-aaron.svg', 4, 0.001, [], [1744.1, 1759.6]],
    ['svg/freesewing-brian.svg', 3, 0.001, [], [1770, 1751, 1797.8]],
  ])(
    '%s has its listed size, and again after export and import',
    async (file, count, unit, areas, lengths) => {
      const { pattern } = await sample(file);
      const again = await Promise.all(
        ([{ format: 'dxf' }, { format: 'dxf', dialect: 'astm', unit: 'in' }, { format: 'svg' }] as const).map(
          async (options) =>
            (await read((await write(pattern, options)).bytes, `again.${options.format}`)).pattern,
        ),
      );
      for (const each of [pattern, ...again]) {
        expect(each.panels.map(({ name }) => name)).toEqual(pattern.panels.map(({ name }) => name));
        expect(each.panels).toHaveLength(count);
        const measured = [
          ...cutAreas(each)
            .slice(0, areas.length)
            .map((area) => area / unit ** 2),
          ...piecesOf(each)
            .slice(0, lengths.length)
            .map(({ edges }) => curveLength(polyline(edges.flat())) / unit),
        ];
        expect(mismatch(measured, [...areas, ...lengths])).toBeLessThan(0.005);
        expect(mismatch(cutAreas(each), cutAreas(pattern))).toBeLessThan(0.005);
        expect(piecesOf(each).flatMap(({ notches }) => notches)).toHaveLength(
          piecesOf(pattern).flatMap(({ notches }) => notches).length,
        );
      }
    },
  );

  test('centimetres marked METRIC get a warning, and the unit that it names mends them', async () => {
    const [right, wrong] = await Promise.all([sample('dxf/clo-pattern.dxf'), sample('dxf/clo2-pattern.dxf')]);
    expect(right.warnings).toEqual([]);
    expect(wrong.warnings).toEqual([expect.stringMatching(/7\.3 cm.*centimetres.*72\.9 cm/)]);
    const mended = await sample('dxf/clo2-pattern.dxf', { unit: wrong.likelyUnit });
    expect(mended.warnings).toEqual([]);
    expect(mismatch(cutAreas(mended.pattern), cutAreas(right.pattern))).toBeLessThan(0.001);
  });

  test('stacked sizes become grade rules, and a half piece a panel on the fold', async () => {
    const { pattern } = await sample('dxf/graded-half-piece.dxf');
    expect(pattern.grading).toMatchObject({ sizes: ['34', '36', '38'], sample: '36' });
    expect(pattern.panels[0]).toMatchObject({ fold: expect.any(String), quantity: 2 });
    expect(
      mismatch(
        ['34', '38'].map((size) => cutAreas(pattern, size)[1] / INCH ** 2),
        [28 * 3, 32 * 3],
      ),
    ).toBeLessThan(1e-4);
  });

  test('the seams suggested for the T-shirt join the right panels, untwisted', async () => {
    const { pattern } = await sample('dxf/clo-pattern.dxf');
    const stretches = stretchesOf(pattern);
    const suggestions = suggestSeams(pattern, stretches);
    const reviews = reviewSeams(
      suggestions.map((each, index) => ({ ...each, id: `${index}` })),
      stretches,
    );
    expect(reviews.filter(({ twisted, shares }) => twisted || shares.length)).toEqual([]);
    const joined = suggestions.map(
      ({ kind, sides }) =>
        `${kind} ${[...new Set(sides.flat().map(({ panel }) => panel.replace('piece', '')))].sort()}`,
    );
    expect(joined).toEqual(
      expect.arrayContaining([
        'Shoulder 11,7',
        'Shoulder 37,38',
        'Sleeve 11,36,7',
        'Sleeve 37,38,39',
        'Closing seam 36',
        'Closing seam 39',
      ]),
    );
    expect(
      joined
        .filter((each) => each.startsWith('Lengthwise'))
        .map((each) => each.split(' ')[2])
        .sort(),
    ).toEqual(['11,37', '11,7', '37,38', '38,7']);
  });

  test.each(['shirt_mean', 'hoody_mean', 'flare_skirt', 'standing_lapel_fix'])(
    'GarmentCode %s comes back from our file as it was',
    async (name) => {
      const { pattern } = await sample(`garmentcode/${name}_specification.json`);
      const again = (await read((await write(pattern, { format: 'json' })).bytes, 'again.json')).pattern;
      expect(again.seams).toEqual(pattern.seams);
      expect(again.panels.map(({ flipped }) => flipped)).toEqual(
        pattern.panels.map(({ flipped }) => flipped),
      );
      expect(
        mismatch(draftPattern(again).panels.map(panelArea), draftPattern(pattern).panels.map(panelArea)),
      ).toBeLessThan(0.002);
    },
  );
});
