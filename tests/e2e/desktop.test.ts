import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { scratchFolder } from '../support/cli';
import { repository } from '../support/platform';

// Importing Electron would download it; this file is there only once that has happened.
const pathFile = join(repository, 'node_modules/electron/path.txt');

test('the desktop studio opens isolated, and saves through the system’s dialog', async ({ skip }) => {
  skip(!existsSync(pathFile), 'Electron’s binary is not installed');
  skip(
    process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY,
    'there is no display',
  );

  const home = scratchFolder();
  const application = await _electron.launch({
    executablePath: join(pathFile, '../dist', readFileSync(pathFile, 'utf8')),
    args: [repository],
    env: { ...process.env, GALATEA_DATA: home },
  });
  onTestFinished(() => application.close());
  const path = join(home, 'Desk.galatea');
  await application.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, path);

  const page = await application.firstWindow();
  await page.getByRole('menubar').waitFor();
  expect(await page.evaluate(() => [crossOriginIsolated, typeof require])).toEqual([true, 'undefined']);
  await page.keyboard.press('ControlOrMeta+s');
  await page.getByText('Saved Desk.galatea').waitFor();
  expect(readProject(readFileSync(path), path).scene.characters).toHaveLength(1);
});
