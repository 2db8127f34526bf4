import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { Surface } from '../../../src-core/geometry/surface';
import { field, typeInto, untilCloth } from '../../support/gestures';
import { openMetaballTab } from '../../support/metaball-tab';
import { preset } from '../../support/metaballs';
import { testPlatform } from '../../support/platform';

test('add a mirrored muscle, drag it, see its faults, pose, morph, undo, and dress the result', async () => {
  const { page, press, settled, undo, choose, spotOf, character, design } = await openMetaballTab();
  await press('Female');
  await page.getByRole('option', { name: 'Left biceps', exact: true }).click();
  await page.keyboard.press('1');
  await settled();
  const arm = await spotOf('[data-metaball=leftBiceps]');

  // The list has the focus, and must leave the shortcuts working.
  await page.keyboard.press('a');
  await page.mouse.click(arm.x, arm.y);
  await expect.poll(() => field(page, 'Metaball name').inputValue()).toBe('Left muscle');
  const [added] = (await design()).metaballs.slice(-2);

  const handle = await spotOf(`[data-metaball=${added.id}]`);
  await page.mouse.move(handle.x, handle.y);
  await page.mouse.down();
  await page.mouse.move(handle.x + 5, handle.y - 5, { steps: 3 });
  await page.mouse.up();
  const dragged = await design();
  const [left, right] = dragged.metaballs.slice(-2);
  expect(left).toMatchObject({ tissue: 'muscle', joint: 'leftUpperArm' });
  expect(left.position[1]).toBeGreaterThan(added.position[1] + 0.005);
  expect(right).toMatchObject({
    joint: 'rightUpperArm',
    position: [-left.position[0], ...left.position.slice(1)],
  });

  const faults = page.getByRole('status', { name: 'Faults of the design' });
  await typeInto(page, 'Radii X', '0');
  await faults.getByText('Left muscle has no size').waitFor();
  await undo();
  await typeInto(page, 'Weight', '-3');
  for (const axis of 'XYZ') await typeInto(page, `Radii ${axis}`, '20');
  await faults.getByText(/rays find no surface, at .*upper arm/).waitFor();
  for (let step = 0; step < 4; step++) await undo();
  await faults.waitFor({ state: 'detached' });

  await press('Try a pose');
  await press('Squat');
  await choose('Towards', 'Athletic');
  await typeInto(page, 'Morph', '100');
  const morphed = await character();
  expect(morphed.pose.leftLowerLeg[0]).toBeGreaterThan(1.5);
  expect(morphed.body.design).toEqual(preset('athletic').design);
  await undo();
  await expect.poll(() => field(page, 'Morph').inputValue()).toBe('0');
  await undo();

  await page.getByRole('tab', { name: 'Try-on' }).click();
  await page
    .getByRole('button', { name: /T-shirt/ })
    .first()
    .click();
  await untilCloth(page, 'Sewing');
  await untilCloth(page, 'At rest');
  const { body, pose, garments } = await character();
  expect([body.design, pose]).toEqual([dragged, {}]);
  const skin = new Surface((await buildBody(body, testPlatform)).surface());
  const { positions } = garments[0].drape!;
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) =>
    new Vector3().fromArray(positions, vertex * 3),
  );
  expect(points.filter((point) => skin.contains(point))).toEqual([]);
  expect(points.filter((point) => point.y > 1.3 && skin.isWithin(point, 0.01)).length).toBeGreaterThan(30);
});
