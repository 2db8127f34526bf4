import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../../src-core/formats/project';
import { scratchFolder } from '../../support/cli';
import { typeInto } from '../../support/gestures';
import { bareProject } from '../../support/projects';
import { openStudio } from '../../support/studio';

async function openFace(path: string) {
  const studio = await openStudio({ args: [path] });
  onTestFinished(studio.close);
  const { page } = studio;
  const settled = () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  await settled();
  await page.getByRole('tab', { name: 'Face' }).click();
  await settled();
  const box = (await page.getByRole('region', { name: 'Viewport' }).boundingBox())!;
  const [x, y] = [box.x + box.width / 2 + 0.09 * box.height, box.y + 0.62 * box.height];
  return {
    studio,
    page,
    settled,
    press: (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click(),
    async dragOnCheek(...ways: number[][]) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      for (const [right, down] of ways) await page.mouse.move(x + right, y + down, { steps: 3 });
      await page.mouse.up();
    },
    async cheek() {
      await page.getByRole('tab', { name: 'Face' }).hover();
      await settled();
      return decode(await page.screenshot({ clip: { x: x - 60, y: y - 60, width: 200, height: 120 } })).data;
    },
    async saved() {
      await page.keyboard.press('ControlOrMeta+s');
      await page.getByText('Edited', { exact: true }).waitFor({ state: 'hidden' });
      return readProject(readFileSync(path), path).scene.characters[0];
    },
  };
}

test('stiffness is painted on a region, saved, and undone in one step', async () => {
  const { studio, page, press, dragOnCheek, saved } = await openFace(bareProject(scratchFolder()));
  await press('Regions mode');
  await press('New region');
  await dragOnCheek([0, 25], [25, 25], [25, -25], [-20, -25]);
  const [soft] = (await saved()).face.regions;
  expect(Math.max(...soft.stiffness)).toBe(0);

  await page.getByRole('toolbar', { name: 'Tools' }).getByRole('button', { name: 'Stiffness' }).click();
  await dragOnCheek([0, 5]);
  const [stiff] = (await saved()).face.regions;
  expect(stiff.vertices).toEqual(soft.vertices);
  expect(Math.max(...stiff.stiffness)).toBeGreaterThan(0.5);
  expect(Math.min(...stiff.stiffness)).toBe(0);

  await page.keyboard.press('ControlOrMeta+z');
  expect((await saved()).face.regions).toEqual([soft]);
  expect(studio.errors).toEqual([]);
});

test('a sculpted cheek becomes an action, which moves the face after reopening', async () => {
  const path = bareProject(scratchFolder());
  const { studio, page, press, settled, dragOnCheek, saved } = await openFace(path);
  await page.getByRole('tab', { name: 'Sculpt' }).click();
  await settled();
  await page.keyboard.press('g');
  await typeInto(page, 'Radius', '70');
  await settled();
  await dragOnCheek([30, 0], [70, -10]);
  await settled();
  await page.getByRole('tab', { name: 'Face' }).click();
  await press('Regions mode');
  await press(/^Save .+ as an action$/);
  await page.getByText(/It follows the sculpt to within \d+%/).waitFor();
  await settled();

  await page.keyboard.press('ControlOrMeta+z');
  const undone = await saved();
  expect(undone.face?.actions ?? []).toEqual([]);
  expect(undone.body.sculpt.layers[0].hidden).toBeFalsy();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  const { face, body } = await saved();
  expect(face.actions).toHaveLength(1);
  expect(body.sculpt.layers[0].hidden).toBe(true);

  const reopened = await openFace(path);
  const atRest = await reopened.cheek();
  await typeInto(reopened.page, face.actions[0].name, '1');
  const moved = (await reopened.cheek()).filter((value, i) => Math.abs(value - atRest[i]) > 20);
  expect(moved.length / atRest.length).toBeGreaterThan(0.02);
  expect([...studio.errors, ...reopened.studio.errors]).toEqual([]);
});
