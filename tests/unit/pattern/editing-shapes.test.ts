import { describe, expect, test } from 'vitest';
import { curveLength, distance, nearestOn, pointAt, type Point } from '../../../src-core/pattern/curve';
import { draftPattern } from '../../../src-core/pattern/draft';
import { Bench } from '../../../src-core/pattern/editing/bench';
import { cutAlong, joinPanels, trace } from '../../../src-core/pattern/editing/cutting';
import {
  addDart,
  dartsOf,
  measureDart,
  pivotDart,
  removeDart,
} from '../../../src-core/pattern/editing/darts';
import { joinAt, splitEdge } from '../../../src-core/pattern/editing/edges';
import { addLine } from '../../../src-core/pattern/editing/panels';
import { addPleat, gather, spread } from '../../../src-core/pattern/editing/spreading';
import { kinkAt, trueCorner, trueLength } from '../../../src-core/pattern/editing/truing';
import type { Panel } from '../../../src-core/pattern/pattern';
import { close, edit, inputs, measure, skirt } from '../../support/edited-skirt';
import { loopOf, panelOf, patternOf } from '../../support/patterns';

describe('edges', () => {
  test.each([
    ['an arc', { bulge: 0.4 }, 1e-4],
    [
      'a Bézier',
      {
        controls: [
          ['hip / 20', -0.1],
          [0.2, 0.06],
        ],
      },
      1e-4,
    ],
    [
      'a smooth curve',
      {
        through: [
          [0.08, -0.04],
          [0.18, -0.02],
        ],
      },
      4e-4,
    ],
  ])(
    'splitting %s keeps its shape, notches and finishes, and joining brings it back',
    (_, curve, tolerance) => {
      const pattern = skirt();
      Object.assign(pattern.panels[0].outline[0], curve, { notches: [0.2, 0.8], elastic: 0.9 });
      const before = new Bench(pattern, inputs).curve(pattern.panels[0], 'e0');
      const split = edit(pattern, (bench, front) => splitEdge(bench, front, 'e0', 0.45));
      const joined = edit(split, (bench, front) => joinAt(bench, front, front.outline[1].id));
      for (const [result, count, limit] of [
        [split, 2, tolerance],
        [joined, 1, 4e-4],
      ] as const) {
        const edges = result.panels[0].outline.slice(0, count);
        const curves = edges.map(({ id }) => new Bench(result, inputs).curve(result.panels[0], id));
        expect(
          Math.max(
            ...curves.flatMap(({ points }) => points.map((point) => nearestOn(before, point).distance)),
          ),
        ).toBeLessThan(limit);
        const notches = edges.flatMap(({ notches }, index) =>
          notches!.map((at) => pointAt(curves[index], at)),
        );
        [0.2, 0.8].forEach((at, index) =>
          expect(distance(notches[index], pointAt(before, at))).toBeLessThan(1e-3),
        );
        expect(edges.map(({ elastic }) => elastic)).toEqual(Array(count).fill(0.9));
      }
    },
  );

  test('truing makes two edges equally long, and the hem smooth across them', () => {
    const gore = (id: string, height: number) =>
      panelOf(
        id,
        loopOf([
          [0, 0],
          [0.3, 0],
          [0.2, height],
          [0.1, height],
        ]),
      );
    const [still, walked] = [
      { panel: 'a', edge: 'e1', backwards: false },
      { panel: 'b', edge: 'e3', backwards: true },
    ];
    const pattern = edit(patternOf([gore('a', 0.5), gore('b', 0.47)]), (bench) => {
      trueLength(bench, still, walked);
      expect(kinkAt(bench, still, walked, false)).toBeLessThan(-0.35);
      trueCorner(bench, still, walked, false);
    });
    const bench = new Bench(pattern, inputs);
    expect(curveLength(bench.curve(pattern.panels[1], 'e3'))).toBeCloseTo(Math.hypot(0.1, 0.5), 6);
    expect(Math.abs(kinkAt(bench, still, walked, false))).toBeLessThan(0.02);
  });
});

