import { expect, onTestFinished, test } from 'vitest';
import { byId } from '../../../src-core/document/command';
import { plugSpaceMouse } from '../../support/devices';
import { answer, field, typeInto } from '../../support/gestures';
import { openMetaballTab } from '../../support/metaball-tab';

test('a creature is grown from one joint, and its joints are moved, renamed, reparented and deleted', async () => {
  const { page, press, settled, choose, spotOf, design } = await openMetaballTab();
  await press('Start from nothing');
  await page.keyboard.press('1');
  await settled();
  const root = await spotOf('[data-joint=hips]');
  await page.mouse.click(root.x, root.y - 90);
  await page.locator('[data-joint=joint1]').waitFor();
  await page.mouse.click(root.x + 80, root.y - 110);
  await page.locator('[data-joint=rightJoint2]').waitFor();
  await typeInto(page, 'Joint name', 'Left wing');
  await choose('Parent', 'Root');

  await press('Move joint');
  const before = byId((await design()).joints, 'rightJoint2');
  expect(before).toMatchObject({ name: 'Right wing', parent: 'hips' });
  const tip = await spotOf('[data-joint=leftJoint2]');
  await page.mouse.move(tip.x, tip.y);
  await page.mouse.down();
  await page.mouse.move(tip.x + 30, tip.y, { steps: 3 });
  await page.mouse.up();
  expect(byId((await design()).joints, 'rightJoint2').position[0]).toBeLessThan(before.position[0] - 0.03);

  await page.keyboard.press('Delete');
  await settled();
  expect((await design()).joints.map(({ id }) => id)).toEqual(['hips', 'joint1']);
});

test('a fit makes a design of the figure, which is then sculpted', async () => {
  const { page, press, settled, character } = await openMetaballTab();
  await page.getByRole('tab', { name: 'Body' }).click();
  await typeInto(page, 'Waist', '84');
  await page.getByRole('tab', { name: 'Metaballs' }).click();
  await press('Fit to the figure');
  await page.getByText(/metaballs were fitted/).waitFor();
  await page.getByRole('tab', { name: 'Body' }).click();
  await settled();
  expect(parseFloat((await page.getByLabel('Measured waist', { exact: true }).textContent())!)).toBeCloseTo(
    84,
    -0.3,
  );

  await page.getByRole('tab', { name: 'Sculpt' }).click();
  const { x, y, width, height } = (await page.getByRole('region', { name: 'Viewport' }).boundingBox())!;
  await expect
    .poll(async () => {
      await settled();
      await page.mouse.move(x + width / 2, y + 0.4 * height);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 + 8, y + 0.42 * height, { steps: 4 });
      await page.mouse.up();
      return (await character()).body;
    })
    .toMatchObject({ kind: 'metaballs', sculpt: { layers: [{ level: 1 }] } });
});

test('a six-axis device moves, turns and sizes a metaball, and a humanoid’s joint goes only when confirmed', async () => {
  const { studio, page, press, undo, design } = await openMetaballTab();
  const mouse = await plugSpaceMouse(studio);
  onTestFinished(() => mouse.close());
  await press('Male');
  await page.getByRole('option', { name: 'Left biceps', exact: true }).click();
  await page.locator('footer [data-devices]').click();
  await page.getByRole('switch', { name: 'Move the selection' }).click();
  await page.locator('footer [data-devices]').click();

  for (const [tool, name, push] of [
    ['Move metaball', 'Position Y', [[0, 100, 0]]],
    [
      'Move metaball',
      'Rotation Z',
      [
        [0, 0, 0],
        [0, 0, 100],
      ],
    ],
    ['Size metaball', 'Radii Y', [[0, 100, 0]]],
  ] as const) {
    await press(tool);
    const before = await field(page, name).inputValue();
    mouse.push(...push);
    await expect.poll(() => field(page, name).inputValue()).not.toBe(before);
    mouse.release();
    await page.getByRole('button', { name: `Undo ${tool.toLowerCase()}` }).waitFor();
    await undo();
    await expect.poll(() => field(page, name).inputValue()).toBe(before);
  }

  await press('Skeleton mode');
  await page.getByRole('option', { name: 'Left toes' }).click();
  await page.keyboard.press('Delete');
  await answer(page, 'Cancel');
  expect((await design()).joints).toHaveLength(55);
});
