/** Draws the manual's sheet of the six emotions and the visemes. Run it when an action or a snapshot has changed. */
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { defaultRecipe } from '../src-core/body/recipe';
import { createCharacter, createScene } from '../src-core/document/scene';
import { snapshotsOf } from '../src-core/face/snapshots';
import { writeProject } from '../src-core/formats/project';
import { findChromium } from '../src-main/web/chromium';
import { startServer } from '../src-main/web/server';

const [emotions, visemes] = [snapshotsOf('expression').slice(0, 6), snapshotsOf('phoneme')];
const project = writeProject(createScene([createCharacter('Model', defaultRecipe())]));
const request = {
  project: Buffer.from(project).toString('base64'),
  width: 420,
  height: 500,
  frame: 'face',
  view: 'front',
  backdrop: 'light',
};

const server = await startServer({ root: resolve('out'), port: 0 });
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();
await page.goto(`${server.url}render.html`);
const faces = [...emotions, ...visemes].map(({ intensities }) => intensities);
const pictures = await page.evaluate<string[]>(
  `drawFaces(${JSON.stringify(request)}, ${JSON.stringify(faces)})`,
);

const tiles = [...emotions, ...visemes].map(
  ({ kind, name }, k) =>
    `<figure class="${kind}"><div style="background-image: url(data:image/png;base64,${pictures[k]})"></div>${name}</figure>`,
);
const sheet = await browser.newPage({ viewport: { width: 1500, height: 100 } });
await sheet.setContent(`<style>
  body { display: flex; flex-wrap: wrap; margin: 0; font: 15px/28px sans-serif; text-align: center }
  figure { margin: 0 }
  .expression div { width: 250px; height: 320px; background-position: 50% 68% }
  .phoneme div { width: 187px; height: 170px; background-position: 50% 84% }
</style>${tiles.join('')}`);
writeFileSync(
  'docs/images/face-sheet.jpg',
  await sheet.screenshot({ type: 'jpeg', quality: 88, fullPage: true }),
);
await browser.close();
await server.close();
