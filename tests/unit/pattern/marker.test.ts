import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bounds, crossingsOf, encloses, signedArea } from '../../../src-core/pattern/curve';
import { ring } from '../../../src-core/pattern/polylines';
import { layMarkers } from '../../../src-core/pattern/production/marker';
import { gradedTop } from '../../support/pattern-files';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const lay = (pattern, warnings: string[] = [], names = ['']) =>
  layMarkers(
    pattern,
    names.map((name) => ({ name, inputs: {} })),
    (text) => warnings.push(text),
  );
const on = (width: number, nap = false) => ({ bolts: { Main: { width, nap } } });

test('pieces never overlap, stay on the cloth, and keep to the grain and the nap', () => {
  const star = fc
    .array(fc.integer({ min: 5, max: 30 }), { minLength: 4, maxLength: 9 })
    .map((radii) =>
      loopOf(
        radii.map((radius, index) =>
          [Math.cos, Math.sin].map((along) => (radius / 100) * along((2 * Math.PI * index) / radii.length)),
        ),
      ),
    );
  const panel = fc.record({
    outline: star,
    grain: fc.double({ min: -3, max: 3, noNaN: true }),
    pair: fc.boolean(),
    quantity: fc.integer({ min: 1, max: 2 }),
  });
  fc.assert(
    fc.property(
      fc.array(panel, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 62, max: 150 }),
      fc.boolean(),
      (panels, width, nap) => {
        const [marker] = lay(
          patternOf(
            panels.map(({ outline, ...more }, index) => panelOf(`p${index}`, outline, more)),
            [],
            on(width / 100, nap),
          ),
        );
        expect(marker.pieces).toHaveLength(
          panels.reduce((sum, { pair, quantity }) => sum + quantity * (pair ? 2 : 1), 0),
        );
        const { low, high } = bounds(marker.pieces.flatMap(({ cut }) => cut));
        expect(Math.min(...low)).toBeGreaterThan(-1e-9);
        expect(high[0]).toBeCloseTo(marker.length, 9);
        expect(high[1]).toBeLessThan(width / 100 + 1e-9);
        marker.pieces.forEach(({ cut, grain }, index) => {
          expect(nap ? grain[0] : Math.abs(grain[0])).toBeCloseTo(1, 9);
          for (const other of marker.pieces.slice(0, index)) {
            expect(crossingsOf(ring(cut), ring(other.cut))).toEqual([]);
            expect(encloses([cut], ...other.cut[0]) || encloses([other.cut], ...cut[0])).toBe(false);
          }
        });
      },
    ),
    { seed: 3, numRuns: 25 },
  );
});

test('six rectangles that fit three abreast take two lengths and a gap', () => {
  const [marker] = lay(patternOf([panelOf('a', rectangle(0.44, 0.5), { quantity: 6 })], [], on(1.4)));
  expect(marker.length).toBeCloseTo(1.003, 6);
  expect(marker.efficiency).toBeCloseTo((6 * 0.22) / (1.4 * 1.003), 6);
});

test('without a nap, gores are dovetailed and take less cloth', () => {
  const gore = panelOf(
    'gore',
    loopOf([
      [-0.2, 0],
      [0.2, 0],
      [0.04, 0.7],
      [-0.04, 0.7],
    ]),
    { quantity: 5 },
  );
  const [free, napped] = [false, true].map((nap) => lay(patternOf([gore], [], on(1.45, nap)))[0].length);
  expect(free).toBeLessThan(0.72);
  expect(napped).toBeGreaterThan(1);
});

test('each material has its marker, with one garment of each size; a pair is a left and a right', () => {
  const [main, lace] = lay(gradedTop(), [], ['S', 'XL']);
  expect(main.pieces.map(({ name, size }) => name + size)).toEqual(['FrontS', 'FrontXL']);
  expect(lace.material).toBe('Lace');
  expect(lace.pieces.map(({ cut }) => Math.sign(signedArea(cut)))).toEqual([1, -1, 1, -1]);
});

test('a piece wider than its cloth is named, and the other markers are still laid', () => {
  const warnings: string[] = [];
  expect(lay({ ...gradedTop(), ...on(0.5) }, warnings).map(({ material }) => material)).toEqual(['Lace']);
  expect(warnings).toEqual([
    expect.stringMatching(/Front: it is 5\d\.\d cm across the grain, and Main is 50\.0 cm wide/),
  ]);
});
