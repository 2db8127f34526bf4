import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { readProject, writeProject } from '../../src-core/formats/project';
import { scratchFolder } from './cli';
import { bareProject } from './projects';
import { openStudio } from './studio';

/**
 * Opens the Sculpt tab on a project whose figure is hidden, since that is slow to draw. Places in the viewport are
 * given from its middle, in half its height, with y up.
 */
export async function openModeller() {
  const home = scratchFolder();
  const path = bareProject(home);
  const { scene } = readProject(readFileSync(path), path);
  writeFileSync(path, writeProject({ ...scene, characters: [{ ...scene.characters[0], hidden: true }] }));
  const studio = await openStudio({ width: 960, height: 600, home, args: [path] });
  onTestFinished(studio.close);
  const { page } = studio;
  await page.getByRole('treeitem', { name: 'Model' }).waitFor();
  await page.getByRole('tab', { name: 'Sculpt' }).click();

  const viewport = page.getByRole('region', { name: 'Viewport' });
  const { x, y, width, height } = (await viewport.boundingBox())!;
  const at = ([right, up]) => [x + width / 2 + (right * height) / 2, y + ((1 - up) * height) / 2] as const;
  const move = (place) => page.mouse.move(...at(place), { steps: 2 });
  const still = () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  const keys = async (sequence) => {
    for (const key of sequence.split(' ')) await page.keyboard.press(key);
  };
  const holding = async (key, act) => {
    if (key) await page.keyboard.down(key);
    await act();
    if (key) await page.keyboard.up(key);
  };
  const text = (name) => () => page.getByLabel(name, { exact: true }).innerText();
  await still();
  return {
    ...studio,
    viewport,
    move,
    still,
    keys,
    click: (place, held?) => holding(held, () => page.mouse.click(...at(place))),
    drag: ([first, ...rest], held?) =>
      holding(held, async () => {
        await move(first);
        await page.mouse.down();
        for (const place of rest) await move(place);
        await page.mouse.up();
      }),
    press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
    expectSelected: (words) => expect.poll(text('Selected')).toBe(`${words} selected`),
    count: async (name) => Number((await text(name)()).replaceAll(',', '')),
    expectFaces: (count) => expect.poll(text('faces')).toBe(count.toLocaleString('en')),
    /** Saves, and gives the scene as the file then has it. */
    async saved() {
      await keys('Control+s');
      await page.getByText('Edited', { exact: true }).waitFor({ state: 'hidden' });
      return readProject(readFileSync(path), path).scene;
    },
  };
}
