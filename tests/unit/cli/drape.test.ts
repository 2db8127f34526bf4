import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boundsOf } from '../../../src-core/body/vectors';
import { readProject } from '../../../src-core/formats/project';
import { galatea, scratchFolder } from '../../support/cli';
import { readObj } from '../../support/obj';
import { skirtFile } from '../../support/patterns';

const folder = scratchFolder();
const run = (...args: string[]) => galatea(['drape', ...args], folder);
writeFileSync(join(folder, 'skirt.json'), `\ufeff${JSON.stringify(skirtFile())}`);
writeFileSync(join(folder, 'short.json'), JSON.stringify(skirtFile()).slice(0, 200));

test('a file is sewn on a plain mesh and comes to rest, held up by the hips', async () => {
  await galatea(['body', '-o', 'body.obj'], folder);
  const { stdout } = await run(
    'skirt.json',
    '--body',
    'body.obj',
    '--spacing',
    '25mm',
    '--fabric',
    'denim',
    '-o',
    'out.obj',
    '--json',
  );
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({
    atRest: true,
    crossings: 0,
    penetrations: 0,
    garments: [{ fabric: 'denim', panels: 2, seams: 2 }],
  });
  expect(result.garments[0].area).toBeCloseTo(0.53, 6);
  expect(result.furtherMovement).toBeLessThan(0.002);
  const [body, skirt] = readObj(readFileSync(join(folder, 'out.obj'), 'utf8'), 'out.obj');
  expect(body.name).toBe('body');
  expect(boundsOf(skirt.positions).high[1]).toBeGreaterThan(0.95);
});

test('a design takes a size and its sliders', async () => {
  await run('t-shirt', '--size', 'L', '--set', 'ease=4cm', '--spacing', '25mm', '-o', 'shirt.galatea');
  const { scene } = readProject(readFileSync(join(folder, 'shirt.galatea')), 'shirt.galatea');
  const { cut } = scene.characters[0].garments[0].drape!;
  expect([cut.size!.chest, cut.values.ease]).toEqual([expect.closeTo(1.04), 0.04]);
});

test.each([
  [['short.json'], 'short.json: line 1, column'],
  [['missing.json'], 'missing.json'],
  [['jumper'], 'one of t-shirt, shirt, hoodie'],
  [['dress', '--set', 'sleeveLength=50%'], '"sleeveLength" cannot be set; use ease, skirtLength'],
  [['dress', '--set', 'ease=2m'], 'it must be from 2.0 cm to 14.0 cm'],
  [['dress', '--spacing', '15'], 'needs a unit'],
  [['skirt.json', '--size', 'M'], 'one size only'],
])('%j is refused, and nothing is written', async (args, message) => {
  const { code, stdout, stderr } = await run(...args, '-o', 'never.obj', '--json');
  expect(stderr).toContain(message);
  expect([code, stdout, existsSync(join(folder, 'never.obj'))]).toEqual([1, '', false]);
});
