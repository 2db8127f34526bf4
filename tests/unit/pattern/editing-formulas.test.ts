import fc from 'fast-check';
import { expect, test } from 'vitest';
import { curveLength } from '../../../src-core/pattern/curve';
import { combine, offsetBy } from '../../../src-core/pattern/editing/algebra';
import { Bench, editPattern } from '../../../src-core/pattern/editing/bench';
import { lengthFormula, movePoints, setEdgeLength } from '../../../src-core/pattern/editing/moving';
import { removeName, rename } from '../../../src-core/pattern/editing/names';
import { clip, emptyPattern, paste } from '../../../src-core/pattern/editing/panels';
import { removeParts } from '../../../src-core/pattern/editing/removing';
import { parseDimension } from '../../../src-core/pattern/editing/typing';
import { evaluateFormula } from '../../../src-core/pattern/formula';
import type { Pattern } from '../../../src-core/pattern/pattern';
import { close, edit, inputs, measure, skirt } from '../../support/edited-skirt';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

test('a dragged point keeps its formula, and only its offset changes', () => {
  const drag = (pattern: Pattern, by: number) =>
    edit(pattern, (bench, front) =>
      movePoints(bench, front, [{ kind: 'point', panel: 'front', edge: 'e1' }], [by, 0]),
    );
  const once = drag(skirt(), 0.02);
  expect(once.panels[0].outline[1].start).toEqual(['hip / 4 + 2cm', 0]);
  expect(drag(once, -0.035).panels[0].outline[1].start[0]).toBe('hip / 4 - 1.5cm');
  expect(drag(once, -0.02).panels[0].outline[1].start[0]).toBe('hip / 4');
  expect(once.panels[1]).toEqual(skirt().panels[1]);
});

test('a point that follows another is not moved twice when both are dragged', () => {
  const pattern = patternOf([
    panelOf(
      'front',
      loopOf([
        [0, 0],
        [0.2, 0],
        ['front.e1.x', 0.3],
        [0, 0.3],
      ]),
    ),
  ]);
  const moved = edit(pattern, (bench, front) =>
    movePoints(bench, front, [{ kind: 'edge', panel: 'front', edge: 'e1' }], [0.1, 0]),
  );
  expect(moved.panels[0].outline[2].start[0]).toBe('front.e1.x');
});

test('sums and offsets of any formulas have the value that they should', () => {
  const { formula } = fc.letrec((again) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('hip', 'waist', '2cm', '3', '50%', '1.5in'),
      fc
        .tuple(again('formula'), fc.constantFrom(' + ', '-', ' * ', ' - ', ' * -'), again('formula'))
        .map((parts) => parts.join('')),
      fc
        .tuple(
          fc.constantFrom('(#)', '-(#)', '(#) / 4', '(#) / hip', 'max(#, 1cm)', '(#)^2', '2 / hip * (#)'),
          again('formula'),
        )
        .map(([form, inner]) => form.replace('#', inner as string)),
    ),
  }));
  const value = (dimension) =>
    typeof dimension === 'number'
      ? dimension
      : evaluateFormula(dimension, (name) => ({ hip: 1.1, waist: 0.7 })[name], '');
  const weight = fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10);
  const holds = fc.property(formula, formula, weight, weight, (a: string, b: string, x, y) => {
    const tolerance = 1e-3 * (1 + Math.abs(value(a)) + Math.abs(value(b)));
    expect(
      Math.abs(
        value(
          combine([
            [x, a],
            [y, b],
            [1, 0.01],
          ]),
        ) -
          (x * value(a) + y * value(b) + 0.01),
      ),
    ).toBeLessThan(tolerance);
    expect(value(offsetBy(a, x))).toBeCloseTo(value(a) + x, 6);
  });
  fc.assert(holds, { seed: 3, numRuns: 500 });
});

test.each([
  ['12,5', 0.125],
  ['=3 in', 0.0762],
  ['(waist + 4) / 4 + 1', '(waist + 4cm) / 4 + 1cm'],
  ['max(waist / 4, 20)', 'max(waist / 4, 20cm)'],
  ['hip * (1 - cos(30°)) + 2 mm', 'hip * (1 - cos(30deg)) + 2mm'],
  ['mix(waist, hip, 0.5)', 'mix(waist, hip, 0.5)'],
])('typed as a length, %s is %s', (text, wanted) => {
  expect(parseDimension(text, 'length', 'cm', (name) => name in inputs)).toEqual(
    typeof wanted === 'number' ? expect.closeTo(wanted, 9) : wanted,
  );
});

test('a length typed as a formula follows the measurements, and is shown again', () => {
  const pattern = edit(skirt(), (bench, front) => setEdgeLength(bench, front, 'e0', 'waist / 2 + 1cm'));
  const bench = new Bench(pattern, { hip: 2, waist: 1 });
  expect(curveLength(bench.curve(pattern.panels[0], 'e0'))).toBeCloseTo(0.51, 6);
  expect(lengthFormula(bench, pattern.panels[0], 'e0')).toBe('waist / 2 + 1cm');
});

test('renaming and removing a variable leave the shapes as they were', () => {
  const pattern = patternOf([panelOf('front', rectangle('2 * half', 'half2'))], [], {
    variables: { half: 'hip / 8 + 1cm', half2: 0.3 },
  });
  const renamed = edit(pattern, (bench) => rename(bench.pattern, 'half', 'width'));
  expect(renamed.panels[0].outline[2].start).toEqual(['2 * width', 'half2']);
  expect(
    measure(edit(renamed, (bench) => removeName(bench.pattern, 'width', 'hip / 8 + 1cm'))).areas,
  ).toEqual(close([0.27 * 0.3]));
});

test('a formula that named a deleted panel keeps its value, and the user is told', () => {
  const { pattern, notes } = editPattern(skirt(), inputs, (bench) =>
    removeParts(bench, [{ kind: 'panel', panel: 'front' }]),
  );
  expect(measure(pattern)).toEqual({ areas: close([0.01]), seams: {} });
  expect(notes).toEqual([expect.stringContaining('front.e2.length')]);
});

test('a panel pasted into another pattern brings its variables and sliders', () => {
  const parameters = [
    { name: 'ease', label: 'Ease', quantity: 'length', minimum: 0, maximum: 1, default: 0.04, help: '' },
  ];
  const source = patternOf([panelOf('front', rectangle('width', 0.5))], [], {
    parameters,
    variables: { width: '(hip + ease) / 4', unused: 1 },
  });
  const pasted = edit(emptyPattern('Other'), (bench) =>
    paste(bench, clip(new Bench(source, inputs), ['front']), [0, 0]),
  );
  expect(pasted.variables).toEqual({ width: '(hip + ease) / 4' });
  expect(pasted.parameters).toEqual(parameters);
  expect(pasted.panels[0].placement).toBeUndefined();
});
