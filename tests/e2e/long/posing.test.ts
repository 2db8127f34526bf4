import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { plugSpaceMouse } from '../../support/devices';
import { field, typeInto } from '../../support/gestures';
import { openPosing } from '../../support/posing';

let tab, page;

beforeAll(async () => {
  tab = await openPosing();
  ({ page } = tab);
  await page.keyboard.press('1');
  await tab.still();
});
afterEach(() => expect(tab.errors).toEqual([]));
afterAll(() => tab.close());

const pixelsFrom = async (name, { x, y }) => {
  const at = await tab.jointAt(name);
  return Math.hypot(at.x - x, at.y - y);
};
const expectAt = (name, spot) => expect.poll(() => pixelsFrom(name, spot)).toBeLessThan(1.5);
const valueOf = (name) => field(page, name).inputValue().then(Number);
const pins = () => page.locator('[data-pin]').evaluateAll((marks) => marks.map((mark) => mark.dataset.pin));

test('a dragged hand follows the pointer while the feet stay, as one step that Escape calls off', async () => {
  const [hand, foot] = [await tab.jointAt('leftHand'), await tab.jointAt('leftFoot')];
  expect(await pins()).toEqual(['leftFoot', 'rightFoot']);
  await expectAt('leftHand', await tab.dragJoint('leftHand', 0, -90));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expectAt('leftHand', hand);

  const low = await tab.dragJoint('leftHand', -10, 90);
  await page.mouse.up();
  await expectAt('leftHand', low);
  await expectAt('leftFoot', foot);
  await tab.undo();
  await expectAt('leftHand', hand);
});

test('a pinned hand stays while the hips sink, and the pin is saved', async () => {
  const hand = await tab.jointAt('rightHand');
  await page.keyboard.down('Shift');
  await page.mouse.click(hand.x, hand.y);
  await page.keyboard.up('Shift');
  await expect.poll(pins).toContain('rightHand');
  const hips = await tab.dragJoint('hips', 0, 25);
  await page.mouse.up();
  await expectAt('hips', hips);
  await expectAt('rightHand', hand);
  expect((await tab.saved()).characters[0].pinned).toEqual(['leftFoot', 'rightFoot', 'rightHand']);
  await tab.undo();
  await tab.undo();
  await expect.poll(pins).toEqual(['leftFoot', 'rightFoot']);
});

test('a ring turns a knee, which stops at its limit', async () => {
  await tab.choose('Joint', 'Left lower leg');
  await tab.button('Turn joints').click();
  await page.keyboard.press('3');
  await tab.still();
  const { x, y } = await tab.jointAt('leftLowerLeg');
  const cursor = () => page.locator('[data-view]').evaluate(({ style }) => style.cursor);
  let radius = 18;
  do await page.mouse.move(x + (radius += 2), y + radius);
  while ((await cursor()) !== 'pointer' && radius < 90);
  await page.mouse.down();
  const flexions = [];
  for (const way of [1, -1]) {
    await page.mouse.move(x + radius + way * 25, y + radius - way * 25, { steps: 2 });
    flexions.push(await valueOf('Flexion'));
  }
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(Math.max(...flexions)).toBeGreaterThan(20);
  expect(Math.min(...flexions)).toBe(0);
  await page.keyboard.press('1');
  await page.keyboard.press('g');
});

test('the library poses the figure, mirrored too, and keeps a pose of the user’s own', async () => {
  await tab.choose('Joint', 'Left upper arm');
  await tab.button('Waving').click();
  await tab.button('Mirror pose').click();
  await expect.poll(() => valueOf('Abduction')).toBeGreaterThan(60);
  const raised = await valueOf('Abduction');
  await page.keyboard.press('ControlOrMeta+c');
  await tab.button('Save pose').click();
  await tab.button('Standing').click();
  await expect.poll(() => valueOf('Abduction')).toBeLessThan(30);
  await page.keyboard.press('ControlOrMeta+v');
  await expect.poll(() => valueOf('Abduction')).toBe(raised);

  await tab.button('Fist').click();
  await tab.choose('Joint', 'Right index proximal');
  expect(await valueOf('Flexion')).toBe(85);
  await page.locator('.place', { hasText: /^Pose$/ }).hover();
  await tab.button('Rename Pose').click();
  await page.keyboard.type('Hello');
  await page.keyboard.press('Enter');
  expect((await tab.saved()).poses).toMatchObject([{ name: 'Hello' }]);
  await tab.button('Standing').click();
});

test('a SpaceBall lifts the selected hand, in one undo step', async () => {
  await tab.choose('Joint', 'Left hand');
  const ball = await plugSpaceMouse(tab);
  onTestFinished(() => ball.close());

  await page.keyboard.press('F4');
  await page.getByRole('switch', { name: 'Move the selection' }).click();
  await page.keyboard.press('F4');
  await tab.still();
  const [hand, foot] = [await tab.jointAt('leftHand'), await tab.jointAt('leftFoot')];
  ball.push([0, 120, 0]);
  await expect.poll(async () => (await tab.jointAt('leftHand')).y).toBeLessThan(hand.y - 15);
  ball.release();
  await page.getByRole('banner').getByRole('button', { name: 'Undo Move joint' }).waitFor();
  await expectAt('leftFoot', foot);
  await tab.undo();
  await expectAt('leftHand', hand);
});

test('a key and an automatic key make a motion, and Alt+I takes one away', async () => {
  await tab.choose('Joint', 'Left lower arm');
  const start = await valueOf('Flexion');
  await page.keyboard.press('i');
  await page.getByLabel('Strip Keys').waitFor();
  await typeInto(page, 'Time', '2');
  await typeInto(page, 'Flexion', '116');
  await page.getByLabel('Keys at 2.00 s').waitFor();
  await typeInto(page, 'Time', '1');
  await expect.poll(() => valueOf('Flexion')).toBeCloseTo((start + 116) / 2, 0);

  await typeInto(page, 'Time', '3');
  const hand = await tab.dragJoint('rightHand', -30, -60);
  await page.mouse.up();
  await page.getByLabel('Keys at 3.00 s').waitFor();
  await typeInto(page, 'Time', '0');
  await expect.poll(() => pixelsFrom('rightHand', hand)).toBeGreaterThan(40);
  await typeInto(page, 'Time', '3');
  await expectAt('rightHand', hand);
  await page.keyboard.press('Alt+i');
  await page.getByLabel('Keys at 3.00 s').waitFor({ state: 'detached' });
  await tab.undo();
  await tab.undo();
  await page.getByLabel('Keys at 3.00 s').waitFor({ state: 'detached' });
  await page.getByLabel('Keys at 2.00 s').waitFor();
});
