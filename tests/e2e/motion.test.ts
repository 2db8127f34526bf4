import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { chooseFromMenu, downloaded } from '../support/gestures';
import { openPosing } from '../support/posing';

test('draw a path, walk it, pick up a cup and export', async () => {
  const tab = await openPosing();
  onTestFinished(() => tab.close());
  const { page } = tab;
  const worked = () =>
    page
      .locator('[aria-label=Timeline][aria-busy=false]')
      .getByText(/^of [1-9]/)
      .waitFor();
  const time = async () =>
    Number(await page.getByRole('slider', { name: 'Playhead' }).getAttribute('aria-valuenow'));

  await tab.button('Walk a path').click();
  await tab.still();
  const { x, y, width, height } = (await page.getByRole('region', { name: 'Viewport' }).boundingBox())!;
  await page.mouse.click(x + 0.55 * width, y + 0.78 * height);
  await page.mouse.click(x + 0.72 * width, y + 0.72 * height);
  await page.mouse.click(x + 0.2 * width, y + 0.7 * height);
  await tab.undo();
  await expect.poll(() => page.getByLabel(/^Path point/).count()).toBe(2);
  await worked();
  const [goalX, goalZ] = (await tab.saved()).timeline.tracks[0].strips[0].source.path[1];
  expect(Math.hypot(goalX, goalZ)).toBeGreaterThan(1);

  await tab.button('Loop playback').click();
  await tab.button('Play the timeline').click();
  await expect.poll(time).toBeGreaterThan(1);
  await tab.button('Play the timeline').waitFor();
  const [shiftX, , shiftZ] = (await tab.saved()).characters[0].pose.rootShift;
  expect(Math.hypot(shiftX - goalX, shiftZ - goalZ)).toBeLessThan(0.05);

  await chooseFromMenu(page, 'Add', 'Table');
  await chooseFromMenu(page, 'Add', 'Cup');
  await chooseFromMenu(page, 'Add', 'Motion', 'Pick up the selected prop');
  await page.getByText('Held in a wrap grasp by the right hand.').waitFor();

  const glb = await downloaded(page, 'Export', 'glTF (.glb)');
  expect((await validateBytes(glb)).issues.numErrors).toBe(0);
  const [animation] = (await new WebIO().readBinary(glb)).getRoot().listAnimations();
  const lastPlace = (name) =>
    animation
      .listChannels()
      .find(
        (channel) =>
          name.test(channel.getTargetNode().getName()) && channel.getTargetPath() === 'translation',
      )
      .getSampler()
      .getOutput()
      .getArray()
      .slice(-3);
  expect(Math.hypot(lastPlace(/^hips$/)[0] - goalX, lastPlace(/^hips$/)[2] - goalZ)).toBeLessThan(0.2);
  expect(lastPlace(/^prop/)[1]).toBeGreaterThan(0.9);
  expect(new TextDecoder().decode(await downloaded(page, 'Export', 'Motion (.bvh)'))).toMatch(
    /^HIERARCHY\s+ROOT hips/,
  );
  const { timeline } = readProject(await downloaded(page, 'Download a copy'), 'copy').scene;
  expect(timeline.tracks.map(({ strips }) => strips[0].source.kind)).toEqual(['walk', 'grasp']);
  expect(tab.errors).toEqual([]);
});
