import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharpen } from '../../../src-core/geometry/sharpen';
import { joinedVertices } from '../../../src-core/geometry/sewn-surface';
import { distance, nearestOn, turn } from '../../../src-core/pattern/curve';
import { draftPattern, panelArea } from '../../../src-core/pattern/draft';
import { facingOutline } from '../../../src-core/pattern/facing';
import { meshDraft, meshSegments, panelPoints } from '../../../src-core/pattern/mesher';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const between = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const range = (panel, edge, from = 0, to = 1) => ({ panel, edge, from, to });
const fold = (id, start, end) => ({ edges: [{ id, start }], end, foldAngle: 1 });
const sidesOf = ({ triangles }) =>
  new Set(
    [...triangles].flatMap((from, corner) => {
      const to = triangles[corner % 3 === 2 ? corner - 2 : corner + 1];
      return [`${from} ${to}`, `${to} ${from}`];
    }),
  );

test('lines that cross, touch and leave the cloth become sides of a mesh that still fills the panel', () => {
  const point = fc.tuple(between(-0.05, 0.35), between(-0.05, 0.25));
  fc.assert(
    fc.property(fc.array(fc.tuple(point, point), { minLength: 1, maxLength: 4 }), (ends) => {
      const lines = ends.map(([start, end], index) => fold(`l${index}`, start, end));
      const draft = draftPattern(patternOf([panelOf('a', rectangle(0.3, 0.2), { lines })]));
      const { mesh } = meshDraft(draft, 0.015);
      const points = panelPoints(draft, mesh);
      const areas = Array.from(
        { length: mesh.triangles.length / 3 },
        (_, triangle) =>
          turn(
            ...[...mesh.triangles.subarray(triangle * 3, triangle * 3 + 3)].map((vertex) => points[vertex]),
          ) / 2,
      );
      expect(Math.min(...areas)).toBeGreaterThan(1e-6);
      expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(0.06, 6);
      const sides = sidesOf(mesh);
      for (const { edge, from, to } of meshSegments(draft, mesh)) {
        expect(sides).toContain(`${from} ${to}`);
        expect(nearestOn(edge.curve, points[from]).distance).toBeLessThan(0.015);
      }
    }),
    { seed: 3, numRuns: 60 },
  );
});

test('a line is meshed along its whole length, and parts the panel where it is a crease', () => {
  const lines = [
    fold('across', [0, 0.07], [0.3, 0.13]),
    { edges: [{ id: 'drawn', start: [0.1, 0] }], end: [0.1, 0.2] },
  ];
  const draft = draftPattern(patternOf([panelOf('a', rectangle(0.3, 0.2), { lines })]));
  const { mesh } = meshDraft(draft, 0.015);
  const points = panelPoints(draft, mesh);
  const along = (id) => meshSegments(draft, mesh).filter(({ edge }) => edge.id === id);
  expect(along('drawn')).toEqual([]);
  expect(
    along('across').reduce((sum, { from, to }) => sum + distance(points[from], points[to]), 0),
  ).toBeCloseTo(Math.hypot(0.3, 0.06), 6);
  const { triangles, sources } = sharpen(mesh.triangles, points.length, along('across'));
  const pairs = [...sidesOf({ triangles })].flatMap((side) => side.split(' ').map(Number));
  expect(new Set(joinedVertices(sources.length, pairs)).size).toBe(2);
});

test('seams that share a stretch share its vertices, so that none is left unsewn', () => {
  fc.assert(
    fc.property(between(0, 0.4), between(0.6, 1), between(0.15, 0.4), (from, to, width) => {
      const panels = [
        panelOf('a', rectangle(0.3, 0.1)),
        panelOf('b', rectangle(0.33, 0.1)),
        panelOf('c', rectangle(width, 0.1)),
      ];
      const seams = [
        { id: 'first', sides: [[range('a', 'e0')], [range('b', 'e0')]] },
        { id: 'second', sides: [[range('a', 'e0', from, to)], [range('c', 'e0')]] },
      ];
      const draft = draftPattern(patternOf(panels, seams));
      const { mesh, seams: stitched } = meshDraft(draft, 0.015);
      draft.seams.forEach(({ sides }, index) => {
        const sewn = new Set(stitched[index].flat());
        for (const { edge, fraction, ...ends } of meshSegments(draft, mesh)) {
          const inSeam = sides
            .flat()
            .some((each) => each.edge === edge && fraction > each.from && fraction < each.to);
          if (inSeam) expect([sewn.has(ends.from), sewn.has(ends.to)]).toEqual([true, true]);
        }
      });
    }),
    { seed: 4, numRuns: 40 },
  );
});

test('the facing of a round neck is a quarter of a ring', () => {
  const outline = loopOf([
    [0, -0.1],
    [0.1, 0],
    [0.3, 0],
    [0.3, -0.4],
    [0, -0.4],
  ]);
  outline[0].bulge = Math.tan(Math.PI / 8);
  const [front] = draftPattern(patternOf([panelOf('front', outline)])).panels;
  const [facing] = draftPattern(patternOf([panelOf('facing', facingOutline(front, ['e0'], 0.04))])).panels;
  expect(panelArea(facing) / ((Math.PI / 4) * (0.14 ** 2 - 0.1 ** 2))).toBeCloseTo(1, 2);
  expect(() => facingOutline(front, ['e0', 'e2'], 0.04)).toThrow('one unbroken run');
});
