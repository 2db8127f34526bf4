import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tapeNames } from '../../../src-core/body/body';
import { boundsOf } from '../../../src-core/body/vectors';
import { readProject } from '../../../src-core/formats/project';
import { galatea, scratchFolder } from '../../support/cli';
import { readObj } from '../../support/obj';

test('body meets typed tapes in any unit, and writes the same figure to each output', async () => {
  const folder = scratchFolder();
  const settings = ['stature=6ft', 'chest=104cm', 'waist=880mm', 'age=40'].flatMap((each) => ['--set', each]);
  const { stdout } = await galatea(
    ['body', '--sex', 'male', ...settings, '-o', 'a.obj', '-o', 'a.galatea', '--json'],
    folder,
  );
  const { tapes, unmet } = JSON.parse(stdout);
  expect(Object.keys(tapes)).toEqual(tapeNames);
  expect(unmet).toEqual([]);
  expect(tapes.chest.value).toBeCloseTo(1.04, 3);
  const [{ name, positions }] = readObj(readFileSync(join(folder, 'a.obj'), 'utf8'), 'a.obj');
  expect(name).toBe('body');
  expect(boundsOf(positions).high[1]).toBeCloseTo(1.8288, 3);
  const [{ body }] = readProject(readFileSync(join(folder, 'a.galatea')), 'a').scene.characters;
  expect(body).toMatchObject({ shape: { sex: 1, age: 40 }, size: { chest: 1.04 } });
});

test('body warns of a set that it cannot meet', async () => {
  const { stdout, stderr } = await galatea(['body', '--set', 'waist=155cm', '--set', 'hip=75cm', '--json']);
  expect(JSON.parse(stdout).unmet).toContain('waist');
  expect(stderr).toMatch(/cannot meet this set: its waist is [\d.]+ cm for 155.0 cm/);
});

test.each([
  ['chest', /needs a name and a value/],
  ['chest=98', /needs a unit/],
  ['chest=9cm', /must be from 65.0 cm to 160.0 cm/],
  ['wings=2m', /"wings" cannot be set/],
])('body refuses --set %s and writes nothing', async (setting, reason) => {
  const folder = scratchFolder();
  const { code, stderr } = await galatea(['body', '--set', setting, '-o', 'a.obj'], folder);
  expect(code).toBe(1);
  expect(stderr).toContain(`--set ${setting}: `);
  expect(stderr).toMatch(reason);
  expect(readdirSync(folder)).toEqual([]);
});
