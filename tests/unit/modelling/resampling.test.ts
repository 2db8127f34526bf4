import { Matrix4 } from 'three';
import { describe, expect, test } from 'vitest';
import { faceAreaVector, faceCount, vertexCount, vertexPoint } from '../../../src-core/geometry/polygon-mesh';
import { rasterise } from '../../../src-core/geometry/rasterise';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { decimate } from '../../../src-core/modelling/decimate';
import { diagnose, findings } from '../../../src-core/modelling/diagnosis';
import { joinMeshes, reverseFaces, transformMesh } from '../../../src-core/modelling/parts';
import { cube, cylinder, plane, quadSphere, torus } from '../../../src-core/modelling/primitives';
import { remeshedFaces, voxelRemesh } from '../../../src-core/modelling/remesh';
import { subdivideMesh } from '../../../src-core/modelling/subdivide';
import { unwrap } from '../../../src-core/modelling/unwrap';
import {
  areaOf,
  eulerOf,
  isMirrored,
  painted,
  upTo,
  uvAreaOf,
  uvLayoutOf,
  volumeOf,
} from '../../support/meshes';

const points = (mesh) => upTo(vertexCount(mesh)).map((vertex) => vertexPoint(mesh, vertex));
const found = (mesh) => findings(diagnose(mesh)).map(({ text }) => text);
const shifted = (mesh, x, y, z) => transformMesh(mesh, new Matrix4().makeTranslation(x, y, z));
const colourError = (mesh) =>
  Math.max(...painted(mesh).colours.map((value, at) => Math.abs(value - mesh.colours[at])));

describe('subdivision', () => {
  test('puts a cube’s points where Catmull and Clark’s rules do', () => {
    const mesh = subdivideMesh(painted(cube(2)), true);
    const places = points(mesh).map((point) =>
      point
        .toArray()
        .map((value) => Math.abs(value).toFixed(4))
        .sort()
        .join(),
    );
    expect(new Set(places)).toEqual(
      new Set(['0.5556,0.5556,0.5556', '0.0000,0.7500,0.7500', '0.0000,0.0000,1.0000']),
    );
    expect([faceCount(mesh), found(mesh), isMirrored(mesh)]).toEqual([24, [], true]);
    expect(uvAreaOf(mesh)).toBeCloseTo(6 / 16);
    expect(colourError(mesh)).toBeLessThan(1e-6);
  });

  test('keeps a sheet’s outline, and the shape when it is linear', () => {
    expect(areaOf(subdivideMesh(plane(2, 3), true))).toBeCloseTo(4);
    const tube = cylinder(1, 2, 7);
    expect(volumeOf(subdivideMesh(tube, false))).toBeCloseTo(volumeOf(tube), 5);
  });
});

describe('voxel remeshing', () => {
  test('keeps a sphere’s shape, colours and symmetry', () => {
    const ball = painted(quadSphere(1, 48));
    const mesh = voxelRemesh(ball, 0.08);
    expect([found(mesh), eulerOf(mesh)]).toEqual([[], 2]);
    expect(Math.max(...points(mesh).map((point) => Math.abs(point.length() - 1)))).toBeLessThan(0.1 * 0.08);
    expect(colourError(mesh)).toBeLessThan(0.01);
    expect(faceCount(mesh) / remeshedFaces(ball, 0.08)).toBeCloseTo(1, 1);
    const all = points(mesh);
    expect(
      all.every((point) =>
        all.some((other) => Math.hypot(point.x + other.x, point.y - other.y, point.z - other.z) < 0.002),
      ),
    ).toBe(true);
  });

  test('unites overlapping parts, keeps sharp edges and tunnels, and fills hollows', () => {
    const union = voxelRemesh(joinMeshes([cube(2), shifted(cube(2), 1, 1, 1)]), 0.07);
    expect([found(union), volumeOf(union)]).toEqual([[], expect.closeTo(15, 1)]);
    expect(eulerOf(voxelRemesh(torus(1, 0.3), 0.1))).toBe(0);
    expect(volumeOf(voxelRemesh(joinMeshes([cube(2), reverseFaces(cube(1))]), 0.15))).toBeCloseTo(8, 1);
  });

  test('is manifold where samples lie on the surface or parts touch at an edge', () => {
    const mesh = voxelRemesh(joinMeshes([cube(1.25, 5), shifted(cube(1.25, 5), 1.25, 1.25, 0)]), 0.25);
    expect(diagnose(mesh)).toMatchObject({ closed: true, manifold: true });
  });

  test('says what it needs', () => {
    expect(() => voxelRemesh(plane(), 0.01)).toThrow(/closed surface.*Fill holes/);
    expect(() => voxelRemesh(cube(1), 1e-4)).toThrow(/larger voxel size/);
    expect(() => voxelRemesh(cube(0.01), 1)).toThrow(/smaller voxel size/);
  });
});

test('decimation meets its count, and keeps shape, colours and seams', async () => {
  const ball = painted(quadSphere(1, 32));
  const mesh = await decimate(ball, 0.1);
  expect(faceCount(mesh) / (2 * faceCount(ball))).toBeCloseTo(0.1, 2);
  expect(found(mesh)).toEqual([]);
  expect(volumeOf(mesh) / volumeOf(ball)).toBeGreaterThan(0.98);
  expect(colourError(mesh)).toBeLessThan(1e-6);
  expect(uvAreaOf(mesh)).toBeCloseTo(6 / 16, 2);
});

test.each([
  ['a cube', () => cube(1, 3)],
  ['a cylinder', () => cylinder()],
  ['a torus', () => torus()],
  [
    'a remeshed snowman',
    () => voxelRemesh(joinMeshes([quadSphere(1, 12), shifted(quadSphere(0.6, 12), 0.2, 1.3, 0)]), 0.08),
  ],
])('%s unwraps without overlap, at an even scale, and fills the picture', (_, make) => {
  const source = make();
  const { mesh, islands } = unwrap(source);
  expect(mesh.corners).toBe(source.corners);
  expect(islands).toBeLessThan(25);
  expect(mesh.uvs.every((value) => value > 0 && value < 1)).toBe(true);
  expect(uvAreaOf(mesh)).toBeGreaterThan(0.45);

  const layout = uvLayoutOf(mesh);
  const density = uvAreaOf(mesh) / areaOf(mesh);
  const scales = upTo(faceCount(mesh)).map((face) =>
    Math.sqrt(faceAreaVector(layout, face).z / faceAreaVector(mesh, face).length() / density),
  );
  expect(Math.min(...scales)).toBeGreaterThan(0.5);
  expect(Math.max(...scales)).toBeLessThan(2);

  const covered = new Set();
  let twice = 0;
  rasterise({ uvs: mesh.uvs, triangles: triangulate(mesh).corners }, mesh.uvs, 509, (texel) => {
    twice += Number(covered.has(texel));
    covered.add(texel);
  });
  // A texel's centre may lie right on an edge between two triangles.
  expect(twice / covered.size).toBeLessThan(1e-3);
});
