import { describe, expect, test } from 'vitest';
import { faceCount, faceVertices, fromFaces, fromTriangles } from '../../../src-core/geometry/polygon-mesh';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { diagnose, findings, requireClosed } from '../../../src-core/modelling/diagnosis';
import { cube, cylinder, plane, quadSphere, torus, uvSphere } from '../../../src-core/modelling/primitives';
import { areaOf, eulerOf, isMirrored, volumeOf } from '../../support/meshes';

const facesOf = (mesh) => Array.from({ length: faceCount(mesh) }, (_, face) => [...faceVertices(mesh, face)]);
const found = (mesh) => findings(diagnose(mesh)).map(({ text }) => text);

describe('primitives', () => {
  test.each([
    ['cube', cube(2, 3), 8, 2],
    ['quad sphere', quadSphere(1, 24), (4 * Math.PI) / 3, 2],
    ['sphere', uvSphere(1, 63, 32), (4 * Math.PI) / 3, 2],
    ['cylinder', cylinder(1, 3, 64, 2), 3 * Math.PI, 2],
    ['torus', torus(1, 0.25, 64, 48), (2 * Math.PI ** 2) / 16, 0],
  ])('a %s is sound, symmetric and of the right volume', (_, mesh, volume, euler) => {
    expect(diagnose(mesh)).toMatchObject({ closed: true, manifold: true });
    expect(found(mesh)).toEqual([]);
    expect(found(fromTriangles(triangulate(mesh)))).toEqual([]);
    expect(volumeOf(mesh) / volume).toBeCloseTo(1, 1.7);
    expect(eulerOf(mesh)).toBe(euler);
    expect(isMirrored(mesh)).toBe(true);
    expect(mesh.uvs.length).toBe(mesh.corners.length * 2);
  });

  test('a plane has one rim', () => {
    expect(found(plane(2, 4))).toEqual(['1 hole']);
    expect(areaOf(plane(2, 4))).toBeCloseTo(4);
  });
});

describe('diagnosis', () => {
  const box = cube(2);
  const faces = facesOf(box);

  test('counts holes, and an operation that needs a closed surface says what to do', () => {
    const tube = fromFaces(box.positions, faces.slice(0, 4));
    expect(found(tube)).toEqual(['2 holes']);
    expect(() => requireClosed(tube, 'Remesh')).toThrow(/closed surface.*2 holes.*Fill holes/);
  });

  test('finds one flipped face, and a mesh that is inside out', () => {
    expect(found(fromFaces(box.positions, faces.with(0, faces[0].toReversed())))).toEqual(['1 flipped face']);
    const insideOut = faces.map((face) => face.toReversed());
    expect(found(fromFaces(box.positions, insideOut))).toEqual(['6 flipped faces']);
  });

  test('finds a fin, a bow tie, loose things and faces without area', () => {
    const fin = fromFaces([...box.positions, 0, 5, 5], [...faces, [faces[0][0], faces[0][1], 8]]);
    expect(diagnose(fin)).toMatchObject({ manifold: false, closed: false, nonManifoldEdges: 1 });
    const points = [0, 0, 0, 1, 0, 0, 1, 1, 0, -1, 0, 0, -1, -1, 0, 2, 0, 0];
    const shapes = (text) => fromFaces(points, JSON.parse(text));
    expect(found(shapes('[[0,1,2],[0,3,4]]'))).toEqual([
      '2 holes',
      '1 non-manifold vertex',
      '1 loose vertex',
    ]);
    expect(diagnose(shapes('[[0,1,5],[2,3,4]]'))).toMatchObject({ parts: 2, degenerateFaces: 1 });
    expect(diagnose(shapes('[[0,1,2],[2,1,0]]')).duplicateFaces).toBe(1);
  });
});

test('concave faces are cut into triangles that cover them once, from whichever corner they start', () => {
  const outlines = [
    '0 0 2 1 4 0 2 4',
    '0 0 5 0 5 3 4 3 4 1 3 1 3 3 2 3 2 1 1 1 1 3 0 3',
    '0 0 1 0 2 0 2 2 0 2',
  ];
  for (const outline of outlines) {
    const points = outline.match(/\d \d/g).flatMap((pair) => [...pair.split(' ').map(Number), 0]);
    const count = points.length / 3;
    for (let first = 0; first < count; first++) {
      const polygon = fromFaces(points, [Array.from({ length: count }, (_, at) => (first + at) % count)]);
      const cut = fromTriangles(triangulate(polygon));
      expect(areaOf(cut)).toBeCloseTo(areaOf(polygon));
      expect(diagnose(cut).degenerateFaces).toBe(0);
    }
  }
});
