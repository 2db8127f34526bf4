import { randomBytes } from 'node:crypto';
import { open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../src-core/input-error';

const reasons: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

function diskError(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(path, reasons[code] ?? message);
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await readFile(path));
  } catch (error) {
    throw diskError(path, error);
  }
}

export interface FileContent {
  path: string;
  bytes: Uint8Array | string;
}

/**
 * Writes and flushes every file beside its target, and only then renames them. A failure or a crash
 * part of the way leaves the old files whole.
 */
export async function writeAtomically(...files: FileContent[]): Promise<void> {
  const staged: { path: string; target: string; temporary: string }[] = [];
  let current = '';
  try {
    for (const { path, bytes } of files) {
      current = path;
      // Write through a link, and keep the permissions of a file that is replaced.
      const target = await realpath(path).catch(() => path);
      const existing = await stat(target).catch(() => undefined);
      if (existing && !existing.isFile()) throw new InputError(path, 'it exists and is not a plain file');
      const temporary = join(dirname(target), `.${basename(target)}.${randomBytes(4).toString('hex')}.tmp`);
      const handle = await open(temporary, 'wx', existing?.mode);
      staged.push({ path, target, temporary });
      try {
        await handle.writeFile(bytes);
        await handle.sync();
      } finally {
        await handle.close();
      }
    }
    for (const { path, target, temporary } of staged) {
      current = path;
      await rename(temporary, target);
    }
  } catch (error) {
    await Promise.all(staged.map(({ temporary }) => rm(temporary, { force: true })));
    throw diskError(current, error);
  }
}
