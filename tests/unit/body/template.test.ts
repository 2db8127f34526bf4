import fc from 'fast-check';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, test } from 'vitest';
import { tapeNames } from '../../../src-core/body/body';
import { faceShapes, figureShapes, shapeParameters } from '../../../src-core/body/parameters';
import { bodyRecipeSchema, defaultRecipe, type TemplateRecipe } from '../../../src-core/body/recipe';
import { smoothSkin } from '../../../src-core/body/template/figure';
import { loadLookPack } from '../../../src-core/body/template/look-pack';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import { boundsOf, vertexAt } from '../../../src-core/body/vectors';
import type { TriangleMesh } from '../../../src-core/geometry/mesh';

import { bodyOf, figures, girthByWidths } from '../../support/figures';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const shaped = (shape: TemplateRecipe['shape'], size = {}): TemplateRecipe => ({
  ...defaultRecipe(),
  shape,
  size,
});
const heavy = [
  shaped({ sex: 0 }, { stature: 1.65, chest: 1.25, waist: 1.15, hip: 1.35 }),
  shaped({ sex: 1 }, { stature: 1.9, chest: 1.35, waist: 1.3, hip: 1.3 }),
];

const treeOf = ({ positions, triangles }: TriangleMesh) =>
  new MeshBVH(
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setIndex(new BufferAttribute(triangles.slice(), 1)),
  );

describe('typed tapes', () => {
  test('are met within 2 mm on the surface itself', async () => {
    const people = fc.record({
      sex: fc.constantFrom(0, 1),
      age: between(25, 70),
      stature: between(1.52, 1.95),
      chest: between(0.85, 1.15),
      drop: between(0.08, 0.22),
      seat: between(0, 0.12),
    });
    await fc.assert(
      fc.asyncProperty(people, async ({ sex, age, stature, chest, drop, seat }) => {
        const size = {
          stature,
          chest,
          waist: chest - drop,
          hip: Math.max(chest + seat - 0.06 * sex, 0.47 * stature),
        };
        const body = await bodyOf(shaped({ sex, age }, size));
        const { low, high } = boundsOf(body.surface().positions);
        expect(low[1]).toBeCloseTo(0, 6);
        expect(Math.abs(high[1] - stature)).toBeLessThan(0.002);
        for (const name of ['chest', 'waist', 'hip'] as const) {
          expect(
            Math.abs(girthByWidths(body.surface(), body.tapes![name]!.height) - size[name]),
            name,
          ).toBeLessThan(0.002);
        }
      }),
      { seed: 2, numRuns: 20, endOnFailure: true },
    );
  });

  test('are held while the sliders move', async () => {
    for (const shape of [
      { weight: 0.2, muscle: 0.9 },
      { weight: 0.8, age: 60 },
      { sex: 0.5, legLength: 1 },
    ]) {
      const recipe = shaped(shape, figures.average.size);
      expect(unmetSizes(recipe, (await bodyOf(recipe)).tapes)).toEqual([]);
    }
  });

  test('that no figure can meet are named, and the figure stays finite', async () => {
    const recipe = shaped({}, { stature: 1.7, chest: 0.7, waist: 1.55, hip: 0.75 });
    const body = await bodyOf(recipe);
    expect(unmetSizes(recipe, body.tapes)).toContain('waist');
    expect(body.surface().positions.every(Number.isFinite)).toBe(true);
  });
});

test('the hip tape crosses the rearmost point, and the crotch is the lowest on the midline', async () => {
  for (const recipe of Object.values(figures)) {
    const body = await bodyOf(recipe);
    const { positions } = body.surface();
    const { hip, waist, crotchHeight } = body.tapes!;
    const points = Array.from({ length: positions.length / 3 }, (_, v) => vertexAt(positions, v));
    const seat = points.filter(([, y]) => y > crotchHeight!.value && y < waist!.height - 0.06);
    const onTape = Math.min(...hip!.path!.map(([, , z]) => z));
    expect(onTape - Math.min(...seat.map(([, , z]) => z))).toBeLessThan(0.001);
    const midline = points.filter(([x]) => Math.abs(x) < 0.001);
    expect(crotchHeight!.value).toBeCloseTo(Math.min(...midline.map(([, y]) => y)), 4);
  }
});

