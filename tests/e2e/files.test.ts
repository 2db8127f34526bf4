import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from '../support/cli';
import { answer, chooseFromMenu, dropFiles, field, outline, saveAs, typeInto } from '../support/gestures';
import { skirtFile } from '../support/patterns';
import { bareProject } from '../support/projects';
import { openStudio } from '../support/studio';

async function open(home, file) {
  const studio = await openStudio({ width: 960, height: 600, home, args: file ? [file] : [] });
  onTestFinished(studio.close);
  return studio;
}

const sceneIn = (path) => readProject(readFileSync(path), path).scene;
const autosaves = (home) =>
  readdirSync(join(home, 'data'), { recursive: true }).filter((name) => /autosave.*json$/.test(name));

test('work survives a crash, and saves back to its own file', async () => {
  const home = scratchFolder();
  const path = bareProject(home);
  const crashed = await open(home, path);
  await typeInto(crashed.page, 'Waist', '81');
  await expect.poll(() => autosaves(home)).toHaveLength(1);
  await crashed.close();
  expect(sceneIn(path).characters[0].body.size).toEqual({});

  const { page, errors, stopServer } = await open(home, path);
  await answer(page, 'Recover');
  await expect.poll(() => field(page, 'Waist').inputValue()).toBe('81.0');
  expect(await page.title()).toBe('• Bare – Galatea');
  // A save that follows another at once must not take it for someone else's change.
  for (let count = 0; count < 3; count++) await page.keyboard.press('ControlOrMeta+s');
  await page.getByText('Saved Bare.galatea').waitFor();
  expect(sceneIn(path).characters[0].body.size.waist).toBeCloseTo(0.81);
  await expect.poll(() => autosaves(home)).toEqual([]);
  expect(await page.getByRole('dialog').count()).toBe(0);
  expect(errors).toEqual([]);

  // With the host gone, the window says so and can still hand the work over.
  await stopServer();
  await chooseFromMenu(page, 'Add', 'Box');
  await page.getByRole('alert').getByText('server has stopped').waitFor();
  const download = page.waitForEvent('download');
  await chooseFromMenu(page, 'File', 'Download a copy');
  expect(sceneIn(await (await download).path()).props).toHaveLength(1);
});

test('nothing unsaved goes without a question, and a bad file changes nothing', async () => {
  const home = scratchFolder();
  const path = bareProject(home);
  const { page, errors, projects } = await open(home, path);
  await chooseFromMenu(page, 'Add', 'Sphere');
  await expect.poll(() => outline(page)).toEqual(['Model', 'Sphere']);

  const [crossed, loose] = [skirtFile(), skirtFile()];
  crossed.pattern.panels.front.vertices = [
    [-36, 0],
    [36, 0],
    [-19, 45],
    [19, 45],
  ];
  loose.pattern.stitches[1][1].edge = 7;
  const badFiles = [
    ['cut.galatea', readFileSync(path).subarray(0, 200), /cut short/],
    ['cut.json', JSON.stringify(skirtFile()).slice(0, 150), /line 1, column \d+.*ends too soon/s],
    ['crossed.json', JSON.stringify(crossed), /"front".*cross/s],
    ['loose.json', JSON.stringify(loose), /stitch.*edge 7/s],
    ['notes.rtf', 'waist 70', /reads only/],
  ];
  for (const [name, contents, message] of badFiles) {
    writeFileSync(join(home, name), contents);
    await dropFiles(page, join(home, name));
    const alert = page.getByRole('alert').filter({ hasText: name });
    expect(await alert.textContent()).toMatch(message);
    await alert.getByRole('button', { name: 'Dismiss' }).click();
  }
  expect(await outline(page)).toEqual(['Model', 'Sphere']);
  expect(await page.getByRole('button', { name: 'Undo add prop' }).isEnabled()).toBe(true);

  const leaving = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await leaving).type()).toBe('beforeunload');
  await (await leaving).dismiss();

  const other = bareProject(home, 'Other');
  await dropFiles(page, other);
  await answer(page, 'Cancel');
  expect(await outline(page)).toEqual(['Model', 'Sphere']);
  await dropFiles(page, other);
  await answer(page, 'Save');
  await expect.poll(() => page.title()).toBe('Other – Galatea');
  expect(sceneIn(path).props).toHaveLength(1);

  await saveAs(page, 'Kept');
  await chooseFromMenu(page, 'Add', 'Box');
  await chooseFromMenu(page, 'File', 'Open recent', 'Bare.galatea');
  await answer(page, 'Don’t save');
  await expect.poll(() => outline(page)).toEqual(['Model', 'Sphere']);

  await page.keyboard.press('ControlOrMeta+Shift+s');
  await page.getByRole('dialog').getByRole('textbox').fill('Kept');
  await page.keyboard.press('Enter');
  await page.getByText('A project of that name exists').waitFor();
  await answer(page, 'Cancel');
  expect(sceneIn(join(projects, 'Kept.galatea')).props).toEqual([]);
  expect(errors).toEqual([]);
});

test('work begun after the host has gone can still be handed over', async () => {
  const { page, stopServer } = await open(scratchFolder());
  await page.locator('[data-shown~=character]').waitFor();
  await stopServer();
  await chooseFromMenu(page, 'Add', 'Box');
  const download = page.waitForEvent('download');
  await chooseFromMenu(page, 'File', 'Download a copy');
  expect(sceneIn(await (await download).path()).props).toHaveLength(1);
});
