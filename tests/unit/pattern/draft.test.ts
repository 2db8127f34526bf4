import { expect, test } from 'vitest';
import { curveLength, pointAt } from '../../../src-core/pattern/curve';
import { cutPanels, draftPattern, panelArea } from '../../../src-core/pattern/draft';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const seam = (a: object, b: object, more = {}) => ({ id: 's', sides: [[a], [b]], ...more });
const square = rectangle(0.2, 0.2);

test('two half arcs make a disc, and a quadratic encloses two thirds of its triangle', () => {
  const disc = [
    { id: 'a', start: [0.1, 0], bulge: 1 },
    { id: 'b', start: [-0.1, 0], bulge: 1 },
  ];
  const arch = [
    { id: 'a', start: [0, 0] },
    { id: 'b', start: [0.4, 0], controls: [[0.1, 0.3]] },
  ];
  const [round, parabolic] = draftPattern(patternOf([panelOf('disc', disc), panelOf('arch', arch)])).panels;
  expect(panelArea(round) / (Math.PI * 0.01)).toBeCloseTo(1, 2);
  expect(curveLength(round.loops[0][0].curve)).toBeCloseTo(Math.PI * 0.1, 3);
  expect(pointAt(round.loops[0][0].curve, 0.5)[1]).toBeCloseTo(0.1, 6);
  expect(panelArea(parabolic)).toBeCloseTo((2 / 3) * 0.06, 4);
});

test('formulas reach measurements, sliders, variables and other panels, in any order', () => {
  const parameters = [
    { name: 'ease', label: '', quantity: 'length', minimum: 0, maximum: 1, default: 0.04, help: '' },
  ];
  const pattern = patternOf(
    [panelOf('band', rectangle('0.9 * front.e0.length', '3cm')), panelOf('front', rectangle('width', 0.5))],
    [],
    { parameters, variables: { width: 'girth / 2', girth: 'chest + ease' } },
  );
  expect(panelArea(draftPattern(pattern, { chest: 0.96 }).panels[0])).toBeCloseTo(0.45 * 0.03, 9);
  expect(panelArea(draftPattern(pattern, { chest: 0.96, ease: 0.24 }).panels[1])).toBeCloseTo(0.3, 9);
});

test('a fold opens, a pair is cut twice, and a symmetric seam joins the twins', () => {
  const pattern = patternOf(
    [panelOf('body', square, { fold: 'e3' }), panelOf('sleeve', square, { pair: true })],
    [seam({ panel: 'body', edge: 'e1', to: 0.25 }, { panel: 'sleeve', edge: 'e3' }, { symmetric: true })],
  );
  const { panels, seams } = draftPattern(pattern);
  expect(panels.map(({ id, name }) => ({ id, name }))).toEqual(cutPanels(pattern));
  expect(panels.map((panel) => +panelArea(panel).toFixed(6))).toEqual([0.08, 0.04, 0.04]);
  const [left, right] = seams.map(({ sides: [[range]] }) => pointAt(range.edge.curve, range.to));
  expect([left[0], left[1], right[0], right[1]].map((value) => +value.toFixed(6))).toEqual([
    0.2, 0.05, -0.2, 0.05,
  ]);
  expect(seams.map(({ sides }) => sides[1][0].panel)).toEqual([1, 2]);
});

const a = (edge: string, more = {}) => ({ panel: 'a', edge, ...more });
test.each([
  [
    patternOf([
      panelOf(
        'a',
        loopOf([
          [0, 0],
          [0.2, 0.2],
          [0.2, 0],
          [0, 0.2],
        ]),
      ),
    ]),
    'panel "a", edge "e0": the panel crosses itself: this edge crosses edge e2 at (10.0, 10.0) cm',
  ],
  [
    patternOf([
      panelOf('a', [
        {
          id: 'loop',
          start: [0, 0],
          controls: [
            [0.4, 0.2],
            [-0.2, 0.2],
          ],
        },
        ...loopOf([
          [0.2, 0],
          [0.1, -0.2],
        ]),
      ]),
    ]),
    'crosses itself at',
  ],
  [
    patternOf([
      panelOf(
        'a',
        loopOf([
          [0, 0],
          [0, 0],
          [0.2, 0],
          [0, 0.2],
        ]),
      ),
    ]),
    'edge "e0": it has no length',
  ],
  [patternOf([panelOf('a', rectangle(40, 60))]), "60.0 m across; check the pattern's units"],
  [
    patternOf([
      panelOf('a', square, {
        holes: [
          loopOf(
            [
              [1, 1],
              [1.1, 1],
              [1, 1.1],
            ],
            'h',
          ),
        ],
      }),
    ]),
    'outside the cloth',
  ],
  [patternOf([panelOf('a', square, { fold: 'centre' })]), 'a fold must be a straight edge'],
  [patternOf([panelOf('a', square), panelOf('a', square)]), 'two panels have this id'],
  [patternOf([panelOf('a', square)], [seam(a('e0'), a('e9'))]), 'seam "s": panel "a" has no edge "e9"'],
  [patternOf([panelOf('a', square)], [seam(a('e0'), a('e2', { mirrored: true }))]), 'no mirrored side'],
  [
    patternOf([panelOf('a', rectangle('w', 1))], [], { variables: { w: 'a.e0.length' } }),
    'depends on itself (w → a.e0.length → w)',
  ],
])('names the place and the cause of fault %#', (pattern, message) => {
  expect(() => draftPattern(pattern)).toThrow(message);
});
