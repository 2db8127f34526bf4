import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readMeasurements } from '../../../src-core/formats/measurements/file';
import { scratchFolder } from '../../support/cli';
import { answer, downloaded, dropFiles, field, typeInto } from '../../support/gestures';
import { bareProject } from '../../support/projects';
import { openStudio } from '../../support/studio';

test('a client from a table is made, corrected, exported and undone', async () => {
  const home = scratchFolder();
  const table = join(home, 'clients.csv');
  writeFileSync(
    table,
    'Name;Sex;Height (cm);Bust (cm);Hips (cm);Inseam (cm)\nFirst;f;64;35;38;29\nSecond;m;72;42;41;33,5\n',
  );
  const { page, close, errors } = await openStudio({ home, args: [bareProject(home)] });
  onTestFinished(close);

  await dropFiles(page, table);
  await page
    .getByRole('alert')
    .getByText(/only make sense as inches/)
    .waitFor();
  await page.getByRole('combobox', { name: 'Person' }).click();
  await page.getByRole('option', { name: 'Second' }).click();
  await answer(page, 'Make this body');
  await expect.poll(() => field(page, 'Stature').inputValue()).toBe('182.9');

  await page.getByRole('button', { name: 'Legs', exact: true }).click();
  await typeInto(page, 'Knee height', '33');
  await page.getByText(/^reached /).waitFor();
  await page.getByText(/cannot meet this set.*knee height/).waitFor();
  await typeInto(page, 'Knee height', '53');
  await page.getByText(/^reached /).waitFor({ state: 'detached' });

  const [person] = readMeasurements(
    await downloaded(page, 'Export measurements', 'Seamly'),
    'out.smis',
  ).people;
  expect(person).toMatchObject({
    name: 'Second',
    sex: 'male',
    tapes: { chest: expect.closeTo(1.0668, 2.9), kneeHeight: expect.closeTo(0.53, 2.9) },
  });
  for (let step = 0; step < 3; step++) await page.getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(() => field(page, 'Stature').inputValue()).toBe('168.1');
  expect(errors).toEqual([]);
});
