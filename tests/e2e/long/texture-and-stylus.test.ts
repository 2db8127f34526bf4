import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { joinPages } from '../../../src-core/document/paged';
import { readProject } from '../../../src-core/formats/project';
import { polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { scratchFolder } from '../../support/cli';
import { answer, chooseFromMenu, dropFiles, feelFor } from '../../support/gestures';
import { connectInverse3, plugInverse3 } from '../../support/haptic-studio';
import { bareProject } from '../../support/projects';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
const path = bareProject(home);
let studio: Studio;
let page: Studio['page'];

const button = (name: string) => page.getByRole('button', { name, exact: true });
const undo = () => page.keyboard.press('ControlOrMeta+z');

async function saved() {
  const before = statSync(path).mtimeMs;
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => statSync(path).mtimeMs).not.toBe(before);
  return readProject(readFileSync(path), path).scene;
}

/** Which of red, green and blue is strongest on the screen there. */
async function hueAt({ x, y }) {
  await page.mouse.move(0, 0);
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  const [...rgb] = decode(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data.subarray(0, 3);
  return ['red', 'green', 'blue'][rgb.indexOf(Math.max(...rgb))];
}

async function scribble({ x, y }) {
  await page.mouse.move(x, y - 12);
  await page.mouse.down();
  for (const down of [12, -12, 12]) await page.mouse.move(x, y + down, { steps: 2 });
  await page.mouse.up();
}

async function loadGreenPicture() {
  const file = join(home, 'green.png');
  writeFileSync(file, encode({ width: 1, height: 1, data: Uint8Array.of(0, 200, 0, 255) }));
  await dropFiles(page, file);
  await answer(page, 'Texture or skin');
  await page.getByText('green.png', { exact: true }).waitFor();
}

beforeAll(async () => {
  studio = await openStudio({ width: 900, height: 700, home, args: [path] });
  ({ page } = studio);
  await page.getByRole('tab', { name: 'Sculpt' }).click();
  await page.keyboard.press('1');
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

test('a skin is loaded and painted on; the paint shows, is saved, and undoes to the picture', async () => {
  await button('Paint').click();
  await page.getByLabel('Colour #3d5a80').click();
  await page.getByText('Preparing the figure').waitFor({ state: 'hidden' });
  await loadGreenPicture();
  const belly = await feelFor(page, 'crosshair', 0.4);
  await expect.poll(() => hueAt(belly)).toBe('green');
  await scribble(belly);
  await expect.poll(() => hueAt(belly)).toBe('blue');
  const { image, paint } = (await saved()).characters[0].texture!;
  expect([image!.name, joinPages(paint!.texels).some(Boolean)]).toEqual(['green.png', true]);
  await undo();
  await expect.poll(() => hueAt(belly)).toBe('green');
  await undo();
  expect((await saved()).characters[0].texture).toBeUndefined();
});

test('a free mesh takes a picture and paint too, and a damaged picture changes nothing', async () => {
  await chooseFromMenu(page, 'Add', 'Mesh', 'Quad sphere');
  writeFileSync(
    join(home, 'cut.png'),
    encode({ width: 1, height: 1, data: new Uint8Array(4) }).subarray(0, 30),
  );
  await dropFiles(page, join(home, 'cut.png'));
  await answer(page, 'Texture or skin');
  await page.getByText(/the picture cannot be read/).waitFor();
  expect((await saved()).meshes[0].texture).toBeUndefined();
  await button('Dismiss').evaluateAll((buttons) => buttons.forEach((each) => (each as HTMLElement).click()));

  await loadGreenPicture();
  const middle = await feelFor(page, 'crosshair', 0.5);
  await expect.poll(() => hueAt(middle)).toBe('green');
  await scribble(middle);
  await expect.poll(() => hueAt(middle)).toBe('blue');
  await undo();
  await undo();
});

test('an Inverse3 feels a ball, and dents it only once it presses past the yield force', async () => {
  const front = async () => {
    const { positions } = polygonMeshOf((await saved()).meshes[0]);
    return Math.min(
      ...positions.filter(
        (z, index) =>
          index % 3 === 2 && z > 0 && Math.hypot(positions[index - 2], positions[index - 1]) < 0.005,
      ),
    );
  };
  const round = await front();
  const device = await plugInverse3(studio, [0, 0, 0.14]);
  await button('Draw').click();
  await connectInverse3(studio);
  await page.keyboard.press('t');
  await page.keyboard.press('F9');
  await button('Stop force (F8)').waitFor();

  // The hand creeps in until the screen shows a light touch.
  const shown = async () => parseFloat(await page.getByRole('status', { name: 'Force' }).innerText());
  const { handle } = device;
  handle.onCommand = () =>
    (handle.position.z -= handle.force.z > 0 ? 0 : 2e-6 + Math.max(0, handle.position.z - 0.11) * 1e-3);
  await expect.poll(() => handle.force.z, { interval: 20 }).toBeGreaterThan(0);
  handle.onCommand = undefined;
  expect(await shown()).toBeLessThan(1);
  expect(await front()).toBe(round);

  handle.position.z -= 0.007;
  await expect.poll(() => button('Undo draw').count()).toBe(1);
  await device.close();
  await page.getByText(/Inverse3 1A2B was lost/).waitFor();
  expect(await front()).toBeLessThan(round - 0.001);
  // The force may have dipped under the yield for long enough to make two strokes of it.
  while (await button('Undo draw').count()) await undo();
  expect(await front()).toBe(round);
});
