import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance, turn, type Point } from '../../../src-core/pattern/curve';
import { draftPattern, panelArea } from '../../../src-core/pattern/draft';
import { meshDraft, type PatternMesh } from '../../../src-core/pattern/mesher';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const flatAt = ({ flat }: PatternMesh, vertex: number): Point => [flat[vertex * 2], flat[vertex * 2 + 1]];

function survey(mesh: PatternMesh) {
  const edges = new Set<string>();
  let [area, smallestAngle, longest, clockwise] = [0, 180, 0, 0];
  for (let offset = 0; offset < mesh.triangles.length; offset += 3) {
    const corners = [...mesh.triangles.subarray(offset, offset + 3)];
    const [a, b, c] = corners.map((vertex) => flatAt(mesh, vertex));
    const sides = [distance(a, b), distance(b, c), distance(c, a)].sort((x, y) => x - y);
    area += Math.abs(turn(a, b, c)) / 2;
    clockwise += +(turn(a, b, c) < 0);
    longest = Math.max(longest, sides[2]);
    smallestAngle = Math.min(
      smallestAngle,
      (Math.asin(Math.abs(turn(a, b, c)) / sides[1] / sides[2]) * 180) / Math.PI,
    );
    corners.forEach((vertex, k) => edges.add([vertex, corners[(k + 1) % 3]].sort().join()));
  }
  return {
    area,
    smallestAngle,
    longest,
    clockwise,
    euler: mesh.flat.length / 2 - edges.size + mesh.triangles.length / 3,
  };
}

test('curved panels with a hole keep their area and topology, in well-shaped triangles', () => {
  const corner = fc.record({ radius: between(0.16, 0.24), bulge: between(-0.15, 0.15) });
  fc.assert(
    fc.property(
      fc.array(corner, { minLength: 5, maxLength: 9 }),
      between(0.008, 0.025),
      between(-3, 3),
      fc.boolean(),
      (corners, spacing, grain, reversed) => {
        const outline = corners.map(({ radius, bulge }, index) => {
          const angle = ((reversed ? -2 : 2) * Math.PI * index) / corners.length;
          return { id: `e${index}`, start: [radius * Math.cos(angle), radius * Math.sin(angle)], bulge };
        });
        const holes = [
          [
            { id: 'h0', start: [0.04, 0], bulge: 1 },
            { id: 'h1', start: [-0.04, 0], bulge: 1 },
          ],
        ];
        const draft = draftPattern(patternOf([panelOf('a', outline, { holes, grain })]));
        const { area, smallestAngle, longest, clockwise, euler } = survey(meshDraft(draft, spacing).mesh);
        expect(Math.abs(area / panelArea(draft.panels[0]) - 1)).toBeLessThan(0.01);
        expect(smallestAngle).toBeGreaterThan(20);
        expect(longest).toBeLessThan(1.9 * spacing);
        expect({ clockwise, euler }).toEqual({ clockwise: 0, euler: 0 });
      },
    ),
    { seed: 2, numRuns: 40 },
  );
});

test('one edge gathered onto two is stitched vertex for vertex, at equal shares of length', () => {
  fc.assert(
    fc.property(between(0.15, 0.7), between(0.05, 0.2), between(0.05, 0.2), (long, first, second) => {
      const sides = [
        [{ panel: 'skirt', edge: 'e2', from: 1, to: 0 }],
        [
          { panel: 'a', edge: 'e0' },
          { panel: 'b', edge: 'e0' },
        ],
      ];
      const panels = [
        panelOf('skirt', rectangle(long, 0.1)),
        panelOf('a', rectangle(first, 0.1)),
        panelOf('b', rectangle(second, 0.1)),
      ];
      const { mesh, seams } = meshDraft(draftPattern(patternOf(panels, [{ id: 's', sides }])), 0.015);
      const along = (vertex: number) => mesh.rim[vertex * 2 + 1];
      const x = (vertex: number, panel: number) =>
        flatAt(mesh, vertex)[0] - flatAt(mesh, mesh.panelStarts[panel])[0];
      for (const [top, under] of seams[0]) {
        const share = under < mesh.panelStarts[2] ? x(under, 1) : first + x(under, 2);
        expect(x(top, 0) / long).toBeCloseTo(share / (first + second), 4);
      }
      const stitched = new Set(mesh.stitches);
      const onSewnEdges = [...Array(mesh.flat.length / 2).keys()].filter((vertex) =>
        [2, 4, 8].includes(mesh.rim[vertex * 2]),
      );
      expect(onSewnEdges.filter((vertex) => !stitched.has(vertex)).map(along)).toEqual([]);
      expect(stitched.size).toBe(onSewnEdges.length + 3);
    }),
    { seed: 3, numRuns: 40 },
  );
});

test('a narrow dart stays open, and closes from its mouth to its tip', () => {
  const outline = loopOf([
    [0, 0],
    [0.098, 0],
    [0.1, 0.12],
    [0.102, 0],
    [0.2, 0],
    [0.2, 0.2],
    [0, 0.2],
  ]);
  const sides = [[{ panel: 'a', edge: 'e1' }], [{ panel: 'a', edge: 'e2', from: 1, to: 0 }]];
  const { mesh, seams } = meshDraft(
    draftPattern(patternOf([panelOf('a', outline)], [{ id: 'dart', sides }])),
    0.015,
  );
  expect(survey(mesh).area).toBeCloseTo(0.04 - 0.00024, 6);
  expect(seams[0].map(([a, b]) => Math.round(distance(flatAt(mesh, a), flatAt(mesh, b)) * 2000))).toEqual([
    8, 7, 6, 5, 4, 3, 2, 1,
  ]);
});

test('the grain runs along the second axis, and a flipped panel winds the other way', () => {
  const panel = panelOf('a', rectangle(0.3, 0.06), { grain: '90deg', flipped: true });
  const { mesh } = meshDraft(draftPattern(patternOf([panel])), 0.02);
  const extent = (axis: number) => Math.max(...mesh.flat.filter((_, index) => index % 2 === axis));
  expect(extent(0)).toBeCloseTo(0.06, 6);
  expect(extent(1)).toBeCloseTo(0.3, 6);
  expect(survey(mesh).clockwise).toBe(mesh.triangles.length / 3);
});
