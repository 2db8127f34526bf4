import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { createGarment } from '../../../src-core/dressing/garment';
import { writeProject } from '../../../src-core/formats/project';
import { scratchFolder } from '../../support/cli';
import { answer, chooseFromMenu, dropFiles, feelFor, typeInto } from '../../support/gestures';
import { cutAreas, read, write } from '../../support/pattern-files';
import { patternPage } from '../../support/pattern-page';
import { loopOf, panelOf, patternOf } from '../../support/patterns';
import { onEdge, savedGarment, untilPreview } from '../../support/sewing';
import { openStudio } from '../../support/studio';

const skirt = (length: number) =>
  patternOf(
    [0, 1].map((back) =>
      panelOf(
        back ? 'back' : 'front',
        loopOf([
          [-0.3, -length],
          [0.3, -length],
          [0.2, 0],
          [-0.2, 0],
        ]),
        {
          page: { position: [0.8 * back, 0], angle: 0 },
          placement: { position: [0, 1, back ? -0.2 : 0.2], rotation: [0, back * Math.PI, 0] },
        },
      ),
    ),
  );

test('a skirt is sewn in both views, graded, exported, laid on cloth and revised', async () => {
  const home = scratchFolder();
  const path = join(home, 'Skirt.galatea');
  const pattern = skirt(0.5);
  const figure = {
    ...createCharacter('Model', defaultRecipe()),
    garments: [createGarment(pattern, { unsewn: true })],
  };
  writeFileSync(path, writeProject(createScene([figure])));
  const { page, errors, close } = await openStudio({
    home,
    args: [path],
    width: 1440,
    height: 900,
    webgpu: false,
  });
  onTestFinished(close);
  const sheet = patternPage(page);
  const seams = async () => (await savedGarment(page, path)).pattern.seams;
  await sheet.open();
  await page.getByRole('button', { name: 'Suggest seams' }).waitFor();

  // Part of a side, leaving a slit. The second side snaps to the first's length.
  await page.keyboard.press('Shift+s');
  await sheet.click(onEdge(pattern, 'front', 'e1', 0.99), onEdge(pattern, 'front', 'e1', 0.3));
  await sheet.click(onEdge(pattern, 'back', 'e3', 0.01), onEdge(pattern, 'back', 'e3', 0.71));
  expect(await page.getByLabel('Ease').innerText()).toBe('None');
  expect((await seams())[0].sides.flat()).toMatchObject([
    { from: 1, to: expect.closeTo(0.3, 1) },
    { from: 0 },
  ]);
  await page.keyboard.press('x');
  await page.getByRole('alert').getByText('Twisted').waitFor();
  await page.keyboard.press('ControlOrMeta+z');
  await page.getByRole('alert').getByText('Twisted').waitFor({ state: 'hidden' });

  // Escape gives up a seam that is begun, and one may begin on the figure and end on the page.
  await page.keyboard.press('s');
  await sheet.click(onEdge(pattern, 'back', 'e2'));
  await page.keyboard.press('Escape');
  const hem = await feelFor(page, 'pointer', 0.9);
  await page.mouse.click(hem.x, hem.y);
  await sheet.click(onEdge(pattern, 'back', 'e0'));
  expect((await seams())[1].sides.flat()).toMatchObject([
    { panel: 'front', edge: 'e0' },
    { panel: 'back', edge: 'e0' },
  ]);
  await page.getByRole('button', { name: 'Unpick' }).click();
  await page.getByRole('button', { name: 'Suggest seams' }).click();
  await page.getByRole('button', { name: 'Sew all' }).click();
  expect((await seams())[1].sides.flat().map(({ edge }) => edge)).toEqual(['e3', 'e1']);

  await page.getByRole('button', { name: 'Sizes' }).click();
  await page.getByRole('button', { name: 'Grade by rules' }).click();
  await page.keyboard.press('v');
  await sheet.click(onEdge(pattern, 'front', 'e3', 0));
  await typeInto(page, 'Step up', '0');
  await sheet.click(onEdge(pattern, 'front', 'e1', 0));
  await typeInto(page, 'Step across', '1');
  expect(await sheet.field('XL across').inputValue()).toBe('2.0');
  const graded = (await savedGarment(page, path)).pattern;
  expect(cutAreas(graded, 'XL')[0]).toBeGreaterThan(cutAreas(graded)[0] + 0.003);

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await untilPreview(page);
  const download = page.waitForEvent('download');
  await answer(page, 'Export');
  const exported = await read(readFileSync(await (await download).path()), 'a.dxf');
  expect(cutAreas(exported.pattern, 'XL')[0]).toBeCloseTo(cutAreas(graded, 'XL')[0], 5);

  await chooseFromMenu(page, 'File', 'Export pattern', 'Marker');
  await page.getByText('Needs 0.50 m of cloth').waitFor();
  await sheet.fill('Cloth width', '70');
  await page.getByText('Needs 1.00 m of cloth').waitFor();
  await answer(page, 'Cancel');

  writeFileSync(join(home, 'bad.dxf'), '0\nSECTION\n2\nBLOCKS\n0\nBLOCK');
  await dropFiles(page, join(home, 'bad.dxf'));
  await page.getByRole('alert').getByText('cut short').waitFor();
  await answer(page, 'Cancel');

  writeFileSync(join(home, 'longer.dxf'), (await write(skirt(0.6), { format: 'dxf' })).bytes);
  await dropFiles(page, join(home, 'longer.dxf'));
  await page.getByRole('dialog').getByText('A revision of Test').waitFor();
  await untilPreview(page);
  await answer(page, 'Import');
  await page.getByText('Redrew 2 panels, and kept 2 seams').waitFor();
  const revised = (await savedGarment(page, path)).pattern;
  expect(cutAreas(revised)).toEqual([expect.closeTo(0.3, 6), expect.closeTo(0.3, 6)]);
  expect(revised.bolts).toEqual({ Main: { width: expect.closeTo(0.7, 9), nap: false } });
  expect(errors).toEqual([]);
});
