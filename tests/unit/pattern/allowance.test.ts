import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutLine } from '../../../src-core/pattern/allowance';
import {
  bounds,
  encloses,
  nearestOn,
  pointAt,
  polyline,
  signedArea,
  tangentAt,
  type Point,
} from '../../../src-core/pattern/curve';
import { draftPanel } from '../../../src-core/pattern/draft';
import { solvePanel } from '../../../src-core/pattern/editing/solve';
import { Scope } from '../../../src-core/pattern/scope';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

function cutOf(outline: object[], more = {}) {
  const pattern = patternOf([panelOf('piece', outline, { allowance: 0.01, ...more })]);
  return cutLine(draftPanel(new Scope(pattern, {}), pattern.panels[0]));
}

const withAll = (outline: object[], keys: object) => outline.map((edge) => ({ ...edge, ...keys }));
const has = (line: Point[], [x, y]: Point) =>
  line.some((point) => Math.hypot(point[0] - x, point[1] - y) < 2e-6);

test.each([
  ['mitre', 4e-4],
  ['square', 4e-4],
  ['bevel', 2e-4],
  ['round', Math.PI * 1e-4],
])('%s corners add the area that they should, in either winding', (corner, corners) => {
  const outline = withAll(rectangle(0.4, 0.2), { corner });
  expect(signedArea(cutOf(outline))).toBeCloseTo(0.08 + 1.2 * 0.01 + corners, 5);
  expect(signedArea(cutOf(outline.toReversed()))).toBeCloseTo(-(0.08 + 1.2 * 0.01 + corners), 5);
});

test('each edge has its own allowance, and a fold has none', () => {
  const outline = rectangle(0.4, 0.2);
  const { low, high } = bounds(
    cutOf([{ ...outline[0], allowance: '4cm' }, ...outline.slice(1)], { fold: 'e3' }),
  );
  expect([...low, ...high]).toEqual([0, -0.04, 0.41, 0.21]);
});

test('a mirrored hem, turned up, lies on the cut line of a tapered leg', () => {
  const [hem, ...rest] = loopOf([
    [0, 0],
    [0.2, 0],
    [0.3, 0.5],
    [-0.1, 0.5],
  ]);
  const line = cutOf([{ ...hem, allowance: 0.04, corner: 'mirror' }, ...rest]);
  const tips = line.filter(([, y]) => y < -0.039);
  expect(tips).toHaveLength(2);
  for (const [x, y] of tips)
    expect(nearestOn(polyline([...line, line[0]]), [x, -y]).distance).toBeLessThan(2e-6);
});

test('the cut line passes over a dart in a cap that continues the edges beside it', () => {
  const outline = loopOf([
    [0, 0],
    [0.4, 0],
    [0.4, 0.3],
    [0.22, 0.318],
    [0.2, 0.2],
    [0.18, 0.318],
    [0, 0.3],
  ]);
  const line = cutOf(outline.map((edge, index) => ({ ...edge, dart: index === 3 || index === 4 })));
  expect(has(line, [0.2, 0.32 + 0.01 * Math.hypot(1, 0.1)])).toBe(true);
});

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const spoke = fc.record({
  radius: between(0.01, 0.4),
  slip: between(-0.45, 0.45),
  bend: fc.oneof(fc.constant(0), between(-0.5, 0.5)),
  kind: fc.constantFrom('bulge', 'controls', 'through'),
  allowance: fc.oneof(fc.constant(0), between(-0.01, 0.08)),
  corner: fc.constantFrom('mitre', 'bevel', 'round', 'square', 'mirror'),
  dart: fc.integer({ min: 0, max: 5 }).map((draw) => draw === 0),
});

test('an allowance never cuts into its piece, and is as wide as asked, whatever the shape', () => {
  const shapes = fc.record({
    spokes: fc.array(spoke, { minLength: 3, maxLength: 10 }),
    way: fc.constantFrom(1, -1),
    fold: fc.boolean(),
  });
  const holds = fc.property(shapes, ({ spokes, way, fold }) => {
    const corners = spokes.map(({ radius, slip }, index): Point => {
      const angle = (way * 2 * Math.PI * (index + slip)) / spokes.length;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    const outline = spokes.map(({ bend, kind, allowance, corner, dart }, index) => {
      const [[x, y], [endX, endY]] = [corners[index], corners[(index + 1) % corners.length]];
      const aside = [(x + endX + bend * (endY - y)) / 2, (y + endY - bend * (endX - x)) / 2];
      const curved = bend && !(fold && index === 0) && { [kind]: kind === 'bulge' ? bend : [aside] };
      return { id: `e${index}`, start: corners[index], allowance, corner, dart, ...curved };
    });
    const pattern = patternOf([panelOf('piece', outline, fold ? { fold: 'e0' } : {})]);
    const { draft, polygons, faults } = solvePanel(new Scope(pattern, {}), pattern.panels[0]);
    fc.pre(faults.length === 0);

    const line = cutLine(draft);
    const [cut, sewing] = [line, polygons[0]].map((points) => polyline([...points, points[0]]));
    const strays = (point: Point) => !encloses([line], ...point) && nearestOn(cut, point).distance > 3e-6;
    const intrudes = (point: Point) =>
      encloses(polygons, ...point) && nearestOn(sewing, point).distance > 3e-6;
    const samples = (curve: typeof cut) => [
      ...curve.points,
      ...Array.from({ length: 100 }, (_, step) => pointAt(curve, step / 100)),
    ];
    expect(samples(sewing).filter(strays)).toEqual([]);
    expect(samples(cut).filter(intrudes)).toEqual([]);

    const outward = -Math.sign(signedArea(polygons[0]));
    for (const { curve, allowance, dart } of fold ? [] : draft.loops[0]) {
      const [[x, y], [alongX, alongY]] = [pointAt(curve, 0.5), tangentAt(curve, 0.5)];
      const reach = 0.97 * outward * Math.max(0, allowance);
      const long = curve.distances.at(-1)! > 6 * allowance;
      if (long && !dart) expect(strays([x - alongY * reach, y + alongX * reach])).toBe(false);
    }
  });
  fc.assert(holds, { seed: 6, endOnFailure: true, numRuns: Number(process.env.PROPERTY_RUNS ?? 250) });
});
