import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../../src-main/host/disk';
import { scratchFolder } from '../../support/cli';

test('if one of several files cannot be written, none is', async () => {
  const folder = scratchFolder();
  const [good, bad] = [join(folder, 'a.obj'), join(folder, 'missing/b.obj')];
  writeFileSync(good, 'old');
  await expect(writeAtomically({ path: good, bytes: 'new' }, { path: bad, bytes: 'new' })).rejects.toThrow(
    `${bad}: there is no such file or folder`,
  );
  expect(readFileSync(good, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.obj']);
});

test.skipIf(process.platform === 'win32')('a link stays a link, and a private file private', async () => {
  const folder = scratchFolder();
  const [target, link] = [join(folder, 'target'), join(folder, 'link')];
  writeFileSync(target, 'old', { mode: 0o600 });
  symlinkSync(target, link);
  await writeAtomically({ path: link, bytes: 'new' });
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([readFileSync(target, 'utf8'), statSync(target).mode & 0o777]).toEqual(['new', 0o600]);
});
