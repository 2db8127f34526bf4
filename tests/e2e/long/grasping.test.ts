import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { chooseFromMenu, feelFor, typeInto } from '../../support/gestures';
import { openPosing } from '../../support/posing';

let tab, page;

beforeAll(async () => {
  tab = await openPosing();
  ({ page } = tab);
});
afterEach(() => expect(tab.errors).toEqual([]));
afterAll(() => tab.close());

const cup = async () => (await tab.saved()).props.find(({ name }) => name === 'Cup');

test('a click picks a cup up from a table, and another sets it down', async () => {
  await chooseFromMenu(page, 'Add', 'Table');
  await chooseFromMenu(page, 'Add', 'Cup');
  const { position } = await cup();
  expect(position[1]).toBeCloseTo(0.8, 3);
  await page.keyboard.press('f');
  await tab.still();
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 900);
  await tab.button('Grasp').click();
  await tab.still();
  const { x, y } = await feelFor(page, 'grab', 0.55);
  await page.mouse.click(x, y - 3);
  await page.getByText('Held in a wrap grasp by the right hand.').waitFor();
  await expect.poll(async () => (await cup()).carried?.position[1]).toBeGreaterThan(0.9);

  await tab.choose('Hand', 'Left');
  await page.getByText('by the left hand.').waitFor();
  await tab.undo();
  await page.getByText('by the right hand.').waitFor();

  await page.mouse.click(x + 60, y + 45);
  await page.getByRole('switch', { name: 'Set down', checked: true }).waitFor();
  await expect.poll(async () => (await cup()).carried?.position[1]).toBeCloseTo(0.8, 3);
  const left = await cup();
  expect(left.position).toEqual(position);
  expect(Math.hypot(...left.carried.position.map((at, axis) => at - position[axis]))).toBeGreaterThan(0.03);
});

test('a cup that is moved out of reach gets a warning', async () => {
  await page.getByRole('treeitem', { name: 'Cup', exact: true }).click();
  await typeInto(page, 'Position Z', '250');
  await page
    .getByRole('alert')
    .getByText(/Cup is \d+ cm out of reach/)
    .waitFor();
});
