import { decode } from 'fast-png';
import { Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { hairyPolygons, valueAt } from '../../../src-core/hair/database';
import { lengthAt } from '../../../src-core/hair/guides';
import { fitScalp } from '../../../src-core/hair/scalp';
import { typeLibrary } from '../../../src-core/hair/styles';
import { deviceLimits } from '../../../src-core/haptics/device';
import { VIEW_SLOPE } from '../../../src-renderer/viewport/views';
import { answer, chooseFromMenu, field, typeInto } from '../../support/gestures';
import { connectInverse3, leadHandle, plugInverse3 } from '../../support/haptic-studio';
import { openJob } from '../../support/job';
import { factsOf, skinIn } from '../../support/movies';
import { testPlatform } from '../../support/platform';

const mean = ({ database }, name) => {
  const polygons = hairyPolygons(database);
  return polygons.reduce((sum, polygon) => sum + valueAt(database, polygon, name), 0) / polygons.length;
};
const longest = (groom) =>
  Math.max(...hairyPolygons(groom.database).map((polygon) => lengthAt(groom, polygon)));

test('long hair is parted, wetted, brushed by feel, cut, dried and coloured, and then pictured and filmed', async () => {
  const { studio, page, open, press, done, choose, drag, camera, scene, exported, illustrate } =
    await openJob('hairstylist', 'Salon');
  const { keyboard } = page;
  const scalp = fitScalp((await buildBody(defaultRecipe(), testPlatform)).surface());
  /** From the middle of the head: to her left, up and forward. */
  const byHead = (...offset: number[]) => new Vector3(...scalp.centre).add(new Vector3(...offset));
  const atRest = () => page.getByRole('status', { name: 'Hair state' }).getByText('At rest').waitFor();
  const groom = async () => (await scene()).characters[0].grooms![0];
  async function stroke(tool: string, ...places: number[][]) {
    await press(tool);
    await drag(...places.map((place) => view.pixelOf(byHead(...place))));
    await done(tool);
  }
  async function lookFrom(key: string) {
    await keyboard.press(key);
    await page.waitForTimeout(500);
    return camera();
  }

  await open('Hair');
  await press('Long, straight');
  await atRest();
  await choose('Type', 'Wavy');
  await done('change hair type');
  await atRest();
  await press('Keep this version');
  await typeInto(page, 'Name of the version', 'Before');
  const before = await groom();
  expect.soft(before.type).toEqual(typeLibrary.find(({ name }) => name === 'Wavy')!.type);

  let view = await lookFrom('7');
  const PARTING = 0.028;
  await stroke('Part', [PARTING, 0.08, 0.11], [PARTING, 0.08, -0.04]);
  await atRest();
  const parted = await groom();
  const turned = hairyPolygons(before.database).filter(
    (polygon) =>
      valueAt(parted.database, polygon, 'orientation') !== valueAt(before.database, polygon, 'orientation'),
  );
  expect.soft(turned.length).toBeGreaterThan(50);
  for (const polygon of turned)
    expect.soft(Math.abs(scalp.centres[3 * polygon] - PARTING)).toBeLessThan(0.05);

  view = await lookFrom('9');
  const overAll = [
    [0, 0.07, -0.06],
    [0.06, -0.02, -0.07],
    [0.06, -0.14, -0.08],
    [-0.06, -0.14, -0.08],
    [-0.06, -0.02, -0.07],
    [0, 0.07, -0.06],
  ];
  await press('Wet');
  await typeInto(page, 'Size', '12');
  await typeInto(page, 'Strength', '100');
  await stroke('Wet', ...overAll, ...overAll);
  await atRest();
  const wetted = await groom();
  expect.soft(mean(wetted, 'wet')).toBeGreaterThan(0.5);

  // The brush is led down her left side, clear of the ear, so that only hair can hold it back.
  view = await lookFrom('1');
  await press('Brush');
  await typeInto(page, 'Size', '3');
  const handAt = (out: number, up: number) =>
    view
      .inView(byHead(scalp.radii[0] + out, up, -0.01))
      .multiplyScalar(deviceLimits.inverse3.reach / (view.distance * VIEW_SLOPE));
  const device = await plugInverse3(studio, handAt(0.12, 0).toArray());
  onTestFinished(() => device.close());
  const leadTo = (out: number, up: number) => leadHandle(device, handAt(out, up));
  await connectInverse3(studio);
  await keyboard.press('F9');
  await page.getByRole('button', { name: 'Stop force (F8)' }).waitFor();
  let resistance = 0;
  await expect
    .poll(async () => {
      await leadTo(0.02, 0);
      device.handle.onCommand = () => (resistance = Math.max(resistance, device.handle.force.y));
      await leadTo(0.02, -0.1);
      device.handle.onCommand = undefined;
      await leadTo(0.12, -0.1);
      return (await page.getByRole('button', { name: /^Undo brush/i }).isVisible()) ? resistance : 0;
    })
    .toBeGreaterThan(0.05);
  await expect.poll(() => device.handle.force.length()).toBe(0);
  await expect.poll(async () => mean(await groom(), 'frizz')).toBeLessThan(mean(wetted, 'frizz'));
  await keyboard.press('F8');
  await atRest();
  await illustrate('brush');

  view = await lookFrom('9');
  await stroke('Cut', [0.2, -0.135, 0], [-0.2, -0.135, 0]);
  await atRest();
  expect.soft(longest(await groom())).toBeLessThan(longest(before) - 0.1);

  await press('Blow-dry');
  await typeInto(page, 'Size', '12');
  // Hair keeps the way that it is blown, so each stroke goes from the roots down.
  for (const across of [0, 0.06, -0.06, 0, 0.06, -0.06])
    await stroke('Blow-dry', [across / 2, 0.07, -0.05], [across, -0.02, -0.07], [across, -0.12, -0.07]);
  await atRest();
  await press('Copper');
  await done('change hair colour');
  view = await lookFrom('5');
  await atRest();
  const after = await groom();
  await illustrate('finished');
  expect.soft(mean(after, 'wet')).toBeLessThan(mean(wetted, 'wet') / 2);
  expect.soft(mean(after, 'hold')).toBeGreaterThan(mean(wetted, 'hold'));
  expect.soft(after.materials).toMatchObject([{ name: 'Copper' }]);
  expect.soft(longest(after.versions![0].style)).toBe(longest(before));

  await press('Compare versions');
  await expect.poll(() => page.getByRole('dialog').locator('canvas[aria-busy=false]').count()).toBe(2);
  await illustrate('versions');
  const png = await exported(() => answer(page, 'Save as a picture'));
  const { width, height, data, channels } = decode(png);
  /** Pixels of such a colour in the upper half of the picture on the left, and of that on the right. */
  const counts = (isOfColour: (red: number, blue: number) => boolean) => {
    const found = [0, 0];
    for (let pixel = 0; pixel < (width * height) / 2; pixel++)
      if (isOfColour(data[channels * pixel], data[channels * pixel + 2]))
        found[+(pixel % width >= width / 2)]++;
    return found;
  };
  const [dark, copper] = [counts((red) => red < 60), counts((red, blue) => red > 100 && red > 2.2 * blue)];
  expect.soft(dark[0]).toBeGreaterThan(10_000 + dark[1]);
  expect.soft(copper[1]).toBeGreaterThan(10_000 + copper[0]);

  await chooseFromMenu(page, 'File', 'Render a turntable');
  for (const [name, value] of Object.entries({ 'Width, px': 160, 'Height, px': 200, Frames: 4 }))
    await field(page, name).fill(`${value}`);
  await choose('Subject', 'Head and hair');
  const movie = await exported(() => answer(page, 'Render'));
  expect.soft(await factsOf(movie)).toMatchObject({ width: 160, height: 200, times: { length: 4 } });
  const [face, , back] = await skinIn(page, movie, 4);
  expect.soft(face).toBeGreaterThan(back);
}, 900_000);
