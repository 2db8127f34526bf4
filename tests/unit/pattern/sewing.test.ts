import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { measurementsOf } from '../../../src-core/dressing/cutting';
import { designGarment } from '../../../src-core/dressing/designs';
import { draftPattern } from '../../../src-core/pattern/draft';
import { makeSeam, rangesBetween } from '../../../src-core/pattern/sewing/make-seam';
import { reviewSeams } from '../../../src-core/pattern/sewing/review';
import { backwards, sewnSides, sideLength } from '../../../src-core/pattern/sewing/stretches';
import { suggestSeams } from '../../../src-core/pattern/sewing/suggest';
import { bodyOf } from '../../support/figures';
import { stretchesOf } from '../../support/pattern-files';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const range = (panel: string, edge: string, from = 0, to = 1, more = {}) => ({
  panel,
  edge,
  from,
  to,
  ...more,
});
const two = (more = {}) =>
  patternOf([panelOf('a', rectangle(0.4, 0.5), more), panelOf('b', rectangle(0.46, 0.5), more)]);
const sew = (pattern, first, second) =>
  pattern.seams.push(makeSeam(pattern, stretchesOf(pattern), [first, second])) && pattern.seams.at(-1);
const review = (pattern) => reviewSeams(pattern.seams, stretchesOf(pattern));

test('side by side, the top of one edge meets the top of the other, whichever way they were picked or wound', () => {
  fc.assert(
    fc.property(fc.boolean(), fc.boolean(), fc.boolean(), (up, down, clockwise) => {
      const pattern = two();
      if (clockwise)
        pattern.panels[1].outline = loopOf([
          [0.46, 0],
          [0, 0],
          [0, 0.5],
          [0.46, 0.5],
        ]) as never;
      const { sides } = sew(
        pattern,
        [range('a', 'e1', +up, +!up)],
        [range('b', clockwise ? 'e1' : 'e3', +down, +!down)],
      );
      const [a, b] = draftPattern(pattern).seams[0].sides.map(
        ([{ edge, from }]) => edge.curve.points[from][1],
      );
      expect(a).toBe(b);
      expect(review(pattern)[0].twisted).toBe(false);
      sides[1] = backwards(sides[1]);
      expect(review(pattern)[0].twisted).toBe(true);
    }),
    { seed: 4, numRuns: 24 },
  );
});

test('one edge to many: they are put in the order in which the seams already join them', () => {
  const pattern = two();
  pattern.panels.push(patternOf([panelOf('band', rectangle(0.86, 0.04))]).panels[0]);
  sew(pattern, [range('a', 'e1')], [range('b', 'e3')]);
  const { sides } = sew(pattern, [range('band', 'e0')], [range('b', 'e2'), range('a', 'e2', 1, 0)]);
  expect(sides[1]).toEqual([range('a', 'e2', 1, 0), range('b', 'e2', 1, 0)]);
  expect(review(pattern)[1]).toMatchObject({ twisted: false, uneven: false, ease: expect.closeTo(0, 9) });
});

test('a pocket lies on its line as it is drawn', () => {
  const pattern = two();
  pattern.panels[0].lines = [{ edges: [{ id: 'line', start: [0.3, 0.1] }], end: [0.1, 0.1] }];
  expect(sew(pattern, [range('b', 'e0')], [range('a', 'line')]).sides[1]).toEqual([range('a', 'line', 1, 0)]);
});

test('a seam between pairs is sewn on both sides, but not one that joins a pair’s two halves', () => {
  const pattern = two({ pair: true });
  expect(sew(pattern, [range('a', 'e1')], [range('b', 'e3')]).symmetric).toBe(true);
  expect(
    sew(pattern, [range('a', 'e3')], [range('a', 'e3', 0, 1, { mirrored: true })]).symmetric,
  ).toBeUndefined();
  expect(draftPattern(pattern).seams).toHaveLength(3);
  expect(review(pattern).some(({ twisted, shares }) => twisted || shares.length)).toBe(false);
});

