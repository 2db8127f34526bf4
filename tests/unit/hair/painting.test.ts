import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { LOOK } from '../../../src-core/hair/grow';
import { paintHair } from '../../../src-core/hair/painting/paint';
import { evenStarts } from '../../../src-core/hair/strands';

// A parallel view along -Z of a square of 20 cm, with a pixel to a millimetre.
const viewpoint = (direction = [0, 0, 1]) => ({
  view: new Matrix4().makeTranslation(0, 0, -1).toArray(),
  projection: new Matrix4().makeOrthographic(-0.1, 0.1, 0.1, -0.1, 0.1, 2).toArray(),
  width: 200,
  height: 200,
  lights: [direction, [0, 0, -1]].map((way, index) => ({
    direction: way,
    colour: [3, 3, 3].map((part) => part * (1 - index)),
  })),
});

/** Straight hairs of 10 cm, from their middles and their direction. */
function hairs(middles: number[][], angle = 0, width = 1e-4) {
  const points = middles.flatMap(([x, y, z]) =>
    [-2, -1, 0, 1, 2].map((step) => [
      x + 0.025 * step * Math.sin(angle),
      y + 0.025 * step * Math.cos(angle),
      z,
    ]),
  );
  return {
    starts: evenStarts(middles.length, 5),
    positions: Float32Array.from(points.flat()),
    looks: new Float32Array(LOOK * middles.length).map(
      (_, index) => [0.3, 0.2, 0.1, 0.3, 0.2, 0.1, 0.3, 0][index % LOOK],
    ),
    openness: new Uint8Array(points.length).fill(255),
    width,
  };
}
const curtain = (from: number, to: number, z: number) =>
  Array.from({ length: 1500 }, (_, hair) => [from + ((to - from) * hair) / 1500, 0, z + 0.001 * (hair % 3)]);
const wall = (from: number, to: number, z: number) => ({
  positions: Float32Array.of(from, -1, z, to, -1, z, to, 1, z, from, 1, z),
  triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
});
const at = (picture, name: string, x: number, channel: number) =>
  picture[name][
    4 * ((100 - picture.bottom) * picture.width + Math.round(100 + 1000 * x) - picture.left) + channel
  ];

test('a hair covers its own area, wherever it lies among the pixels and whichever way, so it cannot shimmer', () => {
  for (const width of [1e-4, 2.5e-3]) {
    for (const [shift, angle] of [
      [0, 0],
      [0.0003, 0],
      [0.0005, 0],
      [0.0002, 0.5],
      [0, Math.PI / 4],
      [0.0004, 1.4],
    ]) {
      const { colours } = paintHair([hairs([[shift, 0, 0]], angle, width)], [], viewpoint())!;
      const cover = colours.reduce((sum, value, index) => sum + (index % 4 === 3 ? value : 0), 0);
      // The tip's taper takes 6.4% of it.
      expect(Math.abs(cover / (0.936 * 0.1 * width * 1e6) - 1), `${width} ${shift} ${angle}`).toBeLessThan(
        0.035,
      );
    }
  }
});

test('a solid hides the hair behind it, and not that before it', () => {
  const picture = paintHair(
    [
      hairs(
        [
          [-0.02, 0, 0.01],
          [0.02, 0, -0.01],
        ],
        0,
        2e-3,
      ),
    ],
    [wall(-1, 1, 0)],
    viewpoint(),
  )!;
  expect([at(picture, 'colours', -0.02, 3), at(picture, 'colours', 0.02, 3)]).toEqual([1, 0]);
});

test('hair shadows hair and solids, and solids shadow hair, from where the light is', () => {
  // The light comes at 45 degrees from the right, so a shadow falls as far to the left as it goes deep.
  const light = viewpoint([Math.SQRT1_2, 0, Math.SQRT1_2]);
  const behind = hairs(curtain(-0.06, 0.02, 0));
  const open = paintHair([behind], [], light)!;
  for (const shaded of [
    paintHair([behind, hairs(curtain(0.03, 0.06, 0.05))], [], light)!,
    paintHair([behind], [wall(0.03, 0.06, 0.05)], light)!,
  ]) {
    expect(at(shaded, 'colours', -0.005, 0)).toBeLessThan(0.5 * at(open, 'colours', -0.005, 0));
    expect(at(shaded, 'colours', -0.05, 0)).toBeGreaterThan(0.8 * at(open, 'colours', -0.05, 0));
  }
  const onWall = paintHair([hairs(curtain(0.03, 0.06, 0.03))], [wall(-1, 1, 0)], light)!;
  expect(at(onWall, 'shadows', 0.012, 0)).toBeLessThan(200);
  expect(at(onWall, 'shadows', -0.03, 0)).toBe(255);
});

test('hair that is out of sight, or none, gives no picture', () => {
  expect(paintHair([hairs([[5, 0, 0]])], [], viewpoint())).toBeUndefined();
  expect(paintHair([hairs([])], [], viewpoint())).toBeUndefined();
});
