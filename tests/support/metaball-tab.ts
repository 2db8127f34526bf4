import { expect, onTestFinished } from 'vitest';
import type { MetaballRecipe } from '../../src-core/body/recipe';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from './cli';
import { downloaded } from './gestures';
import { bareProject } from './projects';
import { openStudio } from './studio';

/** A studio with a naked figure, on the Metaballs tab. */
export async function openMetaballTab() {
  const home = scratchFolder();
  const studio = await openStudio({ width: 1000, height: 640, home, args: [bareProject(home)] });
  onTestFinished(async () => {
    await studio.close();
    expect(studio.errors).toEqual([]);
  });
  const { page } = studio;
  await page.getByText('Bare', { exact: true }).waitFor();
  await page.getByRole('tab', { name: 'Metaballs' }).click();
  const character = async () =>
    readProject(await downloaded(page, 'Download a copy'), 'copy').scene.characters[0];
  return {
    studio,
    page,
    character,
    design: async () => ((await character()).body as MetaballRecipe).design,
    press: (name: string) => page.getByRole('button', { name, exact: true }).first().click(),
    settled: () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor(),
    undo: () => page.keyboard.press('ControlOrMeta+z'),
    async choose(name: string, option: string) {
      await page.getByRole('combobox', { name, exact: true }).click();
      await page.getByRole('option', { name: option }).last().click();
      await page
        .getByRole('combobox', { name, exact: true })
        .and(page.locator('[aria-expanded=false]'))
        .waitFor();
    },
    /** The middle of a mark on the overlay. */
    async spotOf(selector: string) {
      const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
      return { x: x + width / 2, y: y + height / 2 };
    },
  };
}
