import fc from 'fast-check';
import { expect, test } from 'vitest';
import { girth } from '../../../src-core/body/tapes';
import { weldMeshes } from '../../../src-core/formats/mesh-file';
import type { Vector } from '../../../src-core/geometry/mesh';
import { rasterise } from '../../../src-core/geometry/rasterise';
import { sectionPieces } from '../../../src-core/geometry/section';
import { joinedVertices, sewnNormals } from '../../../src-core/geometry/sewn-surface';
import { planSubdivision, subdivide } from '../../../src-core/geometry/subdivision';
import { solid } from '../../support/solids';

const level = { origin: [0, 0.01, 0] as Vector, normal: [0, 1, 0] as Vector };

test('a tape round a sphere is its circumference, whichever way it is tilted', () => {
  const sphere = solid({ kind: 'sphere', radius: 0.2 });
  const component = fc.double({ min: -1, max: 1, noNaN: true });
  const normals = fc.tuple(component, component, component).filter((normal) => Math.hypot(...normal) > 0.1);
  fc.assert(
    fc.property(normals, (normal) => {
      expect(girth(sphere, { origin: [0, 0, 0], normal }, 0.1)!.value / (0.4 * Math.PI)).toBeCloseTo(1, 2);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a tape bridges the gap between things within its reach, and leaves out the others', () => {
  const posts = weldMeshes(
    [-0.1, 0.1, 0.6].map((x) => solid({ kind: 'box', size: [0.1, 1, 0.1] }, [x, 0, 0])),
  );
  expect(sectionPieces(posts, level)).toHaveLength(3);
  expect(girth(posts, level, 0.2)!.value).toBeCloseTo(2 * (0.3 + 0.1), 6);
  expect(girth(posts, { ...level, origin: [0, 2, 0] }, 0.2)).toBeUndefined();
});

test('one Catmull-Clark step takes a cube’s corners to 5/9, its edges to 3/4 and its faces to 1', () => {
  const corners = Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1 ? 1 : -1));
  const quads = Uint32Array.of(0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5);
  const { subdivision, fineQuads } = planSubdivision(quads, 8);
  const fine = subdivide(subdivision, corners, 3);
  const reach = (vertex: number) => Math.max(...fine.subarray(vertex * 3, vertex * 3 + 3).map(Math.abs));
  expect(fine).toHaveLength(26 * 3);
  fineQuads.forEach((vertex, i) => expect(reach(vertex)).toBeCloseTo([5 / 9, 3 / 4, 1, 3 / 4][i % 4], 6));
});

test('rasterising covers each texel of a square and interpolates across it', () => {
  const square = {
    uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const image = new Float32Array(16).fill(NaN);
  rasterise(square, Float32Array.of(0, 4, 4, 0), 4, (texel, [value]) => (image[texel] = value));
  image.forEach((value, texel) => expect(value).toBeCloseTo((texel % 4) + 0.5, 5));
});

test('the two sides of a seam share one normal', () => {
  const roof = {
    positions: Float32Array.of(0, 1, 0, -1, 0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0),
    triangles: Uint32Array.of(0, 1, 2, 3, 4, 5),
  };
  const normals = sewnNormals(roof, joinedVertices(6, [0, 3, 2, 4]));
  for (const vertex of [0, 2, 3, 4])
    expect([...normals.subarray(vertex * 3, vertex * 3 + 3)]).toEqual([0, 1, 0]);
  expect(normals[3]).toBeCloseTo(-Math.SQRT1_2, 6);
});
