import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { chooseFromMenu, startDrag, typeInto } from '../../support/gestures';
import { openPosing } from '../../support/posing';

let tab, page;
beforeAll(async () => {
  tab = await openPosing();
  ({ page } = tab);
});
afterEach(() => expect(tab.errors).toEqual([]));
afterAll(() => tab.close());

const worked = () => page.locator('[aria-label=Timeline][aria-busy=false]').waitFor();
const stripNamed = async (name) =>
  (await tab.saved()).timeline.tracks.flatMap(({ strips }) => strips).find((strip) => strip.name === name);
async function drag(target, right, down = 0) {
  await startDrag(target, right, down);
  await page.mouse.up();
  await worked();
}

test('a strip is moved, trimmed, looped and deleted by pointer and keys, each in one step', async () => {
  await chooseFromMenu(page, 'Add', 'Motion', 'Nod');
  await page.getByText('of 1.20 s').waitFor();
  const bar = page.getByLabel('Strip Nod', { exact: true });
  const second = (await bar.boundingBox()).width / 1.2;
  await drag(bar, second);
  expect((await stripNamed('Nod')).start).toBeCloseTo(1, 1);
  await drag(bar.locator('.start'), 0.4 * second);
  expect(await stripNamed('Nod')).toMatchObject({
    start: expect.closeTo(1.4, 1),
    from: expect.closeTo(0.4, 1),
  });
  await drag(bar.locator('.end'), 1.6 * second);
  expect((await stripNamed('Nod')).repeats).toBeCloseTo(3, 0);
  await tab.undo();
  expect((await stripNamed('Nod')).repeats).toBe(1);

  await startDrag(bar, second);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect((await stripNamed('Nod')).start).toBeCloseTo(1.4, 1);
  await bar.click();
  await page.keyboard.press('Delete');
  await bar.waitFor({ state: 'detached' });
});

test('keys are dragged, added and deleted in the curve editor', async () => {
  await page.keyboard.press('i');
  await typeInto(page, 'Time', '2');
  await page.keyboard.press('i');
  await page.getByText('of 2.00 s').waitFor();
  await tab.button('Curves').click();
  await page
    .getByRole('group', { name: 'Keyed joints' })
    .getByRole('button', { name: 'Left lower arm' })
    .click();
  const elbow = async () =>
    (await stripNamed('Keys')).source.curves.find(({ joint, axis }) => joint === 'leftLowerArm' && axis === 0)
      .keys;
  const [before] = await elbow();
  await drag(page.getByLabel('Flexion key at 2.00 s'), -40, 25);
  const [, moved] = await elbow();
  expect(moved.time).toBeLessThan(1.9);
  expect(moved.value).toBeLessThan(before.value - 0.02);
  await drag(page.getByLabel('Slope handle').last(), 0, -15);
  expect((await elbow())[1].slope).toBeGreaterThan(0);

  const first = await page.getByLabel('Flexion key at 0.00 s').boundingBox();
  await page.mouse.dblclick(first.x + first.width / 2 + 22, first.y + first.height / 2 + 2);
  expect(await elbow()).toHaveLength(3);
  await page.keyboard.press('Delete');
  expect(await elbow()).toHaveLength(2);
  await tab.button('Strips').click();
});

test('a constraint says when its point is out of reach', async () => {
  await chooseFromMenu(page, 'Add', 'Motion', 'Constraint');
  await typeInto(page, 'Point Y', '400');
  await page
    .getByRole('alert')
    .getByText(/out of reach/)
    .waitFor();
  await tab.undo();
  await page
    .getByRole('alert')
    .getByText(/out of reach/)
    .waitFor({ state: 'detached' });
});
