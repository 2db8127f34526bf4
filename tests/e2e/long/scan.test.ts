import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { readProject } from '../../../src-core/formats/project';
import { scratchFolder } from '../../support/cli';
import { bodyOf, figures } from '../../support/figures';
import {
  answer,
  chooseFromMenu,
  dropFiles,
  field,
  feelFor,
  saveAs,
  startDrag,
  typeInto,
  untilCloth,
} from '../../support/gestures';
import { asFile, spoiled, standingWith } from '../../support/scans';
import { openStudio } from '../../support/studio';

const home = scratchFolder();
let studio, page;

const viewport = () => page.getByRole('region', { name: 'Viewport' });
const button = (name) => page.getByRole('button', { name, exact: true });
const undo = () => page.keyboard.press('ControlOrMeta+z');
const measured = async (name) =>
  parseFloat(await page.getByLabel(`Measured ${name}`, { exact: true }).textContent());
const patiently = (read) => expect.poll(read, { timeout: 60_000 });

/** How many pixels of the finished picture are the heat map's red. */
async function hot() {
  await viewport().and(page.locator('[aria-busy=false]')).waitFor();
  const { data, channels } = decode(await viewport().screenshot());
  let count = 0;
  for (let at = 0; at < data.length; at += channels)
    if (data[at] > 60 + Math.max(data[at + 1], data[at + 2])) count++;
  return count;
}

async function saved(name) {
  await saveAs(page, name);
  return readProject(readFileSync(join(studio.projects, `${name}.galatea`)), name).scene.characters[0];
}

beforeAll(async () => {
  const body = await bodyOf(figures.average);
  writeFileSync(
    join(home, 'client.ply'),
    await asFile(spoiled(body.surface(standingWith(body, 90)), { least: 100_000 })),
  );
  writeFileSync(join(home, 'form.obj'), await asFile(body.surface(), 'obj'));
  studio = await openStudio({ home, width: 1100, height: 700 });
  ({ page } = studio);
  await page.getByRole('tab', { name: 'Body' }).click();
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

test('a scan is imported, corrected, painted, undone and walked in its clothes', async () => {
  const before = await measured('stature');
  await dropFiles(page, join(home, 'client.ply'));
  await answer(page, 'Scan to rig');
  await page.getByText('Rigging client.ply').waitFor();
  await page.getByText(/read as millimetres, turned from Z up to Y up, rid of \d+ loose specks/).waitFor();
  await patiently(() => measured('stature')).toBeCloseTo(166, 0);
  expect(before).not.toBeCloseTo(166, 0);
  expect(Math.abs((await measured('hip')) - 101)).toBeLessThan(1);

  await button('Correct joints').click();
  const knee = page.locator('[data-joint=leftLowerLeg]');
  const heightOf = async (joint) => (await page.locator(`[data-joint=${joint}]`).boundingBox()).y;
  const found = await heightOf('rightLowerLeg');
  await startDrag(knee, 0, -30);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await patiently(() => heightOf('rightLowerLeg')).toBeCloseTo(found, 0);
  await startDrag(knee, 0, -30);
  await page.mouse.up();
  await patiently(() => heightOf('rightLowerLeg')).toBeLessThan(found - 20);
  await undo();
  await patiently(() => heightOf('rightLowerLeg')).toBeCloseTo(found, 0);
  await typeInto(page, 'Band', '20 cm');

  await viewport().hover();
  await page.keyboard.press('w');
  await typeInto(page, 'Strength', '100');
  const unpainted = await hot();
  const spot = await feelFor(page, 'crosshair', 0.4);
  await page.mouse.down();
  await page.mouse.move(spot.x, spot.y - 50, { steps: 5 });
  await page.mouse.up();
  await patiently(hot).toBeGreaterThan(unpainted + 200);
  const { rig } = (await saved('Painted')).body;
  expect(Math.max(...rig.painted.leftLowerLeg)).toBeGreaterThan(0.9);
  expect(rig.joints.find(({ name }) => name === 'rightLowerLeg').band).toBeCloseTo(0.2);
  await undo();
  await patiently(hot).toBeLessThan(unpainted + 50);
  expect(await button('Clear paint').isDisabled()).toBe(true);

  await page.getByRole('tab', { name: 'Motion' }).click();
  await untilCloth(page, 'At rest');
  await page.getByLabel('New motion').click();
  await page.getByRole('menuitem', { name: 'Walk', exact: true }).click();
  await page
    .locator('[aria-label=Timeline][aria-busy=false]')
    .getByText(/^of [1-9]/)
    .waitFor();
  await typeInto(page, 'Time', '2');
  await untilCloth(page, 'At rest');
  const { pose, garments } = await saved('Walking');
  expect(pose.rootShift[2]).toBeGreaterThan(1);
  expect(garments[0].drape.wornOn.pose.rootShift[2]).toBeCloseTo(pose.rootShift[2], 1);
});

test('a plain mesh is rigged by a button, and its height and facing are corrected', async () => {
  await page.getByRole('tab', { name: 'Body' }).click();
  await dropFiles(page, join(home, 'form.obj'));
  await answer(page, 'Body');
  await button('Rig it').click();
  await field(page, 'Scan height').waitFor();
  const hip = await measured('hip');
  await typeInto(page, 'Scan height', '182.6 cm');
  await patiently(async () => (await measured('hip')) / hip).toBeCloseTo(1.1, 1);
  await button('Turn round').click();
  await page.getByText(/^Rigging /).waitFor({ state: 'hidden' });
  await chooseFromMenu(page, 'Edit', 'Undo turn scan round');
  for (let step = 0; step < 2; step++) await undo();
  await button('Rig it').waitFor();
});
