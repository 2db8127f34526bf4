import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { readProject } from '../../src-core/formats/project';
import { pointAt } from '../../src-core/pattern/curve';
import type { Pattern } from '../../src-core/pattern/pattern';
import { through } from '../../src-core/pattern/plane';
import { stretchesOf } from './pattern-files';

/** Where a place on an edge lies on the page, in centimetres. */
export function onEdge(pattern: Pattern, panel: string, edge: string, fraction = 0.5) {
  const found = stretchesOf(pattern).find({ panel, edge, from: 0, to: 1 })!;
  return through(found.piece.frame, pointAt(found.edge.curve, fraction)).map((value) => value * 100) as [
    number,
    number,
  ];
}

export const untilPreview = (page: Page) => page.locator('[aria-label=Preview][aria-busy=false]').waitFor();

/** Saves, and reads the outermost garment back from the file. */
export async function savedGarment(page: Page, path: string) {
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => page.title()).not.toContain('•');
  return readProject(readFileSync(path), path).scene.characters[0].garments.at(-1)!;
}
