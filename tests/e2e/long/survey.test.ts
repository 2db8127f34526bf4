import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { withPerson } from '../../../src-core/body/sizing/person';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readMeasurements } from '../../../src-core/formats/measurements/file';
import { readMesh } from '../../../src-core/formats/mesh-file';
import { bodyOf, girthByWidths } from '../../support/figures';
import { repository, testPlatform } from '../../support/platform';

const folder = join(repository, '../shared/samples/anthropometry');

test.skipIf(!existsSync(folder)).each(['female', 'male'])(
  '200 %s people are met on the exported mesh (skipped without ../shared/samples)',
  async (sex) => {
    const { people } = readMeasurements(readFileSync(join(folder, `ansur2_${sex}_200.csv`)), 'survey.csv');
    const misses = { stature: [], crotchHeight: [], chest: [], navelWaist: [], hip: [] };
    for (const person of people) {
      const recipe = withPerson(defaultRecipe(sex), person);
      const mesh = await readMesh(
        await exportScene(createScene([createCharacter('Figure', recipe)]), 'obj', testPlatform),
        'body.obj',
      );
      const [{ tapes }, heights] = [await bodyOf(recipe), mesh.positions.filter((_, i) => i % 3 === 1)];
      const measured = {
        stature: Math.max(...heights) - Math.min(...heights),
        crotchHeight: Math.min(
          ...heights.filter((_, vertex) => Math.abs(mesh.positions[3 * vertex]) < 0.001),
        ),
      };
      for (const [name, own] of Object.entries(misses))
        own.push(
          1000 * Math.abs((measured[name] ?? girthByWidths(mesh, tapes[name].height)) - person.tapes[name]),
        );
    }
    for (const [name, own] of Object.entries(misses)) {
      own.sort((a, b) => a - b);
      console.log(
        `${sex} ${name}: 95% within ${own[189].toFixed(1)} mm, all within ${own[199].toFixed(1)} mm`,
      );
      expect(own[189], name).toBeLessThan(5);
      expect(own[199], name).toBeLessThan(15);
    }
  },
);
