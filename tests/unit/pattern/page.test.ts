import { expect, test } from 'vitest';
import type { Point } from '../../../src-core/pattern/curve';
import { panelArea } from '../../../src-core/pattern/draft';
import { movePoints } from '../../../src-core/pattern/editing/moving';
import { Picker, snap } from '../../../src-core/pattern/editing/picking';
import { PieceCache } from '../../../src-core/pattern/editing/pieces';
import { close, edit, inputs, skirt } from '../../support/edited-skirt';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';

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
