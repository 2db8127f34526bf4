import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Box3 } from 'three';
import { expect, test } from 'vitest';
import { writeStrandFile } from '../../../src-core/formats/hair/strand-file';
import { galatea, scratchFolder } from '../../support/cli';
import { readObj } from '../../support/obj';
import { wig } from '../../support/strand-files';

const folder = scratchFolder();
const run = (...args: string[]) => galatea(args, folder);
const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
const wigFile = writeStrandFile([{ ...wig(500), name: 'wig' }], 'tfx');
writeFileSync(join(folder, 'wig.tfx'), wigFile);
writeFileSync(join(folder, 'short.tfx'), wigFile.subarray(0, 900));

test('a style grows on a plain mesh, with the same count in every file', async () => {
  await run('body', '--sex', 'male', '-o', 'man.obj');
  const outputs = ['a.hair', 'a.galatea', 'a.obj'].flatMap((name) => ['-o', name]);
  expect(
    await json(
      'groom',
      'crew-cut',
      '--body',
      'man.obj',
      '--strands',
      '4321',
      '--triangles',
      '5000',
      ...outputs,
    ),
  ).toMatchObject({ strands: 4321 });
  await run('convert', 'a.galatea', 'b.tfx');
  for (const name of ['a.hair', 'b.tfx'])
    expect(await json('inspect', name)).toMatchObject({ kind: 'hair', strands: 4321, unit: 'm', up: 'y' });

  const [body, hair, ...others] = readObj(readFileSync(join(folder, 'a.obj'), 'utf8'), 'a.obj');
  expect([body.name, hair.name, others]).toEqual(['body', 'hair_Crew_cut', []]);
  expect(hair.triangles.length / 3).toBeLessThanOrEqual(5000);
  const [skin, top] = [body, hair].map(({ positions }) => new Box3().setFromArray(positions).max.y);
  expect(top - skin).toSatisfy((height) => height > 0.003 && height < 0.04);
});

test('a head of a size that nobody has gets a warning', async () => {
  await run('body', '-o', 'life.obj');
  const doubled = readFileSync(join(folder, 'life.obj'), 'utf8').replace(/^v .*/gm, (line) =>
    line.replace(/ (\S+)/g, (_, value) => ` ${2 * value}`),
  );
  writeFileSync(join(folder, 'giant.obj'), doubled);
  expect((await run('groom', 'brows', '--body', 'life.obj')).stderr).not.toContain('warning');
  expect((await run('groom', 'brows', '--body', 'giant.obj')).stderr).toMatch(
    /warning: giant.obj: its head is \d\d cm broad/,
  );
});

test('convert keeps every strand, in the frame that it is told', async () => {
  await run('convert', 'wig.tfx', 'small.hair', '--unit', 'cm');
  const [before, after] = [await json('inspect', 'wig.tfx'), await json('inspect', 'small.hair')];
  expect(after).toMatchObject({ strands: 500, points: 4000 });
  expect(100 * after.length.mean).toBeCloseTo(before.length.mean, 5);
});

test.each([
  [['groom', 'mullet', '-o', 'no.hair'], 'mullet: a style is a .galatea'],
  [['groom', 'bob', '--strands', '1.5', '-o', 'no.hair'], '--strands 1.5: give a whole number'],
  [['groom', 'brows', '--strands', '9000000', '-o', 'no.hair'], 'has room for'],
  [['convert', 'short.tfx', 'no.hair'], 'short.tfx: byte 900: the file ends here'],
  [['convert', 'wig.tfx', 'no.hair', '--unit', 'px'], '--unit px: wig.tfx can be in m, cm'],
  [['convert', 't-shirt', 'no.hair'], 'a pattern holds no strands'],
])('%j is refused, and writes nothing', async (args, message) => {
  expect(await run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(existsSync(join(folder, 'no.hair'))).toBe(false);
});
