import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from './cli';
import { saveAs } from './gestures';
import { bareProject } from './projects';
import { openStudio } from './studio';

/** Opens the Motion tab on an undressed figure. */
export async function openPosing() {
  const home = scratchFolder();
  const studio = await openStudio({ width: 1100, height: 760, home, args: [bareProject(home)] });
  const { page } = studio;
  await page.getByText('Bare', { exact: true }).waitFor();
  await page.getByRole('tab', { name: 'Motion' }).click();
  await page.locator('[data-joint=hips]').waitFor();
  let saves = 0;

  async function jointAt(name: string) {
    const { x, y, width, height } = await page.locator(`[data-joint=${name}]`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  return {
    ...studio,
    jointAt,
    button: (name: string) => page.getByRole('button', { name, exact: true }).first(),
    undo: () => page.keyboard.press('ControlOrMeta+z'),
    still: () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor(),
    /** The caller lets go. */
    async dragJoint(name: string, right: number, down: number) {
      const { x, y } = await jointAt(name);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + right, y + down, { steps: 3 });
      return { x: x + right, y: y + down };
    },
    async choose(name: string, option: string) {
      await page.getByRole('combobox', { name, exact: true }).first().click();
      await page.getByRole('option', { name: option }).first().click();
      await page.getByRole('listbox').waitFor({ state: 'hidden' });
    },
    /** The document, as a save and a reading of the file give it. */
    async saved() {
      const name = `Saved ${++saves}`;
      await saveAs(page, name);
      return readProject(readFileSync(join(studio.projects, `${name}.galatea`)), name).scene;
    },
  };
}
