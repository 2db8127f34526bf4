import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { readProject } from '../../../src-core/formats/project';
import { galatea, scratchFolder } from '../../support/cli';
import { answer, dropFiles, field, saveAs, startDrag, typeInto } from '../../support/gestures';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
let studio: Studio;
let page: Studio['page'];

const viewport = () => page.getByRole('region', { name: 'Viewport' });
const button = (name: string) => page.getByRole('button', { name, exact: true });
const undo = () => page.keyboard.press('ControlOrMeta+z');
const valueOf = (name: string) => field(page, name).inputValue().then(Number);
const measured = async (name: string) =>
  parseFloat((await page.getByLabel(`Measured ${name}`, { exact: true }).textContent())!);

async function jointAt(name: string) {
  const { x, y, width, height } = (await page.locator(`[data-joint=${name}]`).boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** The number of pixels in the finished picture that have a skin's warm colour, and their mean red. */
async function skinOnScreen() {
  await viewport().and(page.locator('[aria-busy=false]')).waitFor();
  const { data, channels } = decode(await viewport().screenshot());
  const reds = [];
  for (let i = 0; i < data.length; i += channels) if (data[i] > data[i + 2] + 25) reds.push(data[i]);
  return { area: reds.length, red: reds.reduce((sum, red) => sum + red, 0) / reds.length };
}

async function open(webgpu: boolean) {
  studio = await openStudio({ width: 960, height: 620, webgpu, args: [join(home, 'Bare.galatea')] });
  ({ page } = studio);
  await page.getByText('Bare', { exact: true }).waitFor();
  await page.getByRole('tab', { name: 'Body' }).click();
}

beforeAll(async () => {
  await galatea(['body', '-o', 'Bare.galatea'], home);
  await open(true);
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

test('WebGPU draws the figure, and the skin tone slider darkens it', async () => {
  const before = await skinOnScreen();
  expect(await viewport().getAttribute('data-backend')).toBe('WebGPU');
  expect(before.area).toBeGreaterThan(8000);
  await typeInto(page, 'Skin tone', '75');
  await expect.poll(async () => (await skinOnScreen()).red).toBeLessThan(before.red - 30);
  await undo();
});

test('a typed waist is reached and held, a set that cannot be met says so, and both undo', async () => {
  const before = await measured('waist');
  await typeInto(page, 'Waist', '32in');
  await expect.poll(() => measured('waist')).toBeCloseTo(81.3, 0);
  expect(await button('Hold waist').getAttribute('aria-pressed')).toBe('true');

  await typeInto(page, 'Waist', '158');
  await typeInto(page, 'Hip', '72');
  await page.getByText('The figure cannot meet this set').waitFor();
  for (let step = 0; step < 3; step++) await undo();
  await expect.poll(() => measured('waist')).toBe(before);
  expect(await page.getByText('The figure cannot meet this set').count()).toBe(0);
});

test('a slider reshapes the figure while it is dragged, and Escape takes it back', async () => {
  const before = await measured('thigh');
  await startDrag(page.getByRole('slider', { name: 'Weight' }), 30);
  await expect.poll(() => measured('thigh')).toBeGreaterThan(before + 1);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect.poll(() => measured('thigh')).toBe(before);
});

test('the Measure tool lays every tape on the figure', async () => {
  await page.keyboard.press('m');
  await expect.poll(() => page.locator('[data-tape]').count()).toBe(28);
  expect(await page.locator('[data-tape=chest]').textContent()).toContain(String(await measured('chest')));
});

test('a joint is picked in the viewport and turned by its gizmo; that cancels, undoes and saves', async () => {
  await page.keyboard.press('r');
  await page.keyboard.press('1');
  await expect
    .poll(async () => Math.abs((await jointAt('leftHand')).y - (await jointAt('rightHand')).y))
    .toBeLessThan(0.1);
  const [elbow, hand] = [await jointAt('leftLowerArm'), await jointAt('leftHand')];
  await page.mouse.click(elbow.x, elbow.y);
  await field(page, 'Rotation Z').waitFor();

  // Inwards from outside, so that the first thing met is the outer ring, which turns in the picture's plane.
  const cursor = () =>
    viewport()
      .locator('canvas')
      .evaluate((canvas) => canvas.parentElement!.style.cursor);
  let reach = 110;
  do await page.mouse.move(elbow.x + (reach -= 3), elbow.y - 20);
  while (reach > 0 && (await cursor()) !== 'pointer');
  const turn = async () => {
    await page.mouse.move(elbow.x + reach, elbow.y - 20);
    await page.mouse.down();
    await page.mouse.move(elbow.x + 20, elbow.y - 70, { steps: 3 });
    await expect.poll(() => valueOf('Rotation Z')).toBeGreaterThan(25);
  };

  await turn();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect.poll(() => valueOf('Rotation Z')).toBe(0);

  await turn();
  await page.mouse.up();
  await expect.poll(async () => (await jointAt('leftHand')).y).toBeLessThan(hand.y - 15);
  await saveAs(page, 'Posed');
  const [{ pose }] = readProject(readFileSync(join(studio.projects, 'Posed.galatea')), 'Posed').scene
    .characters;
  expect((pose.leftLowerArm[2] * 180) / Math.PI).toBeCloseTo(await valueOf('Rotation Z'), 0);
  await undo();
  await expect.poll(async () => (await jointAt('leftHand')).y).toBeCloseTo(hand.y, 0);
});

test('dragging beside the figure orbits the camera', async () => {
  const span = async () => (await jointAt('leftHand')).x - (await jointAt('rightHand')).x;
  const before = await span();
  const { x, y } = (await viewport().boundingBox())!;
  await page.mouse.move(x + 30, y + 120);
  await page.mouse.down();
  await page.mouse.move(x + 160, y + 120, { steps: 3 });
  await page.mouse.up();
  await expect.poll(span).toBeLessThan(0.8 * before);
  await page.keyboard.press('v');
});

test('a dropped mesh becomes the body, and a bad one changes nothing', async () => {
  await galatea(['body', '--sex', 'male', '--set', 'stature=190cm', '-o', 'tall.glb'], home);
  writeFileSync(join(home, 'cut.obj'), 'v 0 0 0\nv 1 0');
  const before = await measured('stature');
  await dropFiles(page, join(home, 'cut.obj'));
  await answer(page, 'Body');
  await page.getByText('cut.obj: line 2').waitFor();
  expect(await measured('stature')).toBe(before);

  await dropFiles(page, join(home, 'tall.glb'));
  await answer(page, 'Body');
  await expect.poll(() => measured('stature')).toBeCloseTo(190, 0);
  await button('Use the template body').waitFor();
  await undo();
  await expect.poll(() => measured('stature')).toBe(before);
});

test('without WebGPU, WebGL2 draws the figure', async () => {
  await studio.close();
  await open(false);
  expect((await skinOnScreen()).area).toBeGreaterThan(8000);
  expect(await viewport().getAttribute('data-backend')).toBe('WebGL2');
});