test('any set of sliders gives every tape, in order down the figure', async () => {
  const sliders = fc.record(
    Object.fromEntries(
      shapeParameters.map(({ name, minimum, maximum }) => [name, between(minimum, maximum)]),
    ),
  );
  await fc.assert(
    fc.asyncProperty(sliders, async (shape) => {
      const tapes = (await bodyOf(shaped(shape))).tapes!;
      for (const name of tapeNames) expect(tapes[name]?.value, name).toBeGreaterThan(0.08);
      const downwards = [
        'stature',
        'neck',
        'chest',
        'navelWaist',
        'hip',
        'crotchHeight',
        'knee',
        'ankle',
      ] as const;
      const heights = downwards.map((name) => tapes[name]!.height);
      expect(heights).toEqual(heights.toSorted((a, b) => b - a));
    }),
    { seed: 3, numRuns: 40, endOnFailure: true },
  );
});

test('weight adds girth everywhere, and every other slider moves the surface both ways', async () => {
  const [lean, middling, stout] = await Promise.all(
    [0.1, 0.5, 0.9].map((weight) => bodyOf(shaped({ weight }))),
  );
  for (const name of ['chest', 'waist', 'hip', 'thigh', 'upperArm'] as const) {
    expect(lean.tapes![name]!.value).toBeLessThan(middling.tapes![name]!.value);
    expect(middling.tapes![name]!.value).toBeLessThan(stout.tapes![name]!.value);
  }
  for (const { name } of [...figureShapes, ...faceShapes]) {
    for (const value of [-1, 1]) {
      const { positions } = (await bodyOf(shaped({ [name]: value }))).surface();
      expect(largestGap(positions, middling.surface().positions), name).toBeGreaterThan(0.0005);
    }
  }
});

test('at rest there is room for cloth between the thighs and under the arms, on heavy figures too', async () => {
  for (const recipe of [...Object.values(figures), ...heavy]) {
    const body = await bodyOf(recipe);
    const tree = treeOf(body.surface());
    for (let depth = 0.04; depth < 0.4; depth += 0.02) {
      const inGap = new Vector3(0, body.tapes!.crotchHeight!.value - depth, body.landmarks!.hips![2] + 0.02);
      expect(tree.closestPointToPoint(inGap)!.distance).toBeGreaterThan(0.006);
    }
    const [shoulder, elbow] = ['leftUpperArm', 'leftLowerArm'].map(
      (name) => new Vector3(...body.landmarks![name]!),
    );
    const inwards = new Ray(shoulder.lerp(elbow, 0.7), new Vector3(-1, -0.5, 0).normalize());
    const [arm, flank] = tree.raycast(inwards, DoubleSide).sort((a, b) => a.distance - b.distance);
    expect(flank.distance - arm.distance).toBeGreaterThan(0.02);
  }
});

test('under clothes, the smooth skin that is drawn stays within 3 mm of the skin that cloth feels', async () => {
  const look = await loadLookPack(testPlatform);
  for (const recipe of [figures.small, figures.large, heavy[0]]) {
    const body = await bodyOf(recipe);
    const surface = body.surface();
    const tree = treeOf(surface);
    const fine = smoothSkin(look, surface.positions).positions;
    const { neck, ankle } = body.tapes!;
    let furthest = 0;
    for (let i = 0; i < fine.length; i += 3) {
      const point = new Vector3().fromArray(fine, i);
      if (point.y > neck!.height || point.y < ankle!.height || Math.abs(point.x) > 0.45) continue;
      const { distance, point: nearest } = tree.closestPointToPoint(point)!;
      if (distance <= furthest) continue;
      const crossings = tree.raycast(new Ray(point, nearest.clone().sub(point).normalize()), DoubleSide);
      if (crossings.length % 2 === 0) furthest = distance;
    }
    expect(furthest).toBeLessThan(0.003);
  }
});

test('the pack holds adults only', async () => {
  const names = Object.keys((await loadShapePack(testPlatform)).targets);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => /baby|child|genital/.test(name))).toEqual([]);
  expect(bodyRecipeSchema.safeParse(shaped({ age: 17 })).success).toBe(false);
});
