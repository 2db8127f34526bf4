import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/cli';
import { answer, dropFiles, untilCloth } from '../support/gestures';
import { garmentSamples, hasGarmentSamples, read } from '../support/pattern-files';
import { patternPage } from '../support/pattern-page';
import { bareProject } from '../support/projects';
import { onEdge, savedGarment, untilPreview } from '../support/sewing';
import { openStudio } from '../support/studio';

/** In the order of the file's pieces. */
const PLACES = [
  'Left front',
  'Right front of the neck',
  'Left back',
  'Collar, from the nape',
  'Left sleeve',
  'Right front',
  'Left front of the neck',
  'Right back',
  'Right sleeve',
];

test.skipIf(!hasGarmentSamples)(
  'a T-shirt from CLO is imported, sewn, arranged and draped (skipped without ../shared/samples)',
  async () => {
    const home = scratchFolder();
    const path = bareProject(home);
    const { page, errors, close } = await openStudio({
      home,
      args: [path],
      width: 1500,
      height: 860,
      webgpu: false,
    });
    onTestFinished(close);
    const sheet = patternPage(page);
    await page.getByRole('treeitem', { name: 'Model' }).waitFor();

    await dropFiles(page, join(garmentSamples, 'dxf/clo2-pattern.dxf'));
    await page.getByRole('alert').getByText('more likely centimetres').waitFor();
    await answer(page, 'Read in centimetres');
    await page.getByText(/The largest.* × 72\.9 cm/).waitFor();
    expect(await page.getByRole('dialog').getByRole('alert').count()).toBe(0);
    await answer(page, 'Cancel');

    const file = join(garmentSamples, 'dxf/clo-pattern.dxf');
    const { pattern } = await read(readFileSync(file), file);
    await dropFiles(page, file);
    await untilPreview(page);
    await answer(page, 'Import');
    await page.getByRole('button', { name: 'Suggest seams' }).waitFor();

    // A shoulder, and an underarm within one panel, by hand.
    await page.keyboard.press('s');
    await sheet.click(onEdge(pattern, 'piece11', 'e3'), onEdge(pattern, 'piece7', 'e5'));
    await sheet.click(onEdge(pattern, 'piece36', 'e1'), onEdge(pattern, 'piece36', 'e6'));
    await page.getByRole('button', { name: '36 to itself' }).waitFor();
    await page.getByRole('button', { name: 'Suggest seams' }).click();
    await page.getByRole('button', { name: 'Sew all' }).click();

    await page.keyboard.press('Escape');
    await page.keyboard.press('w');
    for (const name of PLACES)
      await page
        .getByRole('group', { name: 'Arrangement points' })
        .getByRole('button', { name, exact: true })
        .click();
    await page.getByRole('button', { name: /^Sew clo/ }).click();
    await untilCloth(page, 'Sewing');
    await untilCloth(page, 'At rest');

    const { pattern: sewn, drape } = await savedGarment(page, path);
    expect(sewn.seams).toHaveLength(16);
    const { positions, mesh } = drape!;
    expect(mesh.panelStarts).toHaveLength(10);
    const gaps = Array.from({ length: mesh.stitches.length / 2 }, (_, stitch) =>
      Math.hypot(
        ...[0, 1, 2].map(
          (axis) =>
            positions[mesh.stitches[2 * stitch] * 3 + axis] -
            positions[mesh.stitches[2 * stitch + 1] * 3 + axis],
        ),
      ),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.002);
    // It hangs from the shoulders.
    expect(Math.max(...positions.filter((_, index) => index % 3 === 1))).toBeGreaterThan(1.38);
    expect(errors).toEqual([]);
  },
);
