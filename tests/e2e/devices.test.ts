import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Euler, Quaternion } from 'three';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { emulators } from '../../native-devices/emulators';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from '../support/cli';
import { emulatorPath, plugSpaceMouse } from '../support/devices';
import { chooseFromMenu, feelFor, field, saveAs } from '../support/gestures';
import { bareProject } from '../support/projects';
import { hex, near, turned } from '../support/samples';
import { openStudio, type Studio } from '../support/studio';

let studio: Studio;
let page: Studio['page'];

beforeAll(async () => {
  const home = scratchFolder();
  studio = await openStudio({ width: 1000, height: 600, home, args: [bareProject(home)] });
  ({ page } = studio);
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

const panel = () => page.getByRole('complementary', { name: 'Devices' });
const button = (name: string) => panel().getByRole('button', { name, exact: true });
const undoButton = () => page.getByRole('banner').getByRole('button', { name: /^Undo/ });
const numberIn = async (name: string) => Number(await field(page, name).inputValue());

async function choose(name: string, option: string) {
  await panel().getByRole('combobox', { name, exact: true }).last().click();
  await page.getByRole('option', { name: option }).click();
  await page.getByRole('listbox').waitFor({ state: 'hidden' });
}

async function view() {
  const pose = JSON.parse(await page.locator('[data-view]').getAttribute('data-view'));
  const { x: tilt, y: yaw, z: roll } = new Euler().setFromQuaternion(new Quaternion(...pose.rotation), 'YXZ');
  return { ...pose, tilt, yaw, roll };
}

/** The pivot's mark shows for as long as a push lasts. */
const untilPush = (state: 'attached' | 'detached') => page.locator('main .pivot').waitFor({ state });

async function connectSerial(protocol: string, label: string) {
  const emulator = await emulators[protocol](emulatorPath(studio, protocol));
  onTestFinished(() => emulator.close());
  if ((await button('Add a device').getAttribute('aria-expanded')) === 'false')
    await button('Add a device').click();
  await choose('Device', label);
  await choose('Port', protocol);
  expect(emulator.heard()).toBe('');
  await button('Connect').click();
  await panel()
    .locator('[data-state=connected]', { hasText: label.split(' ')[0] })
    .waitFor();
  return emulator;
}

test('the mouse alone orbits, pans and zooms', async () => {
  const start = await view();
  const { x, y, width, height } = await page.getByRole('region', { name: 'Viewport' }).boundingBox();
  async function drag(button: 'left' | 'right', right: number, down: number) {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down({ button });
    await page.mouse.move(x + width / 2 + right, y + height / 2 + down);
    await page.mouse.up({ button });
    return view();
  }
  expect(await drag('left', 50, 0)).toMatchObject({
    yaw: expect.closeTo(start.yaw - (1.4 * Math.PI * 50) / height),
    target: start.target,
  });
  expect((await drag('right', 0, 40)).target[1]).toBeGreaterThan(start.target[1] + 0.1);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await view()).distance).toBeLessThan(0.9 * start.distance);
});

test('a SpaceMouse’s reports move the camera, and its buttons run commands', async () => {
  const mouse = await plugSpaceMouse(studio);
  onTestFinished(() => mouse.close());
  const start = await view();
  // The cap is twisted to the left and pushed over sideways.
  mouse.sendBytes(hex('02 00 00 40 00 C0 FF'));
  await expect.poll(async () => (await view()).yaw).toBeLessThan(start.yaw - 0.01);
  mouse.sendBytes(hex('02 00 00 00 00 00 00'));
  await untilPush('detached');
  expect(await view()).toMatchObject({
    roll: expect.closeTo(0, 9),
    tilt: expect.closeTo(start.tilt, 9),
    distance: start.distance,
  });

  mouse.press(0);
  await button('Invert zoom').click();
  mouse.push([0, 0, 105]);
  await panel().locator('[role=meter][aria-label=Zoom][aria-valuenow="0.3"]').waitFor();
  await expect.poll(async () => (await view()).distance).toBeGreaterThan(start.distance * 1.01);
  mouse.release();
  await untilPush('detached');

  await button('Right button').click();
  await page.getByRole('dialog').getByRole('combobox').fill('Front view');
  await page.keyboard.press('Enter');
  await button('Right button').getByText('Front view').waitFor();
  mouse.press(1);
  await expect.poll(view).toMatchObject({ yaw: expect.closeTo(0, 9), tilt: expect.closeTo(0, 9) });

  const file = join(studio.home, 'data/device-profiles.json');
  await expect
    .poll(() => existsSync(file) && JSON.parse(readFileSync(file, 'utf8')).profiles[0])
    .toMatchObject({
      buttons: { 'Right button': 'Front view' },
      axes: [{}, {}, { inverted: true }, {}, {}, {}],
    });
  await button('Reset this profile').click();
});

