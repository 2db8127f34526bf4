import { Matrix4, OrthographicCamera, PerspectiveCamera, Vector2 } from 'three';
import { expect, test } from 'vitest';
import { faceCentre, vertexPoint } from '../../../src-core/geometry/polygon-mesh';
import { knifeCut } from '../../../src-core/modelling/cut';
import { cube, quadSphere } from '../../../src-core/modelling/primitives';
import { ScreenMesh } from '../../../src-core/modelling/screen-mesh';
import { selected } from '../../../src-core/modelling/selection';

const seen = (mesh, camera, turn = 0) =>
  new ScreenMesh(mesh, {
    modelView: new Matrix4().makeRotationY(turn).setPosition(0, 0, -5),
    projection: camera.projectionMatrix,
    width: 200,
    height: 200,
  });
const parallel = new OrthographicCamera(-2, 2, 2, -2);
const everywhere = [
  [-9, -9],
  [300, -9],
  [300, 300],
  [-9, 300],
].map((place) => new Vector2(...place));

test('a cube’s back, which lies exactly behind its front, is selected only through it', () => {
  const screen = seen(cube(2, 2), parallel);
  const counts = (through) =>
    ['vertex', 'edge', 'face'].map((kind) => screen.within(kind, everywhere, through).length);
  expect([counts(false), counts(true)]).toEqual([
    [9, 12, 4],
    [26, 48, 24],
  ]);
  expect(vertexPoint(screen.mesh, screen.nearestVertex(new Vector2(148, 53), 9, true)).toArray()).toEqual([
    1, 1, 1,
  ]);
  expect(screen.nearestEdge(new Vector2(125, 75), 9, false)).toBe(-1);
  expect(faceCentre(screen.mesh, screen.faceAt(new Vector2(125, 75))).toArray()).toEqual([0.5, 0.5, 1]);
});

test('faces that are smaller than a pixel are selected without gaps, and none round the back', () => {
  const ball = quadSphere(0.5, 60);
  const chosen = new Set(seen(ball, parallel).within('face', everywhere, false));
  for (let face = 0; face < 6 * 60 * 60; face++) {
    const { z } = faceCentre(ball, face);
    if (z > 0.15 || z < -0.15) expect(chosen.has(face)).toBe(z > 0);
  }
});

test('in perspective, the knife’s new vertices lie under the line that was drawn', () => {
  const camera = new PerspectiveCamera(60, 1);
  const screen = seen(cube(2, 3), camera, 0.6);
  const [from, to] = [new Vector2(10, 70), new Vector2(190, 120)];
  const { sides, edges } = screen.crossing(from, to, 0.01, true);
  const { mesh, selection } = knifeCut(screen.mesh, sides, edges);
  const along = to.clone().sub(from).normalize();
  const offsets = selected(mesh, selection, 'vertex').map((vertex) =>
    along.cross(seen(mesh, camera, 0.6).place(vertex).sub(from)),
  );
  expect(offsets.length).toBeGreaterThanOrEqual(12);
  expect(Math.max(...offsets.map(Math.abs))).toBeLessThan(0.011);
  expect(screen.crossing(from, to, 0.01, false).edges.length).toBeLessThan(edges.length);
});
