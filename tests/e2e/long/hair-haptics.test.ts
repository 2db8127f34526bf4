import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { readProject } from '../../../src-core/formats/project';
import { hairyPolygons, valueAt } from '../../../src-core/hair/database';
import { lengthAt } from '../../../src-core/hair/guides';
import { fitScalp } from '../../../src-core/hair/scalp';
import { deviceLimits } from '../../../src-core/haptics/device';
import { VIEW_SLOPE } from '../../../src-renderer/viewport/views';
import { galatea, scratchFolder } from '../../support/cli';
import { connectInverse3, leadHandle, plugInverse3 } from '../../support/haptic-studio';
import { testPlatform } from '../../support/platform';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
const path = join(home, 'Bob.galatea');
let studio: Studio;
let page: Studio['page'];
let device;
let scalp;
let view;

const character = () => readProject(readFileSync(path), path).scene.characters[0];
const shownForce = async () => parseFloat(await page.getByRole('status', { name: 'Force' }).innerText());
const undoButton = (label = '') => page.getByRole('button', { name: new RegExp(`^Undo ?${label}`, 'i') });
const total = (groom, name) =>
  hairyPolygons(groom.database).reduce((sum, polygon) => sum + valueAt(groom.database, polygon, name), 0);

async function saved() {
  const before = statSync(path).mtimeMs;
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => statSync(path).mtimeMs).not.toBe(before);
  return character().grooms![0];
}

/** A place so far out from the head's left side and up from its middle, in the camera's frame from its target. */
const beside = (out, up) =>
  new Vector3(scalp.radii[0] + out, up, -0.01)
    .add(new Vector3(...scalp.centre))
    .sub(new Vector3(...view.target))
    .applyQuaternion(new Quaternion(...view.rotation).invert());

const handAt = (out, up) =>
  beside(out, up).multiplyScalar(deviceLimits.inverse3.reach / (view.distance * VIEW_SLOPE));

const leadTo = (out: number, up: number) => leadHandle(device, handAt(out, up));

async function onScreen(out, up) {
  const box = (await page.getByLabel('Viewport', { exact: true }).boundingBox())!;
  const { x, y, z } = beside(out, up);
  const pixels = box.height / 2 / ((view.distance - z) * VIEW_SLOPE);
  return [box.x + box.width / 2 + x * pixels, box.y + box.height / 2 - y * pixels] as const;
}

const pointAt = async (out, up, steps = 1) => page.mouse.move(...(await onScreen(out, up)), { steps });

async function undoTheOnlyStep(label) {
  await undoButton(label).click();
  await expect.poll(() => undoButton().isEnabled()).toBe(false);
}

beforeAll(async () => {
  await galatea(['groom', 'bob', '-o', path]);
  scalp = fitScalp((await buildBody(character().body, testPlatform)).surface());
  studio = await openStudio({ width: 1100, height: 600, home, args: [path] });
  ({ page } = studio);
  await page.keyboard.press('1');
  await page.getByRole('tab', { name: 'Hair' }).click();
  await page.getByLabel('Hair state').getByText('At rest').waitFor();
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  view = JSON.parse((await page.locator('[data-view]').getAttribute('data-view'))!);
  await page.keyboard.press('b');
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(async () => {
  await device?.close();
  await studio.close();
});

test('with a mouse, Shift rolls the round brush, which curls the hair', async () => {
  const before = await saved();
  await pointAt(0, -0.06);
  await page.getByRole('img', { name: 'Tool: round' }).waitFor();
  await page.mouse.down();
  await page.keyboard.down('Shift');
  await pointAt(0, -0.13, 3);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await expect.poll(async () => total(await saved(), 'curl')).toBeGreaterThan(total(before, 'curl') + 1);
  await undoTheOnlyStep('Brush');
});

test('the on-screen stylus shows the force of brushing', async () => {
  await page.getByRole('switch', { name: 'Show force' }).click();
  await pointAt(0, 0);
  expect(await shownForce()).toBe(0);
  await page.mouse.down();
  let up = 0;
  await expect.poll(() => pointAt(0, (up = up ? 0 : -0.04)).then(shownForce)).toBeGreaterThan(0.1);
  await page.mouse.up();
  await expect.poll(shownForce).toBe(0);
  await undoTheOnlyStep('Brush');
});

test('an Inverse3 feels the hair resist the brush, and brushes it', async () => {
  const before = await saved();
  device = await plugInverse3(studio, handAt(0.1, 0).toArray());
  await connectInverse3(studio);
  await page.keyboard.press('F9');
  await page.getByRole('button', { name: 'Stop force (F8)' }).waitFor();
  await leadTo(0.1, 0.02);
  expect(device.handle.force.length()).toBe(0);

  // Well clear of the ear, so that only hair can push.
  let strongest = 0;
  await expect
    .poll(async () => {
      await leadTo(0.028, 0);
      device.handle.onCommand = () => (strongest = Math.max(strongest, device.handle.force.y));
      await leadTo(0.028, -0.08);
      device.handle.onCommand = undefined;
      await leadTo(0.12, -0.08);
      return (await undoButton('Brush').isVisible()) ? strongest : 0;
    })
    .toBeGreaterThan(0.05);
  await expect.poll(() => device.handle.force.length()).toBe(0);
  await expect.poll(async () => total(await saved(), 'frizz')).toBeLessThan(total(before, 'frizz'));
});

test('the scissors cut at its tip when F6 is pressed, in one undo step', async () => {
  await page.keyboard.press('x');
  const before = await saved();
  await leadTo(0.022, -0.04);
  // The window cuts where it shows the stylus, which on a slow machine is behind the hand.
  const [edge] = await onScreen(0.026, -0.04);
  await expect.poll(async () => (await page.locator('.stylus .ball').boundingBox())!.x).toBeLessThan(edge);
  await page.keyboard.press('F6');
  await undoButton('Cut').waitFor();
  const shortened = async () => {
    const after = await saved();
    return hairyPolygons(before.database).filter(
      (polygon) => lengthAt(after, polygon) < lengthAt(before, polygon) - 0.01,
    );
  };
  const cut = await shortened();
  expect(cut.length).toBeGreaterThan(10);
  for (const polygon of cut) expect(scalp.centres[3 * polygon]).toBeGreaterThan(-0.03);
  await undoButton('Cut').click();
  expect(await shortened()).toEqual([]);
});
