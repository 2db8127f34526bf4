import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import { bodyOf } from '../../support/figures';
import { repository } from '../../support/platform';

const folder = join(repository, '../shared/samples/anthropometry');

/** Tapes that are not typed, with the survey's column for each. */
const unasked = {
  crotchHeight: 'crotchheight',
  armLength: 'sleeveoutseam',
  thigh: 'thighcircumference',
  calf: 'calfcircumference',
  ankle: 'anklecircumference',
  wrist: 'wristcircumference',
  neck: 'neckcircumferencebase',
} as const;

test.for(['female', 'male'] as const)(
  'the template takes the sizes of real %s soldiers',
  async (sex, { skip }) => {
    skip(!existsSync(folder), 'the ANSUR II samples are not beside the project');
    const lines = readFileSync(join(folder, `ansur2_${sex}_200.csv`), 'utf8')
      .trim()
      .split(/\r?\n/);
    const [columns, ...rows] = lines.map((line) => line.split(','));
    const people = rows.filter((_, index) => index % 10 === 0);
    const bias = Object.fromEntries(Object.keys(unasked).map((name) => [name, 0]));
    for (const row of people) {
      const read = (column: string) => Number(row[columns.indexOf(column)]) / 1000;
      // The survey's waist is at the navel; it stands in for ours.
      const [chest, waist, hip] = ['chest', 'waist', 'buttock'].map((name) => read(`${name}circumference`));
      const recipe = { ...defaultRecipe(sex), size: { stature: read('stature'), chest, waist, hip } };
      const { tapes } = await bodyOf(recipe);
      expect(unmetSizes(recipe, tapes)).toEqual([]);
      for (const [name, column] of Object.entries(unasked)) {
        bias[name] += (tapes![name as keyof typeof unasked]!.value / read(column) - 1) / people.length;
      }
    }
    console.info(
      sex,
      Object.entries(bias)
        .map(([name, share]) => `${name} ${(100 * share).toFixed(0)}%`)
        .join(', '),
    );
    for (const [name, share] of Object.entries(bias)) expect(Math.abs(share), name).toBeLessThan(0.15);
  },
);
