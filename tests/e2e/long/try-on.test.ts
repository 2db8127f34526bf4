import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { boundsOf, distance, vertexAt } from '../../../src-core/body/vectors';
import type { Scene } from '../../../src-core/document/scene';
import { readProject } from '../../../src-core/formats/project';
import { galatea, scratchFolder } from '../../support/cli';
import {
  chooseFromMenu,
  dropFiles,
  feelFor,
  field,
  outline,
  typeInto,
  untilCloth,
} from '../../support/gestures';
import { skirtFile } from '../../support/patterns';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
const path = join(home, 'Shirt.galatea');
let studio: Studio;
let page: Studio['page'];

const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
const until = (label: string) => untilCloth(page, label);
const undo = () => page.keyboard.press('ControlOrMeta+z');

/** The document as the user would find it on disk. */
async function saved() {
  const written = () => statSync(path).mtimeMs;
  const before = written();
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(written).not.toBe(before);
  const notices = page.getByRole('button', { name: 'Dismiss' });
  await page.getByText('Saved Shirt.galatea').waitFor();
  await notices.evaluateAll((buttons) => buttons.forEach((each) => (each as HTMLElement).click()));
  return readProject(readFileSync(path), path).scene;
}

const garmentIn = (scene: Scene) => scene.characters[0].garments.at(-1)!;

async function drag({ x, y }: { x: number; y: number }, right: number, down: number) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 5 });
}

async function open(file: string) {
  studio = await openStudio({ width: 900, height: 640, home, args: [file] });
  ({ page } = studio);
  await page.getByRole('tab', { name: 'Try-on' }).click();
  await page.keyboard.press('1');
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
}

beforeAll(async () => {
  expect(
    (await galatea(['drape', 't-shirt', '--spacing', '25mm', '--fabric', 'cotton-shirting', '-o', path]))
      .code,
  ).toBe(0);
  await open(path);
  await until('At rest');
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

test('a pull can be pinned, released with a click, and undone to the drape before it', async () => {
  const before = garmentIn(await saved()).drape!.positions;
  await page.keyboard.press('g');
  const hem = await feelFor(page, 'grab');
  await drag({ x: hem.x, y: hem.y - 6 }, 40, -30);
  await until('Moving');
  await page.waitForTimeout(3000);
  await page.keyboard.down('Shift');
  await page.mouse.up();
  await page.keyboard.up('Shift');

  const [pin] = (await saved()).pins;
  expect(distance(pin.position, vertexAt(before, pin.vertex))).toBeGreaterThan(0.02);

  await page.keyboard.press('Space');
  await until('Paused');
  await undo();
  const undone = await saved();
  expect(undone.pins).toEqual([]);
  expect(garmentIn(undone).drape!.positions).toEqual(before);

  await page.keyboard.press('p');
  const { x, y } = await feelFor(page, 'crosshair');
  await page.mouse.click(x, y - 10);
  expect((await saved()).pins).toHaveLength(1);
  const head = await feelFor(page, 'pointer');
  await page.mouse.click(head.x, head.y);
  expect((await saved()).pins).toEqual([]);
  await page.keyboard.press('Space');
});

test('an elastic from the hem to a point in the air pulls the cloth there; Escape ties none', async () => {
  await page.keyboard.press('g');
  const hem = await feelFor(page, 'grab');
  hem.y -= 6;
  await page.keyboard.press('e');
  await drag(hem, 170, 40);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  const before = await saved();
  expect(before.elastics).toEqual([]);

  await drag(hem, 170, 40);
  await page.mouse.up();
  await field(page, 'Slack length').waitFor();
  await expect
    .poll(async () => {
      const scene = await saved();
      const { vertex } = scene.elastics[0].from as { vertex: number };
      return garmentIn(scene).drape!.positions[vertex * 3] - garmentIn(before).drape!.positions[vertex * 3];
    })
    .toBeGreaterThan(0.03);
  await undo();
  expect((await saved()).elastics).toEqual([]);
});

test('a design slider recuts the garment where it hangs, and fabric and wind are kept', async () => {
  const hem = (scene: Scene) => boundsOf(garmentIn(scene).drape!.positions).low[1];
  const before = hem(await saved());
  await typeInto(page, 'Extra length', '-8');
  await expect.poll(async () => hem(await saved()) - before).toBeGreaterThan(0.05);

  await page.getByRole('combobox', { name: 'Fabric' }).click();
  await page.getByRole('option', { name: 'Denim' }).click();
  await page.getByRole('region', { name: 'Fabric' }).getByText('246 g/m²').last().waitFor();
  await typeInto(page, 'Wind speed', '3');
  const scene = await saved();
  expect([garmentIn(scene).fabric, scene.environment.wind[2]]).toEqual(['denim', -3]);
  await undo();
  await undo();
  expect(garmentIn(await saved()).fabric).toBe('cotton-shirting');
});

test('a panel is moved with the gizmo, and the garment is sewn again from there', async () => {
  await button('Arrange panels').click();
  await until('Arranging');
  await page
    .getByRole('group', { name: 'Pattern pieces' })
    .getByRole('button', { name: 'Front', exact: true })
    .click();
  await drag(await feelFor(page, 'pointer', 0.34), 0, -6);
  await page.mouse.up();
  const arranged = garmentIn(await saved());
  expect(arranged.drape).toBeUndefined();
  expect(Math.hypot(...arranged.moves.front.shift)).toBeGreaterThan(0.005);

  await button('Sew T-shirt').click();
  await until('Sewing');
  await until('At rest');
  expect(garmentIn(await saved()).drape).toBeDefined();
});

test('a bad pattern is named and changes nothing', async () => {
  const file = skirtFile();
  file.pattern.stitches[1][1] = { panel: 'back', edge: 9 };
  writeFileSync(join(home, 'bad.json'), JSON.stringify(file));
  const before = await outline(page);
  await dropFiles(page, join(home, 'bad.json'));
  await page.getByRole('alert').getByText('panel "back" has no edge 9').waitFor();
  expect(await outline(page)).toEqual(before);
  expect(await page.title()).not.toContain('•');
});

test('the wardrobe carries a garment into another project, onto another body', async () => {
  await chooseFromMenu(page, 'Simulation', 'Keep in the wardrobe');
  await button('Put on T-shirt from the wardrobe').waitFor();
  const kept = garmentIn(await saved()).drape!;
  await studio.close();

  expect((await galatea(['body', '--set', 'stature=156cm', '-o', path])).code).toBe(0);
  await open(path);
  await button('Put on T-shirt from the wardrobe').click();
  await page.getByRole('treeitem', { name: 'T-shirt' }).waitFor();
  await until('At rest');
  const worn = garmentIn(await saved()).drape!;
  expect(worn.mesh.flat).toEqual(kept.mesh.flat);
  expect(boundsOf(worn.positions).high[1]).toBeLessThan(boundsOf(kept.positions).high[1] - 0.05);
});
