import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { createGarment } from '../../../src-core/dressing/garment';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { scratchFolder } from '../../support/cli';
import { untilCloth } from '../../support/gestures';
import { patternPage } from '../../support/pattern-page';
import { loopOf, patternOf } from '../../support/patterns';
import { openStudio } from '../../support/studio';

const home = scratchFolder();
const path = join(home, 'Skirt.galatea');
let studio, page, sheet;

const panel = (id, x) => ({
  id,
  name: id,
  page: { position: [x, 0], angle: 0 },
  outline: loopOf([
    [-0.18, 0],
    [0.18, 0],
    [0.34, -0.45],
    [-0.34, -0.45],
  ]),
});
const side = (id, one, other) => ({
  id,
  sides: [[{ panel: 'front', edge: one }], [{ panel: 'back', edge: other, from: 1, to: 0 }]],
});
const button = (name) => page.getByRole('button', { name, exact: true }).first();

async function choose(name, option) {
  await page.getByRole('combobox', { name, exact: true }).click();
  await page.getByRole('option', { name: option }).click();
}

/** The garment as the user would find it on disk. */
async function saved() {
  const before = statSync(path).mtimeMs;
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => statSync(path).mtimeMs).not.toBe(before);
  return readProject(readFileSync(path), path).scene.characters[0].garments[0];
}

/** The middle of an arrangement point, which lies over the cloth that was put on it. */
async function middleOf(name) {
  const { x, y, width, height } = await button(name).boundingBox();
  return [x + width / 2, y + height / 2];
}

beforeAll(async () => {
  const pattern = patternOf(
    [panel('front', 0), panel('back', 0.8)],
    [side('left', 'e1', 'e3'), side('right', 'e3', 'e1')],
  );
  const garment = createGarment(pattern, { fabric: 'cotton-twill', spacing: 0.025, unsewn: true });
  writeFileSync(
    path,
    writeProject(createScene([{ ...createCharacter('Model', defaultRecipe()), garments: [garment] }])),
  );
  studio = await openStudio({ home, args: [path], width: 1280, height: 860 });
  page = studio.page;
  sheet = patternPage(page);
  await sheet.open();
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio?.close());

let onFront;

test('one panel is dragged onto a point and the next is clicked there; they drape as a skirt', async () => {
  await page.keyboard.press('w');
  onFront = await middleOf('Skirt front');
  await sheet.hover([10, -20]);
  await page.mouse.down();
  await page.mouse.move(...onFront, { steps: 4 });
  await page.mouse.up();
  await sheet.click([90, -20]);
  await button('Skirt back').click();
  await button('Drape').click();
  await untilCloth(page, 'Sewing');
  await untilCloth(page, 'At rest');
  const { pattern, drape } = await saved();
  expect(pattern.panels.map(({ placement }) => placement.point)).toEqual(['skirtFront', 'skirtBack']);
  expect(Math.min(...drape.positions.filter((_, index) => index % 3 === 1))).toBeGreaterThan(0.45);
});

test('a panel that is clicked in 3D takes a picture as its print', async () => {
  await page.keyboard.press('v');
  await page.mouse.click(...onFront);
  const picture = join(home, 'dots.png');
  writeFileSync(
    picture,
    encode({ width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) }),
  );
  const chooser = page.waitForEvent('filechooser');
  await button('Print a picture').click();
  await (await chooser).setFiles(picture);
  await sheet.fill('Repeat', '8cm');
  const { pattern, printPictures } = await saved();
  const [{ print }, back] = pattern.panels;
  expect([print.repeat, printPictures[print.picture].name, back.print]).toEqual([
    0.08,
    'dots.png',
    undefined,
  ]);
});

test('a line drawn on the garment is in the pattern, as long as the tape read, and undoes in one step', async () => {
  await page.keyboard.press('Shift+W');
  await page.mouse.click(...onFront);
  await page.mouse.click(onFront[0] + 10, onFront[1] + 50);
  const read = parseFloat(await page.getByLabel('Length on the garment').textContent());
  await page.keyboard.press('Enter');
  const [{ edges, end }] = (await saved()).pattern.panels[0].lines;
  expect(100 * Math.hypot(end[0] - edges[0].start[0], end[1] - edges[0].start[1])).toBeCloseTo(read, 0);
  await page.keyboard.press('ControlOrMeta+z');
  expect((await saved()).pattern.panels[0].lines).toBeUndefined();
});

test('elastic on a hem reaches the drape, and a faced edge gives its piece', async () => {
  await page.keyboard.press('v');
  await sheet.click([10, -45]);
  await page.getByRole('switch', { name: 'Elastic' }).click();
  await choose('Topstitching', 'Double');
  await expect.poll(async () => (await saved()).drape.pattern.panels[0].outline[2].elastic).toBe(0.75);
  await sheet.click([8, 0]);
  await page.getByRole('switch', { name: 'Facing' }).click();
  await button('Cut the facing as a piece').click();
  expect((await saved()).pattern.panels.map(({ name }) => name)).toEqual(['front', 'back', 'front facing']);
});

test('a seam becomes a zip, which opens', async () => {
  const before = (await saved()).drape.mesh.stitches.length;
  await page.getByText('front to back').first().click();
  await choose('Closed by', 'A zip');
  await page.getByRole('switch', { name: 'Open' }).click();
  await expect.poll(async () => (await saved()).drape?.mesh.stitches.length).toBe(before / 2);
});
