import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, onTestFinished, test } from 'vitest';
import { boundsOf, distance, vertexAt } from '../../src-core/body/vectors';
import { readProject } from '../../src-core/formats/project';
import {
  downloaded,
  dropFiles,
  feelFor,
  field,
  outline,
  saveAs,
  typeInto,
  untilCloth,
} from '../support/gestures';
import { readObj } from '../support/obj';
import { skirtFile } from '../support/patterns';
import { openStudio } from '../support/studio';

/** Stops the solver's thread dead, in a request that is answered only when the returned function is called. */
async function stallSolver(page) {
  const solver = page.workers().find((worker) => worker.url().endsWith('worker-cloth.js'));
  let stalled;
  const route = await new Promise((resolve) =>
    page.route('**/stall', resolve).then(() => {
      stalled = solver.evaluate(() => {
        const request = new XMLHttpRequest();
        request.open('GET', 'stall', false);
        request.send();
      });
    }),
  );
  return () => route.fulfill({ body: '' }).then(() => stalled);
}

const skirtIn = (scene) => scene.characters[0].garments.find(({ name }) => name === 'skirt');

/** How far the vertex that has moved most has moved. */
function farthest(from, to) {
  const moves = Array.from({ length: from.length / 3 }, (_, vertex) =>
    distance(vertexAt(from, vertex), vertexAt(to, vertex)),
  );
  return Math.max(...moves);
}

test('open, change the waist, drop in a pattern, watch it sew, pull the hem, undo, save, reopen, export', async () => {
  const { page, home, projects, errors, close } = await openStudio({ width: 960, height: 600 });
  onTestFinished(close);
  const viewport = page.getByRole('region', { name: 'Viewport' });
  const currentScene = async () => readProject(await downloaded(page, 'Download a copy'), 'copy').scene;

  // The first screen is a dressed person, with threads for the solver.
  await untilCloth(page, 'At rest');
  expect((await outline(page)).length).toBeGreaterThan(1);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  await page.getByRole('tab', { name: 'Body' }).click();
  await typeInto(page, 'Waist', '72 cm');
  await expect.poll(() => field(page, 'Waist').inputValue()).toBe('72.0');
  await expect
    .poll(async () => (await currentScene()).characters[0].garments[0].drape?.cut.size.waist, {
      interval: 2000,
    })
    .toBeCloseTo(0.72, 2);

  writeFileSync(join(home, 'skirt.json'), JSON.stringify(skirtFile()));
  await dropFiles(page, join(home, 'skirt.json'));
  await untilCloth(page, 'Sewing');

  // However long the solver takes over a step, the window goes on taking input and drawing.
  const resume = await stallSolver(page);
  const picture = () => viewport.screenshot({ style: '[aria-label=Viewport] ~ * { display: none }' });
  await viewport.and(page.locator('[aria-busy=false]')).waitFor();
  const before = await picture();
  await page.keyboard.press('1');
  await expect.poll(async () => before.equals(await picture())).toBe(false);
  await saveAs(page, 'Midway');
  expect(await page.getByRole('status', { name: 'Simulation' }).textContent()).not.toContain('At rest');
  await resume();

  await untilCloth(page, 'At rest');
  const { mesh, positions: hanging } = skirtIn(await currentScene()).drape;
  expect(mesh.stitches.length).toBeGreaterThan(0);
  for (let end = 0; end < mesh.stitches.length; end += 2) {
    expect(vertexAt(hanging, mesh.stitches[end])).toEqual(vertexAt(hanging, mesh.stitches[end + 1]));
  }
  expect(boundsOf(hanging).high[1]).toBeGreaterThan(0.85);

  await page.keyboard.press('g');
  const hem = await feelFor(page, 'grab', 0.85);
  await page.mouse.move(hem.x, hem.y - 4);
  await page.mouse.down();
  await page.mouse.move(hem.x + 60, hem.y - 60, { steps: 6 });
  await untilCloth(page, 'Moving');
  const held = join(projects, 'Midway.galatea');
  await expect
    .poll(
      async () => {
        await page.keyboard.press('ControlOrMeta+s');
        return farthest(hanging, skirtIn(readProject(readFileSync(held), held).scene).drape.positions);
      },
      { interval: 1500 },
    )
    .toBeGreaterThan(0.05);
  await page.mouse.up();

  await page.keyboard.press('Space');
  await untilCloth(page, 'Paused');
  expect(farthest(hanging, skirtIn(await currentScene()).drape.positions)).toBeGreaterThan(0.001);
  await page.keyboard.press('ControlOrMeta+z');
  await saveAs(page, 'Fitting');
  const saved = readProject(readFileSync(join(projects, 'Fitting.galatea')), 'Fitting').scene;
  expect(skirtIn(saved).drape.positions).toEqual(hanging);
  expect(saved.characters[0].body.size.waist).toBeCloseTo(0.72);

  await page.reload();
  await page.getByRole('menubar').waitFor();
  expect(await outline(page)).not.toContain('skirt');
  await page.keyboard.press('ControlOrMeta+o');
  await page.getByRole('dialog').getByRole('button', { name: 'Fitting.galatea' }).click();
  await page.getByRole('treeitem', { name: 'skirt' }).waitFor();
  await untilCloth(page, 'At rest');
  expect(await page.title()).toBe('Fitting – Galatea');

  const objects = readObj(
    new TextDecoder().decode(await downloaded(page, 'Export', 'Wavefront')),
    'Fitting.obj',
  );
  expect(objects[0].name).toBe('body');
  expect(farthest(hanging, objects.find(({ name }) => name === 'garment_skirt').positions)).toBeLessThan(
    0.02,
  );
  const report = await validateBytes(await downloaded(page, 'Export', 'glTF'));
  expect([report.issues.numErrors, report.info.hasSkins]).toEqual([0, true]);
  expect(errors).toEqual([]);
});
