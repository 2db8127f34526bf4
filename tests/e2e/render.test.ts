import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, test } from 'vitest';
import { galatea, scratchFolder } from '../support/cli';

const folder = scratchFolder();
beforeAll(() => galatea(['body', '-o', 'a.galatea'], folder));

test('render draws the figure, in skin and base layer, on a clear backdrop', async () => {
  const flags = ['--size', '160x200', '--view', 'front', '--backdrop', 'none'];
  expect((await galatea(['render', 'a.galatea', '-o', 'a.png', ...flags], folder)).code).toBe(0);
  const { data, width, height } = decode(readFileSync(join(folder, 'a.png')));
  expect([width, height]).toEqual([160, 200]);
  const midline = Array.from({ length: height }, (_, y) => [
    ...data.subarray((y * width + 80) * 4).subarray(0, 4),
  ]);
  const solid = midline.filter(([, , , alpha]) => alpha === 255);
  expect(solid.filter(([red, , blue]) => red > blue + 30).length).toBeGreaterThan(25);
  expect(solid.filter(([red, , blue]) => Math.abs(red - blue) < 20).length).toBeGreaterThan(20);
  expect(data[3]).toBe(0);
});

test('render refuses a bad size or project before it starts a browser', async () => {
  expect((await galatea(['render', 'a.galatea', '-o', 'b.png', '--size', '0x9'], folder)).stderr).toMatch(
    /--size 0x9: /,
  );
  expect((await galatea(['render', 'none.galatea', '-o', 'b.png'], folder)).stderr).toMatch(/none.galatea: /);
  expect(existsSync(join(folder, 'b.png'))).toBe(false);
});
