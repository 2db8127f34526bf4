import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from '../support/cli';
import { answer, field, saveAs, typeInto } from '../support/gestures';
import { bareProject } from '../support/projects';
import { openStudio } from '../support/studio';

test('make a region and an action, use it in an expression, and play that in a script', async () => {
  const home = scratchFolder();
  const studio = await openStudio({ home, args: [bareProject(home)] });
  onTestFinished(studio.close);
  const { page } = studio;
  const { mouse, keyboard } = page;
  const viewport = page.getByRole('region', { name: 'Viewport' });
  const settled = () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await settled();
  await page.getByRole('tab', { name: 'Face' }).click();
  const box = (await viewport.boundingBox())!;
  const cheek = { x: box.x + box.width / 2 + 0.09 * box.height, y: box.y + 0.62 * box.height };
  const picture = async () => {
    await page.getByRole('tab', { name: 'Face' }).hover();
    await settled();
    return decode(
      await page.screenshot({ clip: { x: cheek.x - 60, y: cheek.y - 60, width: 160, height: 120 } }),
    ).data;
  };
  const atRest = await picture();
  const changedShare = async () =>
    (await picture()).filter((value, i) => Math.abs(value - atRest[i]) > 20).length / atRest.length;
  const drag = async (from, ...steps: number[][]) => {
    await mouse.move(from.x, from.y);
    await mouse.down();
    for (const [right, down] of steps) await mouse.move(from.x + right, from.y + down);
    await mouse.up();
  };

  await press('Regions mode');
  await press('New region');
  await typeInto(page, 'Name of the region', 'cheeks');
  await page.getByRole('switch', { name: 'Both sides' }).click();
  await drag(cheek, [0, 15], [10, 25]);
  await press('Lasso polygons');
  await drag(cheek, [-25, -30], [45, -30], [45, 55], [-25, 55], [-25, -30]);
  await press('Anchor');
  await drag({ x: cheek.x - 25, y: cheek.y + 55 });
  await page.getByText(/\d+ vertices, [1-9]\d* anchored/).waitFor();

  await press('New action');
  await typeInto(page, 'Name of the action', 'bulge');
  await keyboard.down('Shift');
  await drag({ x: box.x + box.width / 2, y: box.y + 20 }, [box.width / 2 - 20, box.height - 40]);
  await keyboard.up('Shift');
  const point = (await page.locator('[aria-label=Lattice] circle.selected').last().boundingBox())!;
  await drag({ x: point.x + point.width / 2, y: point.y + point.height / 2 }, [20, 0], [70, -10]);
  await typeInto(page, 'Weight', '3');

  await press('Expression mode');
  await typeInto(page, 'bulge', '1');
  expect(await changedShare()).toBeGreaterThan(0.02);
  await keyboard.press('ControlOrMeta+z');
  await expect.poll(() => field(page, 'bulge').inputValue()).toMatch(/^0/);
  expect(await changedShare()).toBeLessThan(0.002);

  await press('Edit as text');
  await field(page, 'Snapshots').fill('[expression mumps\n [mpa bulg intensity 0.8]]');
  await answer(page, 'Keep');
  await page.getByText('Line 2, column 7: there is no action "bulg"; the nearest is "bulge"').waitFor();
  await keyboard.type('bulge');
  await answer(page, 'Keep');
  await page.getByRole('button', { name: 'mumps', pressed: true }).waitFor();

  await press('Relax the face');
  await press('Speech mode');
  await page.getByRole('textbox', { name: 'Script' }).click();
  await keyboard.type('while 1s do emotion mumps');
  await page
    .locator('[aria-label=Timeline][aria-busy=false]')
    .getByRole('img', { name: 'emotion mumps' })
    .waitFor();
  await press('Play the script');
  await expect.poll(() => page.getByRole('timer').innerText()).toMatch(/^([1-9][\d.]+) \/ \1 s/);

  await saveAs(page, 'Mumps');
  const { face } = readProject(readFileSync(join(studio.projects, 'Mumps.galatea')), 'Mumps').scene
    .characters[0];
  expect(face).toMatchObject({
    script: 'while 1s do emotion mumps',
    snapshots: [{ kind: 'expression', name: 'mumps', intensities: { bulge: 0.8 } }],
    regions: [{ name: 'cheeks' }],
    actions: [{ name: 'bulge', deformations: [{ region: 'cheeks' }] }],
  });
  expect(face.actions[0].deformations[0].weights).toContain(3);
  expect(studio.errors).toEqual([]);
});
