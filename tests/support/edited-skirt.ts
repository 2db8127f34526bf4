import { expect } from 'vitest';
import { draftPattern, panelArea, rangeLength } from '../../src-core/pattern/draft';
import { Bench, editPattern } from '../../src-core/pattern/editing/bench';
import type { Panel, Pattern } from '../../src-core/pattern/pattern';
import { panelOf, patternOf, rectangle } from './patterns';

export const inputs = { hip: 1, waist: 0.8 };
export const page = { position: [0, 0], angle: 0 };

/** A panel 25 by 50 cm, whose top edge e2 is sewn to a band that is drafted from it. */
export const skirt = (more = {}) =>
  patternOf(
    [
      panelOf('front', rectangle('hip / 4', 0.5), { page, ...more }),
      panelOf('band', rectangle('front.e2.length', 0.04)),
    ],
    [
      {
        id: 'waist',
        sides: [[{ panel: 'front', edge: 'e2', from: 1, to: 0 }], [{ panel: 'band', edge: 'e0' }]],
      },
    ],
  );

export const edit = (pattern: Pattern, work: (bench: Bench, front: Panel) => unknown) =>
  editPattern(pattern, inputs, (bench) => work(bench, bench.pattern.panels[0])).pattern;

export function measure(pattern: Pattern, measurements = inputs) {
  const { panels, seams } = draftPattern(pattern, measurements);
  const sides = seams.map(({ id, sides }) => [
    id,
    sides.map((side) => side.reduce((sum, range) => sum + rangeLength(range), 0)),
  ]);
  return { areas: panels.map(panelArea), seams: Object.fromEntries(sides) as Record<string, number[]> };
}

export const close = (values: number[], digits = 5) => values.map((value) => expect.closeTo(value, digits));