test('ease, an uneven seam and a stretch sewn twice are told apart', () => {
  const pattern = two();
  sew(pattern, [range('a', 'e2')], [range('b', 'e0')]);
  expect(review(pattern)[0]).toMatchObject({ ease: expect.closeTo(0.15, 9), uneven: true, shares: [] });
  pattern.panels[1].outline[0].gathered = true;
  sew(pattern, [range('a', 'e2', 0.9, 1)], [range('b', 'e1', 0, 0.08)]);
  expect(review(pattern)).toMatchObject([
    { uneven: false, shares: ['seam2'] },
    { uneven: false, shares: ['seam1'] },
  ]);
  expect(() => sew(pattern, [range('a', 'e0')], [range('a', 'e0', 0.5, 1)])).toThrow(
    'cannot be sewn to itself',
  );
});

test('from point to point, the two ways round make up the outline', () => {
  const stretches = stretchesOf(two());
  const place = fc
    .tuple(fc.nat(3), fc.nat(10))
    .map(([edge, tenths]) => ({ edge: `e${edge}`, fraction: 0.05 + tenths * 0.09 }));
  fc.assert(
    fc.property(place, place, (start, end) => {
      fc.pre(start.edge !== end.edge || start.fraction !== end.fraction);
      const [short, long] = [false, true].map((longer) =>
        sideLength(
          stretches.side(
            rangesBetween(stretches, range('a', start.edge, start.fraction, start.fraction), end, longer)!,
          ),
        ),
      );
      expect(short).toBeLessThanOrEqual(long);
      expect(short + long).toBeCloseTo(1.8, 9);
    }),
    { seed: 5 },
  );
});

test('a darted skirt gets its darts, sides and waistband, and no seam on its hems', () => {
  const half = (id: string) =>
    panelOf(
      id,
      loopOf([
        [0, 0],
        [0.27, 0],
        [0.21, 0.55],
        [0.12, 0.55],
        [0.105, 0.44],
        [0.09, 0.55],
        [0, 0.55],
      ]),
      { fold: 'e6' },
    );
  const pattern = patternOf([half('front'), half('back'), panelOf('band', rectangle(0.72, 0.04))]);
  const suggestions = suggestSeams(pattern, stretchesOf(pattern));
  expect(suggestions.map(({ kind, symmetric }) => [kind, !!symmetric])).toEqual([
    ['Dart', true],
    ['Dart', true],
    ['Lengthwise seam', true],
    ['Crosswise seam', false],
    ['Closing seam', false],
  ]);
  pattern.seams = suggestions.map((each, index) => ({ ...each, id: `${index}` }));
  expect(review(pattern).filter(({ twisted, uneven, shares }) => twisted || uneven || shares.length)).toEqual(
    [],
  );
  expect(suggestSeams(pattern, stretchesOf(pattern))).toEqual([]);
});

test.each(['t-shirt', 'hoodie', 'dress'] as const)(
  'the %s, unpicked, is given its own seams again, less the pocket’s',
  async (name) => {
    const { pattern } = designGarment(name);
    const bare = { ...pattern, seams: [] };
    const suggestions = suggestSeams(bare, stretchesOf(bare, measurementsOf(await bodyOf(defaultRecipe()))));
    const sewn = (seams) =>
      seams
        .flatMap(sewnSides)
        .flat(2)
        .map(({ panel, edge, mirrored }) => `${panel}.${edge}.${!!mirrored}`)
        .sort();
    expect(sewn(suggestions)).toEqual(sewn(pattern.seams.filter(({ id }) => !id.startsWith('pocket'))));
    const joins = (seams) =>
      new Set(
        seams.flatMap(({ sides: [first, second] }) =>
          first.flatMap((a) => second.map((b) => [a.panel, b.panel].sort().join())),
        ),
      );
    expect([...joins(suggestions)].filter((each) => !joins(pattern.seams).has(each))).toEqual([]);
  },
);

test('an upper and an under sleeve are sewn to each other, not each to itself', () => {
  const sleeve = (name: string, width: number) => ({
    ...panelOf(name.split(' ')[0], rectangle(width, 0.5)),
    name,
  });
  const pattern = patternOf([sleeve('Upper sleeve', 0.24), sleeve('Under sleeve', 0.15)]);
  const joined = suggestSeams(pattern, stretchesOf(pattern)).map(({ sides }) =>
    sides.flat().map(({ panel }) => panel),
  );
  expect(joined).toEqual([
    ['Upper', 'Under'],
    ['Upper', 'Under'],
  ]);
});
