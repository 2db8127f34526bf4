import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from 'pdf-lib';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startingScene } from '../../../src-core/dressing/starting-scene';
import { writeProject } from '../../../src-core/formats/project';
import { addStrip, createStrip } from '../../../src-core/motion/commands';
import { createWalk } from '../../../src-core/motion/walking/schema';
import { scratchFolder } from '../../support/cli';
import { photograph, y4m } from '../../support/footage';
import { answer, chooseFromMenu, field, typeInto } from '../../support/gestures';
import { factsOf, webmOf } from '../../support/movies';
import { testPlatform } from '../../support/platform';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
/** Its lens is not the default, so the pose is right only once that has been estimated. */
const shot = { distance: 0.6, tilt: 55, around: 20, nod: 8, field: 54 };
let studio: Studio;

beforeAll(async () => {
  const start = await startingScene(testPlatform);
  const walk = createStrip(
    'Walk',
    createWalk([
      [0, 0],
      [0, 4],
    ]),
  );
  const [project, footage] = [join(home, 'Walk.galatea'), join(home, 'marker.y4m')];
  writeFileSync(project, writeProject(addStrip(start.characters[0].id, 'Body', walk).apply(start)));
  writeFileSync(footage, y4m([1, 2, 3, 4, 5, 6].map((seed) => photograph({ ...shot, seed }))));
  studio = await openStudio({
    width: 1100,
    home,
    args: [project],
    env: { GALATEA_PHONE_ADDRESS: '127.0.0.1' },
    browserFlags: ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${footage}`],
  });
  await chooseFromMenu(studio.page, 'View', 'Augmented reality');
});

afterAll(async () => {
  await studio.close();
  expect(studio.errors).toEqual([]);
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const untilMarker = (page: Page, text: string) =>
  page.getByRole('status', { name: 'Marker' }).getByText(text, { exact: true }).waitFor();
const secondsRecorded = async (page: Page) =>
  parseFloat((await page.getByRole('timer').innerText()).split(' ')[1]);

async function downloadedBy(page: Page, name: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 200_000 }),
    button(page, name).click(),
  ]);
  return readFileSync(await download.path());
}

async function openVideo(name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([
    studio.page.waitForEvent('filechooser'),
    button(studio.page, 'Open a video…').click(),
  ]);
  await chooser.setFiles({ name, buffer, mimeType: 'video/webm' });
}

/** The footage is all of one tint, so whatever has another is the figure. Its box, in the picture's pixels. */
const figureBox = (page: Page, keyFrame?: Uint8Array) =>
  page.getByRole('img', { name: 'The figure in the room' }).evaluate(
    async (surface, encoded) => {
      let picture: CanvasImageSource = surface.querySelector('canvas');
      const { width, height } = picture;
      if (encoded) {
        const chunk = new EncodedVideoChunk({ type: 'key', timestamp: 0, data: Uint8Array.from(encoded) });
        const decoder = new VideoDecoder({ output: (frame) => (picture = frame), error: console.error });
        decoder.configure({ codec: 'vp09.00.10.08' });
        decoder.decode(chunk);
        await decoder.flush();
      }
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(picture, 0, 0);
      if (picture instanceof VideoFrame) picture.close();
      const { data } = context.getImageData(0, 0, width, height);
      const [columns, rows] = [[], []];
      for (let at = 0; at < width * height; at++) {
        if (Math.abs(data[4 * at] - data[4 * at + 2] - 23) < 24) continue;
        columns.push(at % width);
        rows.push(Math.floor(at / width));
      }
      const middle = columns.reduce((sum, column) => sum + column, 0) / columns.length;
      return { middle, top: rows[0], bottom: rows.at(-1), area: rows.length };
    },
    keyFrame && [...keyFrame],
  );

test('the marker is printed from the view', async () => {
  const sheet = await PDFDocument.load(await downloadedBy(studio.page, 'Letter'));
  expect(sheet.getPage(0).getWidth()).toBeCloseTo(612);
});

test('a refused camera and a file that is no video each say why', async () => {
  const { page } = studio;
  await page.context().grantPermissions([]);
  await button(page, 'Use the camera').click();
  await page.getByRole('alert').getByText('The camera: it was not allowed').waitFor();
  await openVideo('notes.mp4', Buffer.from('These are no pictures.'.repeat(20)));
  await page.getByRole('alert').getByText('notes.mp4: it cannot be read').waitFor();
});

test('the camera’s footage gives the pose, stands the figure on the marker and is recorded', async () => {
  const { page } = studio;
  await page.context().grantPermissions(['camera']);
  await button(page, 'Use the camera').click();
  await untilMarker(page, 'Marker found');
  await page.getByText('Estimated from the marker.').waitFor();
  const [centimetres, degrees] = (await page.getByLabel('Seen from').innerText())
    .match(/[\d.]+/g)
    .map(Number);
  expect(Math.abs(centimetres / 100 / shot.distance - 1)).toBeLessThan(0.02);
  expect(Math.abs(degrees - (90 - shot.tilt))).toBeLessThan(3);
  expect(parseFloat(await field(page, 'Field of view').inputValue())).toBeCloseTo(shot.field, 0);

  // By trigonometry, the marker's middle is at (320, 328), and a head 0.205 m above it is in row 113.
  const expectStanding = ({ middle, top, bottom }) => {
    expect(Math.abs(middle - 320)).toBeLessThan(25);
    expect(Math.abs(top - 113)).toBeLessThan(35);
    expect(Math.abs(bottom - 328)).toBeLessThan(50);
  };
  await expect.poll(async () => (await figureBox(page)).area).toBeGreaterThan(1000);
  expectStanding(await figureBox(page));

  await button(page, 'Record').click();
  await expect.poll(() => secondsRecorded(page)).toBeGreaterThan(3);
  const recording = await downloadedBy(page, 'Stop recording');
  const { width, height, times, firstFrame } = await factsOf(recording);
  expect([width, height]).toEqual([640, 480]);
  expect(times.at(-1)).toBeGreaterThan(3);
  expectStanding(await figureBox(page, firstFrame));
});

test('a drag turns the figure, and a corrected side moves the camera', async () => {
  const { page } = studio;
  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(400, 400, { steps: 2 });
  await page.mouse.up();
  expect(parseFloat(await field(page, 'Turn').inputValue())).toBeGreaterThan(45);
  await typeInto(page, 'Marker’s side', '8 cm');
  await expect
    .poll(async () => parseFloat(await page.getByLabel('Seen from').innerText()))
    .toBeCloseTo(30, 0);
  await typeInto(page, 'Marker’s side', '16 cm');
});

test('a video is recorded with every frame, and says when the marker is lost', async () => {
  const { page } = studio;
  const frames = [...Array(8).keys()].map((at) =>
    photograph({ ...shot, around: 5 * at, width: 320, height: 240, ...(at > 2 && { black: () => false }) }),
  );
  await openVideo('table.webm', await webmOf(page, frames, 0.5));

  await untilMarker(page, 'No marker in sight. Show all of it, well lit.');
  // A preview may skip the one frame that is held, but a recording does not.
  const said = await page.getByRole('dialog').evaluateHandle((dialog) => {
    const texts: string[] = [];
    new MutationObserver(() => texts.push(dialog.querySelector('[role=status]')?.textContent)).observe(
      dialog,
      { subtree: true, childList: true, characterData: true },
    );
    return texts;
  });
  const { width, times } = await factsOf(await downloadedBy(page, 'Record'));
  expect(await said.jsonValue()).toContain('Marker lost: holding its place');
  expect([width, times]).toEqual([320, frames.map((_, at) => at / 2)]);
});

test('the phone’s page runs by touch, until its link is stopped', async () => {
  const { page } = studio;
  await button(page, 'Show on a phone…').click();
  await answer(page, 'Allow');
  await page.getByRole('img', { name: 'QR code of the link' }).waitFor();
  const url = await page.getByLabel('Link', { exact: true }).innerText();
  expect(url).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/\w{32}\/$/);
  await answer(page, 'Done');
  await answer(page, 'Close');

  const context = await page
    .context()
    .browser()
    .newContext({
      viewport: { width: 390, height: 760 },
      isMobile: true,
      hasTouch: true,
      ignoreHTTPSErrors: true,
      permissions: ['camera'],
    });
  const phone = await context.newPage();
  phone.setDefaultTimeout(90_000);
  const strays: string[] = [];
  phone.on('pageerror', (error) => strays.push(error.message));
  phone.on('response', (response) => response.ok() || strays.push(response.url()));
  phone.on(
    'request',
    (request) =>
      request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || strays.push(request.url()),
  );
  await phone.goto(url);
  await button(phone, 'Start the camera').tap();
  await untilMarker(phone, 'Marker found');
  await phone.touchscreen.tap(200, 380);
  await button(phone, 'Play').waitFor();
  await expect.poll(async () => (await figureBox(phone)).area).toBeGreaterThan(500);
  const before = await figureBox(phone);

  const fingers = await context.newCDPSession(phone);
  const touch = (type, ...points: number[][]) =>
    fingers.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch('touchStart', [100, 380], [300, 380]);
  await touch('touchMove', [160, 410], [240, 350]);
  await touch('touchEnd');
  await phone.getByText('6%').waitFor();
  await expect.poll(async () => (await figureBox(phone)).top).toBeGreaterThan(before.top + 60);
  await button(phone, 'Play').tap();

  await button(phone, 'Record').tap();
  await expect.poll(() => secondsRecorded(phone)).toBeGreaterThan(1);
  await button(phone, 'Stop recording').tap();
  expect((await factsOf(await downloadedBy(phone, 'Save the movie'))).times.length).toBeGreaterThan(1);
  expect(strays).toEqual([]);

  await phone.goto('about:blank');
  await page.getByRole('tab', { name: 'Motion' }).click();
  await page.getByRole('region', { name: 'Augmented reality' }).getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Phone link is on').waitFor({ state: 'hidden' });
  await expect(phone.goto(url)).rejects.toThrow('ERR_CONNECTION_REFUSED');
});
