import { expect, test } from 'vitest';
import { joinedVertices } from '../../../src-core/geometry/sewn-surface';
import { edgeDistances } from '../../../src-renderer/viewport/garment-marks';

test('each vertex knows its distance from its own panel’s seams and hems', () => {
  // Two 4 cm squares that overlap in the flat, each a fan about its middle; only one side is sewn.
  const panel = [0, 0, 0.04, 0, 0.04, 0.04, 0, 0.04, 0.01, 0.02];
  const fan = [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4];
  const mesh = {
    flat: Float32Array.from([...panel, ...panel]),
    triangles: Uint32Array.from([...fan, ...fan.map((vertex) => vertex + 5)]),
    stitches: Uint32Array.of(1, 5, 2, 8),
  };
  const distances = edgeDistances(mesh, joinedVertices(10, mesh.stitches), new Set());
  const millimetres = (vertex: number) =>
    [0, 1].map((kind) => Math.round(distances[vertex * 2 + kind] * 1000));
  expect(millimetres(4)).toEqual([30, 10]);
  expect(millimetres(9)).toEqual([10, 20]);
});
