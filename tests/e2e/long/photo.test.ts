import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebIO } from '@gltf-transform/core';
import { decode, encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { drawPortrait } from '../../../assets/photo/draw-portrait';
import { defaultRecipe, photoOf, type TemplateRecipe } from '../../../src-core/body/recipe';
import { loadLookPack } from '../../../src-core/body/template/look-pack';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { readProject } from '../../../src-core/formats/project';
import { FACE_WINDOW } from '../../../src-core/photo/face-window';
import { keyLandmarks } from '../../../src-core/photo/landmarks';
import { galatea, scratchFolder } from '../../support/cli';
import { answer, dropFiles, saveAs, startDrag } from '../../support/gestures';
import { testPlatform } from '../../support/platform';

import { bareProject } from '../../support/projects';
import { openStudio } from '../../support/studio';

const home = scratchFolder();
const [portrait, wall] = [join(home, 'sitter.png'), join(home, 'wall.png')];
const sitter = { ...defaultRecipe(), appearance: { skinTone: 0.7 } };
sitter.colours.eyeColour = '#4a78b0';
const { picture } = drawPortrait(await loadShapePack(testPlatform), await loadLookPack(testPlatform), sitter);
writeFileSync(portrait, encode(picture));
writeFileSync(
  wall,
  encode({ ...picture, data: picture.data.map((_, i) => (i % 4 === 3 ? 255 : (i >> 6) % 200)) }),
);

test('a portrait is taken, corrected, undone, saved and reopened; a picture with no face says so', async () => {
  const { page, close, errors, projects } = await openStudio({ home, args: [bareProject(home)] });
  onTestFinished(close);
  const corner = page.locator(`[data-landmark="${keyLandmarks.leftMouthCorner}"]`);
  const cornerX = async () => Number(await corner.getAttribute('cx'));

  await dropFiles(page, wall);
  await answer(page, 'Face from a portrait');
  await page.getByText('No face was found in wall.png').waitFor();
  const marked = page.getByRole('img', { name: 'Picture to mark' });
  for (const [x, y] of [
    [120, 120],
    [200, 120],
    [160, 210],
  ])
    await marked.click({ position: { x, y } });
  await answer(page, 'Place landmarks');
  await corner.waitFor();
  await page.getByRole('button', { name: 'Remove photo' }).click();
  await corner.waitFor({ state: 'detached' });

  await dropFiles(page, portrait);
  await answer(page, 'Face from a portrait');
  await corner.waitFor();
  const found = await cornerX();
  await startDrag(corner, 20);
  await page.mouse.up();
  const dragged = await cornerX();
  expect(dragged).toBeGreaterThan(found + 5);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(cornerX).toBe(found);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect.poll(cornerX).toBe(dragged);
  await startDrag(corner, 30);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await cornerX()).toBe(dragged);

  await saveAs(page, 'Sitter');
  const file = join(projects, 'Sitter.galatea');
  await expect
    .poll(() => photoOf(readProject(readFileSync(file), file).scene.characters[0].body)?.name)
    .toBe('sitter.png');
  expect(errors).toEqual([]);
  await close();

  const reopened = await openStudio({ args: [file] });
  onTestFinished(reopened.close);
  await reopened.page.getByRole('button', { name: 'Correct landmarks' }).click();
  const kept = reopened.page.locator(`[data-landmark="${keyLandmarks.leftMouthCorner}"]`);
  expect(Number(await kept.getAttribute('cx'))).toBe(dragged);
  expect(reopened.errors).toEqual([]);
});

test('the command line takes a portrait’s tone, eyes and brows into a GLB, and refuses a wall', async () => {
  const made = await galatea(['body', '--photo', portrait, '-o', 'a.galatea', '-o', 'a.glb'], home);
  expect(made.code).toBe(0);
  const body = readProject(readFileSync(join(home, 'a.galatea')), 'a').scene.characters[0]
    .body as TemplateRecipe;
  expect(Math.abs(body.appearance.skinTone - 0.7)).toBeLessThan(0.1);
  const [red, , blue] = Buffer.from(body.colours.eyeColour.slice(1), 'hex');
  expect(blue).toBeGreaterThan(red + 30);

  const materials = (await new WebIO().readBinary(readFileSync(join(home, 'a.glb'))))
    .getRoot()
    .listMaterials();
  expect(materials.map((each) => each.getName())).not.toContain('brows');
  const skin = decode(
    materials
      .find((each) => each.getName() === 'skin')!
      .getBaseColorTexture()!
      .getImage()!,
  );
  // The face lies on its side. This line runs down the forehead and over a brow.
  const row = Math.round((FACE_WINDOW.top + 0.36 * FACE_WINDOW.size) * skin.height);
  const reds = Array.from({ length: 60 }, (_, step) => {
    const column = Math.round((FACE_WINDOW.left + (0.24 + step / 600) * FACE_WINDOW.size) * skin.width);
    return skin.data[skin.channels * (row * skin.width + column)];
  });
  expect(Math.min(...reds)).toBeLessThan(0.85 * reds[0]);

  const refused = await galatea(['body', '--photo', wall], home);
  expect([refused.code > 0, refused.stderr]).toEqual([
    true,
    expect.stringMatching(/wall\.png.*no face was found/),
  ]);
});
