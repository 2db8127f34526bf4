import { Box3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { vertexNormals } from '../../../src-core/geometry/normals';
import { DepthView, occlusionOf, SIGHT_LINES } from '../../../src-renderer/viewport/occlusion';
import { curvedPositions, splitCloth, splitEdgeDistances } from '../../../src-renderer/viewport/split-cloth';
import { solid } from '../../support/solids';

const ball = solid({ kind: 'sphere', radius: 0.1 });
const normals = vertexNormals(ball);
const vertices = ball.positions.length / 3;
const mean = (values: ArrayLike<number>) =>
  Array.from(values).reduce((sum, value) => sum + value) / values.length;

/** The occlusion of the ball's outside and inside, among other surfaces. */
function shade(...others: (typeof ball)[]) {
  const surfaces = [ball, ...others];
  const view = new DepthView(new Box3().setFromArray(surfaces.flatMap(({ positions }) => [...positions])));
  const blocked = new Uint32Array(vertices);
  for (let line = 0; line < SIGHT_LINES; line++) {
    view.lookAlong(line);
    for (const surface of surfaces) view.add(surface);
    view.markBlocked(ball.positions, normals, blocked);
  }
  const shares = occlusionOf(blocked, normals, ball.triangles);
  return [0, 1].map((side) => shares.filter((_, i) => i % 2 === side));
}

test('a ball does not shade its own outside, and its inside sees no sky', () => {
  const [outside, inside] = shade();
  expect(Math.max(...outside)).toBeLessThan(0.02);
  expect(Math.min(...inside)).toBeGreaterThan(0.95);
});

test('a neighbouring ball hides its view factor', () => {
  // Equal spheres with centres 2.5 radii apart: about (1 - sqrt(1 - (r / d)^2)) / 2.
  const positions = ball.positions.map((value, i) => value + (i % 3 === 0 ? 0.25 : 0));
  const [outside] = shade({ ...ball, positions });
  expect(mean(outside)).toBeCloseTo((1 - Math.sqrt(1 - 0.4 ** 2)) / 2, 1.7);
});

test('the midpoints of a ball’s edges are drawn on the ball', () => {
  const drawn = curvedPositions(splitCloth(ball.triangles, vertices), ball.positions, normals);
  const flat = curvedPositions(
    splitCloth(ball.triangles, vertices),
    ball.positions,
    normals.map(() => 0),
  );
  const error = (points: Float32Array) =>
    mean(
      Array.from({ length: points.length / 3 - vertices }, (_, i) =>
        Math.abs(Math.hypot(...points.subarray((vertices + i) * 3, (vertices + i + 1) * 3)) - 0.1),
      ),
    );
  expect(error(drawn)).toBeLessThan(error(flat) / 10);
});

test('a triangle with every corner on a seam is not drawn as all seam', () => {
  const square = Float32Array.of(0, 0, 0.02, 0, 0.02, 0.02, 0, 0.02);
  const split = splitCloth(Uint32Array.of(0, 1, 2, 0, 2, 3), 4);
  const distances = splitEdgeDistances(split, new Float32Array(8), square);
  const millimetres = split.onRim.map((_, edge) => Math.round(distances[(4 + edge) * 2] * 1000));
  expect(millimetres).toEqual([0, 0, 10, 0, 0]);
});
