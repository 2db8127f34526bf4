import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { readStrandFile, writeStrandFile } from '../../../src-core/formats/hair/strand-file';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { strandsOn } from '../../../src-core/hair/exchange/strand-count';
import { directions } from '../../../src-core/hair/short/on-scalp';
import { strandCount } from '../../../src-core/hair/strands';
import { quadSphere } from '../../../src-core/modelling/primitives';
import { createFreeMesh } from '../../../src-core/sculpt/free-mesh';
import { scalp } from '../../support/cards';
import { scratchFolder } from '../../support/cli';
import { downloaded, dropFiles, outline, saveAs, typeInto } from '../../support/gestures';
import { wig } from '../../support/strand-files';
import { openStudio } from '../../support/studio';

async function openHairTab(meshes = []) {
  const home = scratchFolder();
  const project = join(home, 'Sitter.galatea');
  writeFileSync(
    project,
    writeProject({ ...createScene([createCharacter('Sitter', defaultRecipe())]), meshes }),
  );
  const studio = await openStudio({ width: 1100, height: 700, home, args: [project] });
  onTestFinished(async () => {
    await studio.close();
    expect(studio.errors).toEqual([]);
  });
  const { page } = studio;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
  const viewport = page.locator('[aria-label=Viewport]');
  const still = async () => {
    await page.getByRole('progressbar').first().waitFor({ state: 'hidden' });
    await viewport.and(page.locator('[aria-busy=false]')).waitFor();
  };
  await page.getByRole('treeitem', { name: 'Sitter' }).waitFor();
  await still();
  await page.getByRole('tab', { name: 'Hair' }).click();
  await press('Cards mode');
  return {
    page,
    home,
    press,
    viewport,
    still,
    undo: () => page.keyboard.press('ControlOrMeta+z'),
    summary: () => page.getByRole('status', { name: 'Cards' }).innerText(),
    sitter: async () => readProject(await downloaded(page, 'Download a copy'), 'copy').scene.characters[0],
    async choose(name: string, option: string) {
      await page.getByRole('combobox', { name, exact: true }).click();
      await page.getByRole('option', { name: option }).click();
      await page.getByRole('listbox').waitFor({ state: 'hidden' });
    },
  };
}

test('short hair is outlined, styled, blown and filled into a shell', async () => {
  const above = new Vector3(...scalp.centre).add(new Vector3(0, 0.02, 0)).toArray();
  const shell = { ...createFreeMesh('Ball', quadSphere(0.11, 8), above), hidden: true };
  const { page, press, viewport, still, undo, summary, sitter, choose } = await openHairTab([shell]);
  const { mouse, keyboard } = page;
  await keyboard.press('3');
  await still();
  const box = (await viewport.boundingBox())!;
  const at = (right: number, down: number) =>
    [box.x + box.width / 2 + right * box.height, box.y + down * box.height] as const;
  const area = async () => (await sitter()).cardHair![0].cover.reduce((sum, share) => sum + share);

  await mouse.move(...at(-0.07, 0.24));
  await mouse.down();
  for (const corner of [at(0.13, 0.24), at(0.13, 0.35), at(-0.07, 0.35)])
    await mouse.move(...corner, { steps: 3 });
  await mouse.up();
  await expect.poll(summary).toMatch(/Short hair: [\d,]+ triangles/);
  const { cover } = (await sitter()).cardHair![0];
  expect(directions.filter((_, polygon) => cover[polygon]).every(({ x }) => Math.abs(x) > 0.2)).toBe(true);
  const lassoed = await area();

  for (const corner of [at(0.02, 0.2), at(0.16, 0.24), at(0.16, 0.38), at(0.02, 0.38)])
    await mouse.click(...corner);
  await keyboard.press('Control+Enter');
  expect((await area()) / lassoed).toSatisfy((share) => share > 0.2 && share < 0.7);
  await undo();
  expect(await area()).toBe(lassoed);

  await press('Add short hair');
  await expect.poll(summary).toMatch(/Short hair 2: 1[67],\d+ triangles/);
  await choose('Style', 'Quiff');
  await typeInto(page, 'Length', '6cm');
  expect((await sitter()).cardHair![1].source).toMatchObject({ directions: 'quiff', length: 0.06 });

  await press('Hair dryer');
  await mouse.move(box.x + 5, box.y + box.height / 2);
  await still();
  const picture = () => viewport.locator('canvas').screenshot();
  const calm = await picture();
  await mouse.move(...at(0, 0.2));
  await mouse.down();
  await mouse.move(...at(-0.03, 0.19), { steps: 3 });
  await viewport.and(page.locator('[aria-busy=true]')).waitFor();
  await mouse.up();
  await mouse.move(box.x + 5, box.y + box.height / 2);
  await still();
  expect((await picture()).equals(calm)).toBe(true);

  await choose('Offsets from', 'Ball');
  await expect.poll(async () => (await sitter()).cardHair![1].source.shell?.some(Boolean)).toBe(true);
});

test('a dropped strand file becomes a groom, which is exported and turned into cards', async () => {
  const { page, home, press, undo, summary, sitter } = await openHairTab();
  const bytes = writeStrandFile([{ ...wig(), name: 'wig' }], 'tfx');
  writeFileSync(join(home, 'Wig.tfx'), bytes);
  writeFileSync(join(home, 'Torn.tfx'), bytes.subarray(0, 500));
  await dropFiles(page, join(home, 'Torn.tfx'));
  await page.getByText('Torn.tfx: byte 500').waitFor();
  await dropFiles(page, join(home, 'Wig.tfx'));
  await page.getByText('Wig.tfx: 3,000 strands, 24,000 points').waitFor();
  const strands = async () => strandsOn((await sitter()).grooms![0], scalp);
  expect(await strands()).toBeGreaterThan(70_000);

  await page.getByRole('switch', { name: 'Fill out' }).click();
  await expect.poll(strands).toBeLessThan(3600);
  await page.getByRole('status', { name: 'Hair state' }).getByText('At rest').waitFor();
  const exported = readStrandFile(await downloaded(page, 'Export', 'Hair strands'), 'a.hair');
  expect(strandCount(exported.strands)).toBe(await strands());

  await press('Turn into cards');
  await expect.poll(summary).toMatch(/Wig cards: [\d,]+ triangles/);
  expect(await outline(page)).toEqual(['Sitter', 'Wig', 'Wig cards']);
  expect((await sitter()).grooms![0].hidden).toBe(true);
  writeFileSync(join(home, 'Cards.galatea'), await downloaded(page, 'Download a copy'));
  await undo();
  await undo();
  expect(await outline(page)).toEqual(['Sitter', 'Wig']);
  expect(await page.getByRole('switch', { name: 'Fill out' }).isChecked()).toBe(true);

  await saveAs(page, 'Strands');
  await dropFiles(page, join(home, 'Cards.galatea'));
  await expect.poll(summary).toMatch(/Wig cards: [\d,]+ triangles/);
});
