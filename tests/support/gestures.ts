import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';

/** `chooseFromMenu(page, 'File', 'Export', 'glTF')`. */
export async function chooseFromMenu(page: Page, ...path: string[]) {
  await page.getByRole('menubar').first().getByRole('menuitem', { name: path[0] }).click();
  for (const name of path.slice(1))
    await page.getByRole('menu').last().getByRole('menuitem', { name }).first().click();
  await page.getByRole('menu').first().waitFor({ state: 'hidden' });
  // The action runs on a timer that is already set.
  await page.evaluate(() => new Promise((resume) => setTimeout(resume)));
}

export const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true }).first();

export async function typeInto(page: Page, name: string, text: string) {
  await field(page, name).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** Presses in the middle of something and moves; the caller lets go. */
export async function startDrag(target: Locator, right: number, down = 0) {
  const { mouse } = target.page();
  await target.scrollIntoViewIfNeeded();
  const box = (await target.boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 4 });
}

/** Drops files from disk onto the window, as the system's file manager does. */
export async function dropFiles(page: Page, ...files: string[]) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await browser.detach();
}

/** Answers the open dialog. */
export const answer = (page: Page, name: string) =>
  page.getByRole('dialog').last().getByRole('button', { name, exact: true }).click();

export async function saveAs(page: Page, name: string) {
  await page.keyboard.press('ControlOrMeta+Shift+s');
  await page.getByRole('dialog').getByRole('textbox').fill(name);
  await page.keyboard.press('Enter');
  await page.getByText(`Saved ${name}.galatea`).waitFor();
}

export const outline = (page: Page) =>
  page.getByRole('treeitem').evaluateAll((rows) => rows.map((row) => row.ariaLabel));

/** Waits for the status bar to say so of the simulation. */
export const untilCloth = (page: Page, label: string) =>
  page.getByRole('status', { name: 'Simulation' }).getByText(label).waitFor({ timeout: 300_000 });

/** Feels its way up the middle of the viewport, as a user would, until the cursor shows what it is after. */
export async function feelFor(page: Page, cursor: string, from = 0.7) {
  const viewport = page.getByRole('region', { name: 'Viewport' });
  const { x, y, width, height } = (await viewport.boundingBox())!;
  const shown = () => viewport.locator('canvas').evaluate((canvas) => canvas.parentElement!.style.cursor);
  for (let down = from * height; down > 0; down -= 6) {
    const spot = { x: x + width / 2, y: y + down };
    await page.mouse.move(spot.x, spot.y);
    if ((await shown()) === cursor) return spot;
  }
  throw new Error(`The cursor never became "${cursor}"`);
}

/** The bytes that an entry of the File menu hands to the browser. */
export async function downloaded(page: Page, ...menuPath: string[]) {
  const download = page.waitForEvent('download');
  await chooseFromMenu(page, 'File', ...menuPath);
  return new Uint8Array(readFileSync(await (await download).path()));
}
