import { expect, test } from 'vitest';
import { quadSphere } from '../../../src-core/modelling/primitives';
import { polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { answer, chooseFromMenu } from '../../support/gestures';
import { openModeller } from '../../support/modelling';

test('slips of the hand lose no work, and a brush that can do nothing says why', async () => {
  const { page, errors, keys, press, move, click, still, saved, expectFaces } = await openModeller();
  const add = async (name) => {
    await chooseFromMenu(page, 'Add', 'Mesh', name);
    await page.getByRole('treeitem', { name }).waitFor();
  };
  const reach = async () => {
    const { positions } = polygonMeshOf((await saved()).meshes[0]);
    return positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  };
  await add('Quad sphere');
  await still();
  await keys('g');
  await move([0, 0]);
  await page.mouse.down();
  await move([0, 0.9]);
  await keys('c');
  await page.mouse.up();
  const kept = await reach();
  expect(kept).toBeGreaterThan(0.11);

  await keys('g');
  await move([0, 0]);
  await page.mouse.down();
  await move([0.95, 0]);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await page.mouse.up();
  await keys('Control+z');
  expect(await reach()).toBe(kept);

  await keys('Tab a g');
  await move([0.3, 0.9]);
  await page.getByRole('status', { name: 'Operation' }).waitFor();
  await keys('Control+z Tab');
  expect(await reach()).toBe(kept);

  await keys('/');
  await add('Cube');
  const { target } = JSON.parse((await page.locator('[data-view]').getAttribute('data-view'))!);
  expect(target).toEqual((await saved()).meshes[1].position.map((value) => expect.closeTo(value, 3)));

  await keys('Delete');
  await expectFaces(6 * 48 ** 2);

  await keys('n');
  await page.getByRole('combobox', { name: 'Paint' }).click();
  await page.getByRole('option').first().click();
  for (const [button, warning] of [
    ['Unwrap', 'will scramble it'],
    ['Remesh', 'no UVs to show it on'],
    ['Use as the figure’s body', 'without sliders'],
  ]) {
    await press(button);
    await page.getByRole('dialog').getByText(warning).waitFor();
    await answer(page, 'Cancel');
  }
  const { meshes, characters } = await saved();
  expect(polygonMeshOf(meshes[0]).uvs).toEqual(quadSphere(0.1, 48).uvs);
  expect(characters[0].body.kind).toBe('template');

  const turn = async () =>
    JSON.parse((await page.locator('[data-view]').getAttribute('data-view'))!).rotation;
  await move([0, 0]);
  await keys('Numpad1');
  await expect.poll(async () => Math.abs((await turn())[3])).toBeCloseTo(1, 3);

  await add('Cube');
  await move([0, 0]);
  await keys('x h');
  await page.getByText('Cube is hidden').waitFor();
  await press('Show it');
  await still();
  await click([0, 0]);
  await page.getByText('No vertex is under the brush').waitFor();
  expect(errors).toEqual([]);
});
