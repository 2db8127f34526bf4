import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pointAt } from '../../../src-core/pattern/curve';
import { draftPattern } from '../../../src-core/pattern/draft';
import { patternSchema } from '../../../src-core/pattern/pattern';
import { revisePattern } from '../../../src-core/pattern/revise';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const CORNERS = [
  [0, 0],
  [0.27, 0],
  [0.25, 0.38],
  [0.19, 0.42],
  [0.2, 0.58],
  [0.08, 0.62],
  [0, 0.52],
];
const range = (panel: string, edge: string, from = 0, to = 1) => ({ panel, edge, from, to });

function sewn() {
  const pocketLine = { lines: [{ edges: [{ id: 'e7', start: [0.05, 0.1] }], end: [0.15, 0.1] }] };
  const pattern = patternOf(
    [
      panelOf('front', loopOf(CORNERS), { colour: '#112233', ...pocketLine }),
      panelOf('back', loopOf(CORNERS)),
      panelOf('pocket', rectangle(0.1, 0.12)),
    ],
    [
      { id: 'side', sides: [[range('front', 'e1')], [range('back', 'e1', 1, 0)]] },
      { id: 'shoulder', sides: [[range('front', 'e4', 0.25, 1)], [range('back', 'e4')]] },
      { id: 'pocket', sides: [[range('pocket', 'e0')], [range('front', 'e7')]] },
    ],
  );
  pattern.panels[0].outline[0].elastic = 0.8;
  return pattern;
}

const seamEnds = (pattern) =>
  draftPattern(pattern)
    .seams.slice(0, 2)
    .flatMap(({ sides }) =>
      sides.flatMap((side) => [
        pointAt(side[0].edge.curve, side[0].from),
        pointAt(side.at(-1)!.edge.curve, side.at(-1)!.to),
      ]),
    );

test('seams keep their places on a longer, wider piece that starts elsewhere, runs the other way or has more points', () => {
  fc.assert(
    fc.property(
      fc.nat(7),
      fc.boolean(),
      fc.nat(6),
      fc.integer({ min: 90, max: 115 }),
      fc.integer({ min: 90, max: 115 }),
      (start, reversed, split, wide, long) => {
        const grow = ([x, y]: number[]) => [(x * wide) / 100, (y * long) / 100];
        const middle = CORNERS[split].map((value, axis) => (value + CORNERS[(split + 1) % 7][axis]) / 2);
        const points = CORNERS.toSpliced(split + 1, 0, middle).map(grow);
        if (reversed) points.reverse();
        const outline = loopOf([...points.slice(start), ...points.slice(0, start)]);
        const file = patternOf(['back', 'front'].map((name) => ({ id: `new_${name}`, name, outline })));
        const { pattern, kept, added } = revisePattern(sewn(), file);
        expect([kept, added]).toEqual([['pocket'], []]);
        expect(draftPattern(patternSchema.parse(pattern)).seams).toHaveLength(3);
        expect(seamEnds(pattern).flat()).toEqual(
          seamEnds(sewn())
            .flatMap(grow)
            .map((value) => expect.closeTo(value, 5)),
        );
        expect(pattern.panels[0]).toMatchObject({
          id: 'front',
          colour: '#112233',
          placement: expect.anything(),
        });
        expect(pattern.panels[0].outline.filter(({ elastic }) => elastic)).toHaveLength(split === 0 ? 2 : 1);
      },
    ),
    { seed: 6, numRuns: 60 },
  );
});

test('a renamed piece is known by its shape, and a new one is added', () => {
  const file = patternOf([
    panelOf('front', rectangle(0.9, 0.05), { name: 'Belt' }),
    panelOf('b', rectangle(0.1, 0.125), { name: 'Patch' }),
  ]);
  const { pattern, redrawn, added } = revisePattern(sewn(), file);
  expect([redrawn, added]).toEqual([['pocket'], ['Belt']]);
  expect(draftPattern(pattern).panels.map(({ name }) => name)).toEqual(['front', 'back', 'Patch', 'Belt']);
});
