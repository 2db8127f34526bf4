import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { curveLength } from '../../src-core/pattern/curve';
import { draftPattern, rangeLength } from '../../src-core/pattern/draft';
import { scratchFolder } from '../support/cli';
import { answer, saveAs, untilCloth } from '../support/gestures';
import { hasPoppler, measureTestSquare, pdfText } from '../support/pattern-files';
import { patternPage } from '../support/pattern-page';
import { bareProject } from '../support/projects';
import { untilPreview } from '../support/sewing';
import { openStudio } from '../support/studio';

test('a darted skirt is drafted on an empty page, sewn, arranged, draped, lengthened and printed', async () => {
  const studio = await openStudio({ args: [bareProject(scratchFolder())], webgpu: false });
  onTestFinished(studio.close);
  const { page } = studio;
  const { keyboard } = page;
  const sheet = patternPage(page);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  /** In centimetres, the value of the first formula that is on show. */
  const reading = async () => parseFloat((await page.locator('output').first().innerText()).slice(2));
  async function saved(name: string) {
    await saveAs(page, name);
    const [garment] = readProject(readFileSync(join(studio.projects, `${name}.galatea`)), name).scene
      .characters[0].garments;
    const heights = garment.drape!.positions.filter((_, index) => index % 3 === 1);
    return { garment, size: garment.drape!.cut.size!, top: Math.max(...heights), hem: Math.min(...heights) };
  }
  await sheet.open();
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();

  // Half of the front, from the centre of the waist: down, along the hem, up the side to the hip, and in to the waist.
  await keyboard.press('p');
  await sheet.click([0, 0]);
  await sheet.type('45', '-90');
  await sheet.type('=hip / 4 + 1.5', '0');
  await sheet.type('27', '90');
  await sheet.click([20, 0]);
  await keyboard.press('Enter');
  await sheet.fill('Panel name', 'Front');
  await keyboard.press('v');
  await sheet.click([20, 0]);
  await sheet.fill('X', 'waist / 4 + 3');
  await sheet.fill('Y', '0');
  const waist = await reading();
  await sheet.click([10, -45]);
  const hip = await reading();
  await sheet.click([0, -30]);
  await page.getByRole('switch', { name: 'On the fold' }).click();
  await keyboard.press('d');
  await sheet.click([9, 0]);
  await sheet.type('10', '3');

  await keyboard.press('v');
  await sheet.click([10, -30]);
  await keyboard.press('ControlOrMeta+d');
  await sheet.fill('Panel name', 'Back');
  await sheet.hover([0, 0]);
  await keyboard.press('Home');

  // The side seam, in its two parts, picked on either half of the back. The other side is sewn with it.
  const back = 2 * hip + 8;
  await keyboard.press('s');
  await sheet.click([hip, -35], [back - hip, -35], [(hip + waist) / 2, -9], [back + (hip + waist) / 2, -9]);

  await keyboard.press('w');
  await sheet.click([10, -30]);
  await button('Skirt front').click();
  await sheet.click([back + 10, -30]);
  await button('Skirt back').click();
  await button('Drape').click();
  await untilCloth(page, 'At rest');
  const short = await saved('Short');
  const { size, values } = short.garment.drape!.cut;
  const { panels, seams } = draftPattern(short.garment.pattern, { ...size, ...values });
  expect(panels.map(({ name }) => name)).toEqual(['Front', 'Back']);
  expect(seams).toHaveLength(8);
  for (const [[first], [second]] of seams.map(({ sides }) => sides))
    expect(rangeLength(first)).toBeCloseTo(rangeLength(second), 4);
  const waistline = panels
    .flatMap(({ loops }) => loops[0])
    .filter(({ curve }) => curve.points.every(([, y]) => Math.abs(y) < 1e-4));
  expect(waistline.reduce((sum, { curve }) => sum + curveLength(curve), 0)).toBeCloseTo(short.size.waist, 3);
  expect(Math.abs(short.top - short.size['waist.height'])).toBeLessThan(0.05);
  expect(short.top - short.hem).toBeCloseTo(0.45, 1);

  await keyboard.press('v');
  await sheet.click([10, -45]);
  await keyboard.down('Shift');
  await sheet.click([back + 10, -45]);
  await keyboard.up('Shift');
  await sheet.fill('Move up', '-12');
  await untilCloth(page, 'At rest');
  const long = await saved('Long');
  expect(Math.abs(short.hem - long.hem - 0.12)).toBeLessThan(0.02);
  expect(long.garment.pattern.seams).toEqual(short.garment.pattern.seams);
  expect(long.garment.pattern.panels[0].outline[2].start).toEqual([
    'hip / 4 + 1.5cm',
    expect.closeTo(-0.57, 6),
  ]);

  await keyboard.press('ControlOrMeta+p');
  await untilPreview(page);
  const download = page.waitForEvent('download');
  await answer(page, 'Export');
  const pdf = readFileSync(await (await download).path());
  expect((await PDFDocument.load(new Uint8Array(pdf))).getPageCount()).toBeGreaterThan(6);
  if (hasPoppler) {
    expect(pdfText(pdf)).toMatch(/Front[^]*Back|Back[^]*Front/);
    for (const side of measureTestSquare(pdf)!) expect(side).toBeCloseTo(100, 0);
  }
  expect(studio.errors).toEqual([]);
});
