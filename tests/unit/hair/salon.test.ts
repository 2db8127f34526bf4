import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { posePresets, presetPose } from '../../../src-core/body/pose-presets';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter } from '../../../src-core/document/scene';
import { startingScene } from '../../../src-core/dressing/starting-scene';
import { Surface } from '../../../src-core/geometry/surface';
import { lengthAt } from '../../../src-core/hair/guides';
import { clothesOf, settingOf } from '../../../src-core/hair/on-character';
import { Salon } from '../../../src-core/hair/salon';
import { fitScalp } from '../../../src-core/hair/scalp';
import { distancesAlong } from '../../../src-core/hair/strands';
import { libraryGroom } from '../../../src-core/hair/styles';
import { headPoseOf, inWorld } from '../../../src-core/hair/surroundings';
import { testPlatform } from '../../support/platform';
import { sitter } from '../../support/salon';
import { largestGap } from '../../support/solids';

const figure = await sitter();
const pointsOf = (salon: Salon) => salon.lying().guides.positions;

test.each(['bob', 'wavy', 'ponytail', 'coily', 'beard'])(
  '%s stays as it was stored when the simulation starts, and then does not stir',
  async (name) => {
    const salon = await figure.open(await figure.settled(name));
    const stored = pointsOf(salon);
    salon.settle();
    const sag = largestGap(pointsOf(salon), stored);
    console.log(`${name} moves ${(1000 * sag).toFixed(2)} mm`);
    expect(sag).toBeLessThan(0.005);
    const rested = pointsOf(salon);
    salon.step();
    expect(largestGap(pointsOf(salon), rested)).toBe(0);
  },
);

test.each(['bob', 'long-straight'])(
  '%s swings when the head is shaken, keeps its length and stays out of the head',
  async (name) => {
    const salon = await figure.open(await figure.settled(name));
    const before = salon.pointsInHead();
    let swing = 0;
    salon.shake();
    for (let frame = 0; frame < 90; frame++) {
      salon.step();
      swing = Math.max(swing, largestGap(salon.pointsInHead(), before));
    }
    expect(swing).toBeGreaterThan(0.05);
    salon.settle();
    const { guides, polygons } = salon.lying();
    const stretch = Math.max(
      ...polygons.map((polygon, guide) =>
        Math.abs(distancesAlong(guides, guide).at(-1)! / lengthAt(salon.style, polygon) - 1),
      ),
    );
    const depth = figure.depthInHead(guides.positions);
    console.log(
      `${name}: length off by ${stretch.toExponential(1)}, deepest in the head ${(1000 * depth).toFixed(2)} mm`,
    );
    expect(stretch).toBeLessThan(0.01);
    expect(depth).toBe(0);
  },
);

test('wind blows hair its way, for as long as it lasts', async () => {
  const salon = await figure.open(await figure.settled('bob'));
  const meanX = () =>
    pointsOf(salon).reduce((sum, value, index, all) => sum + (index % 3 ? 0 : (3 * value) / all.length), 0);
  salon.setWeather([6, 0, 0], true);
  for (let frame = 0; frame < 130; frame++) salon.step();
  expect(salon.atRest).toBe(false);
  const blown = meanX();
  expect(blown).toBeGreaterThan(0.008);
  salon.setWeather([0, 0, 0], true);
  salon.settle();
  expect(meanX()).toBeLessThan(blown / 2);
});

test('long hair lies on a dress, not under it', async () => {
  const [character] = (await startingScene(testPlatform)).characters;
  const salon = await Salon.open(
    testPlatform,
    libraryGroom('long-straight'),
    await settingOf(character, testPlatform),
  );
  salon.settle();
  const [dress] = clothesOf(character).map((mesh) => new Surface(mesh));
  const points = pointsOf(salon);
  const tips = salon.guides.map((_, guide) => new Vector3().fromArray(points, 3 * (17 * guide + 16)));
  const behind = tips.filter(({ x, z }) => z < -0.03 && Math.abs(x) < 0.1);
  const covered = (way: number) =>
    behind.filter((tip) => dress.hit(tip, new Vector3(0, 0, way)) < 0.05).length;
  expect(covered(1)).toBeGreaterThan(300);
  expect(covered(-1)).toBe(0);
});

test('the scalp goes with the head into a squat', async () => {
  const body = await buildBody(defaultRecipe(), testPlatform);
  const squat = presetPose(
    body.skeleton!.joints,
    posePresets.find(({ label }) => label === 'Squat')!,
  );
  const pose = { ...squat, head: [0.3, 0.6, 0] };
  const setting = await settingOf({ ...createCharacter('Figure', defaultRecipe()), pose }, testPlatform);
  const skin = new Surface(body.surface(pose));
  const back = new Vector3(...setting.head.scalp.centre).add(new Vector3(0, 0, -setting.head.scalp.radii[2]));
  expect(setting.pose.position).not.toEqual([0, 0, 0]);
  expect(skin.nearest(inWorld(setting.pose, back))!.distance).toBeLessThan(0.005);
});

test('long hair goes with a figure that has jumped and turned, trails as it sets off, and stays out of its shoulders', async () => {
  const body = await buildBody(defaultRecipe(), testPlatform);
  const salon = await figure.open(await figure.settled('long-straight'));
  const headAt = (x: number) => headPoseOf(body, { hips: [0, Math.PI / 2, 0], rootShift: [x, 0, 3] });
  const hanging = salon.pointsInHead();
  salon.play(headAt(5), -1);
  expect(largestGap(salon.pointsInHead(), hanging)).toBeLessThan(1e-3);
  for (let frame = 2; frame <= 20; frame += 2) salon.play(headAt(5 + 2 * (frame / 60) ** 2), 2 / 60);
  const [points, skin] = [salon.pointsInHead(), new Surface(figure.skin)];
  const trailing = points.reduce((sum, value, at) => sum + (at % 3 === 2 ? hanging[at] - value : 0), 0);
  expect(trailing / (points.length / 3)).toBeGreaterThan(0.001);
  for (let at = 0; at < points.length; at += 21) {
    const point = new Vector3().fromArray(points, at);
    if (point.y < figure.centre.y - 0.2 && skin.contains(point))
      expect(skin.nearest(point)!.distance).toBeLessThan(0.005);
  }
});

test('a body with no head is refused by name', () => {
  const plank = {
    positions: Float32Array.of(-1, 0, 0, 1, 0, 0, 1, 1, 0, -1, 1, 0),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  expect(() => fitScalp(plank, 'Plank')).toThrow(/Plank: no head was found/);
});