describe('darts and fullness', () => {
  const darted = () =>
    edit(skirt({ fold: 'e3' }), (bench, front) =>
      addDart(bench, front, 'e2', 0.5, '(hip - waist) / 5', [0.125, 0.4]),
    );
  const pivoted = (to: Point, share: number, into: 'dart' | 'flare') =>
    edit(darted(), (bench, front) =>
      pivotDart(bench, front, dartsOf(bench.pattern, front)[0], to, share, into),
    );

  test('a dart is sewn, and the waist seam and the band drafted from it pass over its mouth, in any size', () => {
    const leg = Math.hypot(0.02, 0.1);
    expect(measure(darted()).seams).toEqual({
      waist: close([0.21, 0.21]),
      dart1: close([leg, leg]),
      'dart1 (mirrored)': close([leg, leg]),
    });
    expect(measure(darted(), { hip: 1.2, waist: 0.9 }).seams.waist).toEqual(close([0.24, 0.24]));
    const filled = edit(darted(), (bench, front) =>
      removeDart(bench, front, dartsOf(bench.pattern, front)[0]),
    );
    expect(filled.panels[0].outline).toHaveLength(4);
    expect(measure(filled).seams).toEqual({ waist: close([0.25, 0.25]) });
  });

  test.each([[[0.25, 0.3]], [[0.05, 0.5]], [[0.1, 0]]])(
    'pivoting a dart to %j keeps its angle, the cloth and the waist',
    (to) => {
      const pattern = pivoted(to as Point, 1, 'dart');
      const bench = new Bench(pattern, inputs);
      const angles = dartsOf(pattern, pattern.panels[0])
        .map((dart) => measureDart(bench, pattern.panels[0], dart))
        .map(({ width, length }) => 2 * Math.atan(width / 2 / length));
      expect(angles).toEqual(close([2 * Math.atan(0.2)], 4));
      expect(measure(pattern).areas).toEqual(close(measure(darted()).areas));
      expect(measure(pattern).seams.waist).toEqual(close([0.21, 0.21]));
    },
  );

  test('a dart that is pivoted in part becomes two, which stop short of each other', () => {
    const pattern = pivoted([0.25, 0.3], 0.4, 'dart');
    const widths = dartsOf(pattern, pattern.panels[0]).map(
      (dart) => measureDart(new Bench(pattern, inputs), pattern.panels[0], dart).width,
    );
    expect(widths).toEqual(
      close([
        2 * Math.hypot(0.125, 0.1) * Math.sin(0.4 * Math.atan(0.2)),
        2 * Math.hypot(0.02, 0.1) * Math.sin(0.6 * Math.atan(0.2)),
      ]),
    );
    expect(measure(pattern).seams.waist).toEqual(close([0.21, 0.21]));
  });

  test('closing a dart flares the hem by the dart’s angle', () => {
    const { areas, seams } = measure(pivoted([0.125, 0], 1, 'flare'));
    expect(areas[0] - measure(darted()).areas[0]).toBeCloseTo(0.4 ** 2 * Math.sin(2 * Math.atan(0.2)), 5);
    expect(Object.keys(seams)).toEqual(['waist']);
  });

  test('spreading adds a wedge or a strip, which a seam across it takes in', () => {
    const wedge = measure(
      edit(skirt(), (bench, front) => spread(bench, front, [0.1, 0.5], [0.1, 0], 0.06, false)),
    );
    expect([wedge.areas[0], wedge.seams.waist[0]]).toEqual(
      close([0.125 + 0.03 * Math.sqrt(0.25 - 0.0009), 0.25]),
    );
    const strip = measure(
      edit(skirt(), (bench, front) => spread(bench, front, [0.1, 0.5], [0.1, 0], 0.06, true)),
    );
    expect([strip.areas[0], ...strip.seams.waist]).toEqual(close([0.31 * 0.5, 0.31, 0.25]));
  });

  test.each([
    ['knife', 1],
    ['reversed', 1],
    ['inverted box', 2],
  ] as const)(
    'a pleat (%s) adds twice its depth for each fold pair, and nothing to the waist',
    (kind, count) => {
      for (const x of [0.08, 0.17]) {
        const pattern = edit(skirt(), (bench, front) => addPleat(bench, front, [x, 0.5], [x, 0], 0.03, kind));
        const { areas, seams } = measure(pattern);
        const { waist, ...held } = seams;
        expect([areas[0], ...waist]).toEqual(close([(0.25 + 0.06 * count) * 0.5, 0.25, 0.25]));
        expect(Object.values(held)).toEqual(Array(2 * count).fill(close([0.03, 0.03])));
        const folds = draftPattern(pattern, inputs)
          .panels[0].lines.map(([{ curve, foldAngle }]) => ({ foldAngle, ends: curve.points }))
          .sort((a, b) => a.ends[0][0] - b.ends[0][0]);
        for (const { ends } of folds)
          expect([ends[1][0], ends[0][1], ends[1][1]]).toEqual(close([ends[0][0], 0.5, 0]));
        if (count === 2) expect(folds.map(({ foldAngle }) => Math.sign(foldAngle!))).toEqual([1, -1, -1, 1]);
      }
    },
  );

  test('gathering lengthens an edge by its fullness, away from the fold', () => {
    const pattern = edit(skirt({ fold: 'e3' }), (bench, front) => gather(bench, front, 'e0', 1.6));
    expect(measure(pattern, { hip: 1.2, waist: 1 }).areas[0]).toBeCloseTo(2 * 0.48 * 0.5, 5);
  });
});

