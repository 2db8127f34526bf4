import { WebIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { createScene } from '../../../src-core/document/scene';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { writeGlb } from '../../../src-core/formats/glb-writer';
import { isAngular } from '../../../src-core/geometry/normals';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { cube, cylinder, plane, torus, uvSphere } from '../../../src-core/modelling/primitives';
import { createFreeMesh } from '../../../src-core/sculpt/free-mesh';
import { testPlatform } from '../../support/platform';

test.each([
  ['a cube', cube(0.2, 1), true],
  ['a divided cube', cube(0.2, 4), true],
  ['a capped cylinder', cylinder(0.1, 0.2, 32, 1), true],
  ['a coarse sphere', uvSphere(0.1, 16, 8), false],
  ['a torus', torus(0.1, 0.035, 48, 16), false],
  ['a plane', plane(0.2, 2), false],
])('%s keeps its edges if it has any, in a GLB too', async (name, mesh, angular) => {
  expect(isAngular(triangulate(mesh))).toBe(angular);
  const scene = { ...createScene(), meshes: [createFreeMesh(name, mesh)] };
  const glb = await new WebIO().readBinary(await writeGlb(exhibitsOf(scene), [], new Map(), testPlatform));
  const [primitive] = glb.getRoot().listMeshes()[0].listPrimitives();
  expect(primitive.getAttribute('NORMAL') === null).toBe(angular);
});
