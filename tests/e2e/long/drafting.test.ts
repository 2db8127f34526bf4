import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { draftPanel, panelArea } from '../../../src-core/pattern/draft';
import { Scope } from '../../../src-core/pattern/scope';
import { scratchFolder } from '../../support/cli';
import { plugSpaceMouse } from '../../support/devices';
import { dropFiles } from '../../support/gestures';
import { patternPage } from '../../support/pattern-page';
import { bareProject } from '../../support/projects';
import { savedGarment } from '../../support/sewing';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
const path = bareProject(home);
let studio: Studio;
let page: Studio['page'];
let sheet: ReturnType<typeof patternPage>;

beforeAll(async () => {
  studio = await openStudio({ home, args: [path], webgpu: false });
  ({ page } = studio);
  sheet = patternPage(page);
  await sheet.open();
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

const press = (key: string) => page.keyboard.press(key);
const button = (name: string) => page.getByRole('button', { name, exact: true });
const lastStep = () =>
  page.getByRole('banner').getByRole('button', { name: /^Undo/ }).getAttribute('aria-label');
const saved = () => savedGarment(page, path);

/** Of each panel as it is drawn, in square centimetres. */
async function areas() {
  const { pattern } = await saved();
  return pattern.panels.map((panel) =>
    Math.round(1e4 * panelArea(draftPanel(new Scope(pattern, {}), panel))),
  );
}

/** A new pattern with one panel of 40 by 50 cm, whose top left corner is at the page's origin. */
async function startWithPanel() {
  await page.getByRole('toolbar', { name: 'Patterns' }).getByRole('button', { name: 'New pattern' }).click();
  await press('r');
  await sheet.click([0, 0]);
  await sheet.type('40', '50');
  await press('v');
}

test('a drag is one undo step, Escape takes it back, and a typed distance finishes it', async () => {
  await startWithPanel();
  await sheet.drag([20, -50], [20, -70], () => press('Escape'));
  expect(await lastStep()).toBe('Undo draw panel');
  await sheet.drag([20, -50], [20, -70], () => sheet.type('10'));
  expect(await areas()).toEqual([2400]);
  await sheet.drag([40, -60], [60, -60]);
  expect((await areas())[0]).toBeCloseTo(3000, -2);
  await press('ControlOrMeta+z');
  expect(await areas()).toEqual([2400]);
});

test('faults are listed and mended, while another panel is edited', async () => {
  await startWithPanel();
  const faults = page.getByRole('region', { name: 'Faults' });
  await sheet.click([40, 0]);
  await sheet.fill('X', 'width');
  await faults.getByText('nothing is named "width"').waitFor();
  await press('p');
  await sheet.click([50, 0], [80, 0], [50, -30], [80, -30]);
  await press('Shift+Enter');
  await faults.getByText('The outline is open here').waitFor();
  await button('Close').click();
  await faults.getByText('The outline crosses itself').waitFor();
  await press('v');
  await sheet.click([50, -30]);
  await press('Delete');
  await button('Add a variable').click();
  await sheet.fill('Name of value1', 'width');
  await sheet.fill('width', '30');
  await faults.waitFor({ state: 'hidden' });
  expect(await areas()).toEqual([1750, expect.closeTo(450, -1)]);
});

test('a panel is darted, pivoted, cut, traced and gathered', async () => {
  await startWithPanel();
  await press('d');
  await sheet.click([20, 0]);
  await sheet.type('20', '4');
  await press('Shift+d');
  await sheet.click([19, -10], [40, -25]);
  expect(await areas()).toEqual([1960]);
  await press('ControlOrMeta+z');
  await press('k');
  await sheet.click([-10, -25], [50, -25]);
  expect((await areas()).sort()).toEqual([1000, 960]);
  await press('ControlOrMeta+z');
  await press('Shift+e');
  await sheet.click([10, -50]);
  expect(await areas()).toEqual([2940]);
  await press('o');
  await sheet.click([30, -35]);
  await sheet.type('5');
  await press('y');
  await sheet.click([30, -35]);
  expect(await areas()).toEqual([2940, 79]);
});

test('a label takes what is typed next, and a walked edge is trued to its fellow', async () => {
  await startWithPanel();
  await press('t');
  await sheet.click([10, -20]);
  await sheet.type('Fuse <b>');
  await press('r');
  await sheet.click([50, 0]);
  await sheet.type('10', '46');
  await press('j');
  await sheet.click([40, -5], [50, -5]);
  await button('True the length').click();
  const [front, side] = (await saved()).pattern.panels;
  expect(front.labels).toMatchObject([{ text: 'Fuse <b>' }]);
  expect(Math.min(...side.outline.map(({ start }) => start[1] as number))).toBeCloseTo(-0.5, 6);
});

test('panels are boxed, copied into another pattern, mirrored and turned', async () => {
  await startWithPanel();
  await sheet.drag([-10, 10], [50, -60]);
  await press('ControlOrMeta+c');
  await page.getByRole('toolbar', { name: 'Patterns' }).getByRole('button', { name: 'New pattern' }).click();
  await press('ControlOrMeta+v');
  await press('Shift+m');
  await press('q');
  await sheet.click([30, -10]);
  await sheet.type('30');
  const [panel] = (await saved()).pattern.panels;
  expect(panel.page!.angle).toBeCloseTo(Math.PI / 6, 6);
  expect(panel.outline[1].start[0]).toBeCloseTo(-0.4, 6);
});

test('a picture is dropped, calibrated and saved', async () => {
  await startWithPanel();
  const picture = join(home, 'scan.png');
  writeFileSync(
    picture,
    encode({ width: 8, height: 4, channels: 1, data: new Uint8Array(32).map((_, index) => index * 8) }),
  );
  await dropFiles(page, picture);
  await page.getByRole('dialog').getByRole('button', { name: 'Picture to trace' }).click();
  await sheet.field('Picture width').waitFor();
  const before = (await saved()).underlay!;
  await sheet.click([0, -20], [40, -20]);
  await sheet.type('20');
  expect((await saved()).underlay!.width / before.width).toBeCloseTo(0.5, 1);
});

test('a SpaceMouse pans the page under the pointer, and leaves the 3D view alone', async () => {
  const mouse = await plugSpaceMouse(studio);
  onTestFinished(() => mouse.close());
  const camera = () =>
    page
      .locator('[aria-label=Viewport][data-view], [aria-label=Viewport] [data-view]')
      .getAttribute('data-view');
  await sheet.hover([20, -20]);
  const [before, [x]] = [await camera(), await sheet.pixel([0, 0])];
  mouse.push([200, 0, 0]);
  await expect.poll(async () => (await sheet.pixel([0, 0]))[0]).toBeGreaterThan(x + 20);
  mouse.release();
  expect(await camera()).toBe(before);
});