describe('cutting', () => {
  const line = (bench: Bench, front: Panel, start: Point, end: Point) =>
    addLine(bench, front, { edges: [{ start }], end });

  test('a yoke cut off a half panel keeps its fold and the waist seam, and joins back on', () => {
    const cut = edit(skirt({ fold: 'e3' }), (bench, front) =>
      cutAlong(bench, front, line(bench, front, [-0.1, 0.4], [0.3, 0.4])),
    );
    expect(measure(cut)).toEqual({
      areas: close([0.2, 0.05, 0.01]),
      seams: {
        waist: close([0.25, 0.25]),
        cut1: close([0.25, 0.25]),
        'cut1 (mirrored)': close([0.25, 0.25]),
      },
    });
    const [[one], [other]] = cut.seams[1].sides;
    const joined = edit(cut, (bench) =>
      joinPanels(bench, [bench.panel(one.panel), one.edge], [bench.panel(other.panel), other.edge]),
    );
    expect(measure(joined)).toEqual({ areas: close([0.25, 0.01]), seams: { waist: close([0.25, 0.25]) } });
  });

  test('a side panel cut off a half panel is a pair', () => {
    const cut = edit(skirt({ fold: 'e3' }), (bench, front) =>
      cutAlong(bench, front, line(bench, front, [0.15, 0], [0.15, 0.5])),
    );
    expect(measure(cut).areas).toEqual(close([0.15, 0.05, 0.05, 0.01]));
    expect(measure(cut).seams.waist).toEqual(close([0.25, 0.25]));
  });

  test('tracing takes the area that the lines enclose, and leaves its source alone', () => {
    const lined = edit(skirt(), (bench, front) => [
      line(bench, front, [0.1, 0.4], [0.1, 0.5]),
      line(bench, front, [0, 0.4], [0.25, 0.4]),
    ]);
    const traced = edit(lined, (bench, front) => trace(bench, front, [0.2, 0.45], [1, 0]));
    expect(traced.panels[0]).toBe(lined.panels[0]);
    expect(measure(traced).areas).toEqual(close([0.125, 0.01, 0.015]));
  });
});
