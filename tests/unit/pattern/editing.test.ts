import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { curveLength, distance, nearestOn, pointAt, type Point } from '../../../src-core/pattern/curve';
import { draftPattern, panelArea, rangeLength } from '../../../src-core/pattern/draft';
import { combine, offsetBy } from '../../../src-core/pattern/editing/algebra';
import { Bench, editPattern } from '../../../src-core/pattern/editing/bench';
import { cutAlong, joinPanels, trace } from '../../../src-core/pattern/editing/cutting';
import {
  addDart,
  dartsOf,
  measureDart,
  pivotDart,
  removeDart,
} from '../../../src-core/pattern/editing/darts';
import { joinAt, splitEdge } from '../../../src-core/pattern/editing/edges';
import { lengthFormula, movePoints, setEdgeLength } from '../../../src-core/pattern/editing/moving';
import { removeName, rename } from '../../../src-core/pattern/editing/names';
import { addLine, clip, emptyPattern, paste } from '../../../src-core/pattern/editing/panels';
import { Picker, snap } from '../../../src-core/pattern/editing/picking';
import { PieceCache } from '../../../src-core/pattern/editing/pieces';
import { removeParts } from '../../../src-core/pattern/editing/removing';
import { addPleat, gather, spread } from '../../../src-core/pattern/editing/spreading';
import { kinkAt, trueCorner, trueLength } from '../../../src-core/pattern/editing/truing';
import { parseDimension } from '../../../src-core/pattern/editing/typing';
import { evaluateFormula } from '../../../src-core/pattern/formula';
import type { Panel, Pattern } from '../../../src-core/pattern/pattern';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const inputs = { hip: 1, waist: 0.8 };
const page = { position: [0, 0], angle: 0 };

/** A panel 25 by 50 cm, whose top edge e2 is sewn to a band that is drafted from it. */
const skirt = (more = {}) =>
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

const edit = (pattern: Pattern, work: (bench: Bench, front: Panel) => unknown) =>
  editPattern(pattern, inputs, (bench) => work(bench, bench.pattern.panels[0])).pattern;

function measure(pattern: Pattern, measurements = inputs) {
  const { panels, seams } = draftPattern(pattern, measurements);
  const sides = seams.map(({ id, sides }) => [
    id,
    sides.map((side) => side.reduce((sum, range) => sum + rangeLength(range), 0)),
  ]);
  return { areas: panels.map(panelArea), seams: Object.fromEntries(sides) as Record<string, number[]> };
}

const close = (values: number[], digits = 5) => values.map((value) => expect.closeTo(value, digits));

describe('formulas', () => {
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
});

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

describe('the page', () => {
  test('an open outline, a crossing and a bad formula are each marked where they are, and the rest is drawn', () => {
    const cache = new PieceCache();
    const sound = patternOf(['open', 'crossed', 'bad', 'good'].map((id) => panelOf(id, rectangle(0.2, 0.4))));
    cache.pieces(sound, inputs);
    const pattern = structuredClone(sound);
    pattern.panels[0].outline[1].gap = true;
    pattern.panels[1].outline = loopOf([
      [0, 0],
      [0.2, 0.4],
      [0.2, 0],
      [0, 0.4],
    ]);
    pattern.panels[2].outline[2].start[0] = 'hips / 4';
    expect(
      cache.pieces(pattern, inputs).map(({ faults }) => faults.map(({ reason, at }) => [reason, ...at])),
    ).toEqual([
      [['The outline is open here', 0.2, 0.2]],
      [['The outline crosses itself', 0.1, 0.2]],
      [['Bad formula: nothing is named "hips"', 0.2, 0.4]],
      [],
    ]);
  });

  test('only the panels that an edit reaches are worked out again', () => {
    const [cache, pattern] = [new PieceCache(), skirt()];
    const [, band] = cache.pieces(pattern, inputs);
    const move = (edge: string) =>
      edit(pattern, (bench, front) =>
        movePoints(bench, front, [{ kind: 'point', panel: 'front', edge }], [0.1, 0]),
      );
    expect(cache.pieces(move('e1'), inputs)[1].draft).toBe(band.draft);
    expect(panelArea(cache.pieces(move('e2'), inputs)[1].draft)).toBeCloseTo(0.35 * 0.04, 6);
  });

  test('the pointer snaps to corners, then crossings, middles and edges, and else to the grid', () => {
    const pieces = new PieceCache().pieces(skirt({ fold: 'e3' }), inputs);
    const guides = [{ through: [0, 0.1] as Point, angle: 0 }];
    const snapped = (at: Point) => snap(new Picker(pieces, at, 0.005), { guides, grid: 0.01 });
    expect(snapped([0.252, 0.498])).toMatchObject({ to: 'point', at: [0.25, 0.5] });
    expect(snapped([0.252, 0.102])).toMatchObject({ to: 'crossing', at: close([0.25, 0.1]) });
    expect(snapped([-0.252, 0.252])).toMatchObject({ to: 'middle', at: close([-0.25, 0.25]) });
    expect(snapped([0.252, 0.333])).toMatchObject({ to: 'edge', at: close([0.25, 0.333]) });
    expect(snapped([0.412, 0.333])).toMatchObject({ to: 'grid', at: close([0.41, 0.33]) });
  });
});
