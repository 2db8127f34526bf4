/** Draws the library's thumbnails and the manual's gallery. Run it when a style, or the look of hair, has changed. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { chromium } from 'playwright-core';
import { defaultRecipe } from '../src-core/body/recipe';
import { startingScene } from '../src-core/dressing/starting-scene';
import { writeProject } from '../src-core/formats/project';
import { libraryGroom, styleNames } from '../src-core/hair/styles';
import { createNodePlatform } from '../src-main/platform';
import { findChromium } from '../src-main/web/chromium';
import { startServer } from '../src-main/web/server';

const [TILE, THUMBNAIL_SHRINK, STYLES_A_ROW] = [360, 2, 2];
const views = ['three-quarter', 'front', 'left', 'back'];
const onMan = ['crew-cut', 'beard', 'brows'];

function writeJpeg(
  path: string,
  width: number,
  height: number,
  at: (x: number, y: number, channel: number) => number,
): void {
  const data = new Uint8Array(4 * width * height).map((_, index) =>
    index % 4 === 3 ? 255 : at((index >> 2) % width, Math.floor((index >> 2) / width), index % 4),
  );
  writeFileSync(path, jpeg.encode({ width, height, data }, 86).data);
}

const root = resolve('out');
const server = await startServer({ root, port: 0 });
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();
await page.goto(`${server.url}render.html`);
mkdirSync('assets/hair/thumbnails', { recursive: true });

const tiles: ReturnType<typeof decode>[] = [];
for (const name of styleNames) {
  const scene = await startingScene(createNodePlatform(root));
  const [character] = scene.characters;
  if (onMan.includes(name)) Object.assign(character, { body: defaultRecipe('male'), garments: [] });
  character.grooms = [libraryGroom(name)];
  const project = Buffer.from(writeProject(scene)).toString('base64');
  const request = { project, width: TILE, height: TILE, frame: 'hair', backdrop: 'light' };
  const pictures = await page.evaluate<string[]>(
    `drawPictures(${JSON.stringify(request)}, ${JSON.stringify(views)})`,
  );
  const [{ data, channels }, ...sides] = pictures.map((picture) => decode(Buffer.from(picture, 'base64')));
  tiles.push(...sides);
  const side = TILE / THUMBNAIL_SHRINK;
  writeJpeg(`assets/hair/thumbnails/${name}.jpg`, side, side, (x, y, channel) =>
    [0, 1, TILE, TILE + 1].reduce(
      (sum, step) => sum + data[channels * (THUMBNAIL_SHRINK * (y * TILE + x) + step) + channel] / 4,
      0,
    ),
  );
  console.log(name);
}
await browser.close();
await server.close();

const columns = STYLES_A_ROW * (views.length - 1);
writeJpeg(
  'docs/images/hair-gallery.jpg',
  columns * TILE,
  Math.ceil(tiles.length / columns) * TILE,
  (x, y, channel) => {
    const tile = tiles[Math.floor(y / TILE) * columns + Math.floor(x / TILE)];
    return tile ? tile.data[tile.channels * ((y % TILE) * TILE + (x % TILE)) + channel] : 255;
  },
);
