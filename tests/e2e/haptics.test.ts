import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { galatea, scratchFolder } from '../support/cli';
import { feelFor, untilCloth } from '../support/gestures';
import { connectInverse3, plugInverse3 } from '../support/haptic-studio';
import { connectAsPage } from '../support/host';
import { openStudio, type Studio } from '../support/studio';

const home = scratchFolder();
const path = join(home, 'Shirt.galatea');
let studio: Studio;
let page: Studio['page'];
let device;

/** In the hand's frame, while the whole figure is seen from the front. */
const BEFORE_THE_FACE = [0, 0.1, 0.05];
const IN_THE_HEAD = [0, 0.1, 0];

const shownForce = async () => parseFloat(await page.getByRole('status', { name: 'Force' }).innerText());
const stopButton = () => page.getByRole('button', { name: 'Stop force (F8)' });

async function savedDrape() {
  const before = statSync(path).mtimeMs;
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => statSync(path).mtimeMs).not.toBe(before);
  return readProject(readFileSync(path), path).scene.characters[0].garments[0].drape!.positions;
}

async function touchTheFace() {
  device.send({ position: BEFORE_THE_FACE });
  await expect.poll(() => device.handle.position.z).toBeGreaterThan(0.045);
  await page.keyboard.press('F9');
  await stopButton().waitFor();
  expect(device.handle.force.length()).toBe(0);
  device.send({ position: IN_THE_HEAD });
  await expect.poll(() => device.handle.force.z, { interval: 20 }).toBeGreaterThan(0.2);
}

beforeAll(async () => {
  await galatea(['drape', 't-shirt', '--spacing', '25mm', '--fabric', 'cotton-shirting', '-o', path]);
  studio = await openStudio({ width: 1000, height: 600, home, args: [path] });
  ({ page } = studio);
  await page.getByRole('tab', { name: 'Try-on' }).click();
  await page.keyboard.press('1');
  await untilCloth(page, 'At rest');
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  await page.keyboard.press('t');
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(async () => {
  await device?.close();
  await studio.close();
});

test('the on-screen stylus shows its force, dents the cloth, and is undone in one step', async () => {
  const before = await savedDrape();
  await feelFor(page, 'none', 0.42);
  await page.getByRole('img', { name: 'Stylus' }).waitFor();
  expect(await shownForce()).toBe(0);
  await page.mouse.down();
  await expect.poll(shownForce).toBeGreaterThan(0.3);
  expect(await page.getByLabel('Force arrow').count()).toBe(1);
  const dent = async () =>
    Math.max(...(await savedDrape()).map((value, index) => Math.abs(value - before[index])));
  await expect.poll(dent).toBeGreaterThan(0.003);
  await page.mouse.up();
  await expect.poll(shownForce).toBe(0);

  // While the stroke is still open, undo calls it off, which comes to the same.
  await page.keyboard.press('ControlOrMeta+z');
  expect(await dent()).toBeLessThan(0.001);
  expect(await page.getByRole('button', { name: /^Undo/ }).isEnabled()).toBe(false);
});

test('an Inverse3 gives no force until F9, then feels the body, and F8 stops it from a text field', async () => {
  device = await plugInverse3(studio, BEFORE_THE_FACE);
  await connectInverse3(studio);
  device.send({ position: IN_THE_HEAD });
  await expect.poll(shownForce).toBeGreaterThan(1);
  expect(device.handle.force.length()).toBe(0);

  await touchTheFace();
  await page.getByRole('textbox', { name: 'Wind speed' }).click();
  await page.keyboard.press('F8');
  await stopButton().waitFor({ state: 'hidden' });
  await expect.poll(() => device.handle.force.length()).toBe(0);
  await page.keyboard.press('Escape');
});

test('unplugged in mid-touch it says so and loses nothing, and it comes back with the force off', async () => {
  const before = await savedDrape();
  await touchTheFace();
  await device.close();
  await page.getByText(/Inverse3 1A2B was lost/).waitFor();
  expect(await savedDrape()).toEqual(before);

  device = await plugInverse3(studio, BEFORE_THE_FACE);
  await page.getByRole('button', { name: 'Switch force on (F9)' }).waitFor();
});

test('when the window is killed, the force goes', async () => {
  await touchTheFace();
  // Another window keeps the device open, so it is the thread that must take the force away.
  const other = await connectAsPage(studio.url);
  await other.host.watchDevices();
  void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await expect.poll(() => device.handle.force.length()).toBe(0);
  const { commands } = device.handle;
  await expect.poll(() => device.handle.commands).toBeGreaterThan(commands + 1500);
  expect(device.handle.force.length()).toBe(0);
  other.socket.close();
});
