import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPolygonObjects } from '../../../src-core/formats/mesh-file';
import { faceCount, triangleCount, vertexCount, vertexPoint } from '../../../src-core/geometry/polygon-mesh';
import { Surface } from '../../../src-core/geometry/surface';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { decimate } from '../../../src-core/modelling/decimate';
import { diagnose } from '../../../src-core/modelling/diagnosis';
import { voxelRemesh } from '../../../src-core/modelling/remesh';
import { unwrap } from '../../../src-core/modelling/unwrap';
import { upTo, uvAreaOf, volumeOf } from '../../support/meshes';
import { repository } from '../../support/platform';

const path = join(repository, '../shared/samples/bodies/lee_perry_smith_head.obj');

test('a scanned head keeps its shape through remeshing and decimation, and unwraps', async ({ skip }) => {
  skip(!existsSync(path), 'the sample bodies are not here');
  const [head] = await readPolygonObjects(readFileSync(path), path);
  expect([vertexCount(head), faceCount(head), triangleCount(head)]).toEqual([8844, 8842, 17684]);
  const voxel = 0.01;
  const light = await decimate(voxelRemesh(head, voxel), 0.1);
  expect(diagnose(light)).toMatchObject({ closed: true, manifold: true, parts: 1 });
  // At that size the lips close and the mouth is filled, so volumes are compared at a size that keeps it open.
  expect(volumeOf(voxelRemesh(head, voxel / 2)) / volumeOf(head)).toBeCloseTo(1, 2);
  const surface = new Surface(triangulate(head));
  const gaps = upTo(vertexCount(light)).map((vertex) => surface.nearest(vertexPoint(light, vertex)).distance);
  expect(Math.max(...gaps)).toBeLessThan(voxel);
  expect(uvAreaOf(unwrap(light).mesh)).toBeGreaterThan(0.5);
});