test('the view turns under a mouse that is in mid-drag, and the cap moves the selection in one undo step', async () => {
  const mouse = await plugSpaceMouse(studio);
  onTestFinished(() => mouse.close());
  await chooseFromMenu(page, 'Add', 'Sphere');
  await page.getByRole('button', { name: 'Frame selection' }).click();
  await expect.poll(async () => (await view()).target).toEqual(near([0.65, 0.2, 0], 5));
  await panel().getByRole('switch', { name: 'Move the selection' }).click();

  const { x, y } = await feelFor(page, 'pointer', 0.48);
  await page.mouse.down();
  await page.mouse.move(x, y - 20);
  const lifted = await numberIn('Position Y');
  mouse.push([0, 0, 0], [0, 50, 0]);
  await expect.poll(async () => (await view()).yaw).toBeLessThan(-0.01);
  mouse.release();
  await untilPush('detached');
  await page.mouse.move(x, y - 60);
  await page.mouse.up();
  const height = await numberIn('Position Y');
  expect(height).toBeGreaterThan(lifted);

  const before = await view();
  mouse.push([0, 100, 0]);
  await expect.poll(() => numberIn('Position Y')).toBeGreaterThan(height + 1);
  await mouse.close();
  await page.getByText('SpaceMouse Compact was disconnected').first().waitFor();
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  const kept = await numberIn('Position Y');
  expect(kept).toBeGreaterThan(height + 1);
  expect(await view()).toEqual(before);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await numberIn('Position Y')).toBe(height);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  expect(await numberIn('Position Y')).toBe(kept);

  const again = await plugSpaceMouse(studio);
  onTestFinished(() => again.close());
  again.push([0, -100, 0]);
  await expect.poll(() => numberIn('Position Y')).toBeLessThan(kept);
  await page.keyboard.press('Escape');
  expect(await numberIn('Position Y')).toBe(kept);
  again.release();
  await panel().getByRole('switch', { name: 'Move the selection' }).click();
  await page.keyboard.press('Delete');
});

test('a serial Spaceball’s packets move the camera on another tab, and it stops if the release is lost', async () => {
  const ball = await connectSerial('spaceball', 'Spaceball 2003');
  await page.getByRole('tab', { name: 'Try-on' }).click();
  const start = await view();
  // Pushed 4000 counts away from the user.
  ball.sendBytes(hex('44 03 20 00 00 00 00 0F A0 00 00 00 00 00 00 0D'));
  await expect.poll(async () => (await view()).distance).toBeGreaterThan(start.distance * 1.5);
  await untilPush('detached');
  await panel()
    .getByRole('group', { name: 'Spaceball 4000 FLX' })
    .getByRole('button', { name: 'Remove' })
    .click();
  await page.getByRole('tab', { name: 'Body' }).click();
});

test('an emulated tracker moves the camera, and Escape brings it back', async () => {
  await choose('Device', 'Fastrak');
  await button('Try an emulator').click();
  const start = await view();
  await choose('Bind to', 'Camera');
  await expect.poll(async () => Math.abs((await view()).yaw - start.yaw)).toBeGreaterThan(0.05);
  await page.keyboard.press('Escape');
  await expect.poll(view).toEqual(start);
  await button('Unbind').click();
  await panel()
    .getByRole('group', { name: 'Polhemus Fastrak', exact: true })
    .getByRole('button', { name: 'Remove' })
    .click();
});

test('a sensor’s frames turn a joint; its take survives unplugging, undo and reopening, and replays', async () => {
  const sensor = await connectSerial('bno08x', 'BNO08x');
  await page.getByRole('combobox', { name: 'Joint' }).click();
  await page.getByRole('option', { name: 'Head' }).click();
  await choose('Bind to', 'Head');
  await button('Record').click();
  sensor.send({ orientation: turned(40, 0, 0) });
  await expect.poll(() => numberIn('Rotation Y')).toBe(40);
  await sensor.close();
  const take = panel().getByRole('group', { name: 'Take' });
  await take.waitFor();
  expect(await undoButton().getAttribute('aria-label')).toBe('Undo record');
  await page.keyboard.press('ControlOrMeta+z');
  await take.waitFor({ state: 'detached' });
  expect(await undoButton().getAttribute('aria-label')).toBe('Undo follow sensors');
  await page.keyboard.press('ControlOrMeta+Shift+z');

  await saveAs(page, 'Nod');
  const saved = () => readProject(readFileSync(join(studio.projects, 'Nod.galatea')), 'Nod').scene;
  const { characters, recordings } = saved();
  expect(characters[0].pose.head).toEqual(near([0, (40 * Math.PI) / 180, 0], 1.7));
  expect(recordings[0].tracks[0].times.length).toBeGreaterThan(2);

  await page.keyboard.press('Alt+n');
  await take.waitFor({ state: 'detached' });
  await chooseFromMenu(page, 'File', 'Open recent', 'Nod');
  await panel().getByRole('group', { name: 'Binding of Head' }).getByText('not connected').waitFor();
  await take.getByRole('button', { name: 'Replay' }).click();
  await take.getByRole('button', { name: 'Replay' }).waitFor();
  expect(await undoButton().isDisabled()).toBe(true);
  await take.getByRole('slider').dblclick();
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => saved().characters[0].pose.head).toEqual(near([0, 0, 0]));
});
