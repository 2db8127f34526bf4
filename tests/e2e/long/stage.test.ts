import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readProject } from '../../../src-core/formats/project';
import { Replay } from '../../../src-core/life/recording';
import { lengthOf, readWav } from '../../../src-core/speech/sound';
import { galatea, scratchFolder } from '../../support/cli';
import { chooseFromMenu, downloaded, saveAs, typeInto } from '../../support/gestures';
import { factsOf, soundLengthOf, webmOf } from '../../support/movies';
import { repository } from '../../support/platform';
import { bareProject } from '../../support/projects';
import { openStudio, type Studio } from '../../support/studio';

const folder = scratchFolder();
const stage = (line: string) => galatea(['stage', ...line.split(' ')], folder);
const read = (name: string) => new Uint8Array(readFileSync(join(folder, name)));

describe('galatea stage', () => {
  test('a rally gives the same trace again, and a soundtrack that is loud at each stroke', async () => {
    const { stdout } = await stage('--scene tennis --seconds 25 --json -o a.json -o a.wav -o a.galatea');
    expect(JSON.parse(stdout).longestRally).toBeGreaterThanOrEqual(10);
    await stage('a.galatea --seconds 25 -o b.json');
    expect(Buffer.compare(read('a.json'), read('b.json'))).toBe(0);
    const { sounds, frames } = JSON.parse(readFileSync(join(folder, 'a.json'), 'utf8'));
    expect(frames).toHaveLength(751);
    const { samples, rate } = readWav(read('a.wav'), 'a.wav');
    const peak = (from: number) => Math.max(...samples.subarray(from * rate, (from + 0.08) * rate));
    for (const { start } of sounds.filter(({ kind, start }) => kind === 'stroke' && start < 24.9))
      expect(peak(start)).toBeGreaterThan(5 * peak(start - 0.08));
  });

  test('the manual’s module runs as it is written', async () => {
    writeFileSync(
      join(folder, 'porter.ts'),
      /```ts\n([^]*?)```/.exec(readFileSync(join(repository, 'docs/stage.md'), 'utf8'))![1],
    );
    const { stdout, stderr } = await stage(
      '--scene fetch --behaviours porter.ts --task Helper=porter --seconds 22 --json -o porter.json',
    );
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).actors[0].outcomes).toMatchObject([{ behaviour: 'porter', succeeded: true }]);
    expect(readFileSync(join(folder, 'porter.json'), 'utf8')).toContain('I have the Blue ball.');
  });

  test.each([
    ['--scene maze --seconds soon', /--seconds soon: it must be above 0/],
    ['--scene maze --blind Nobody', /--blind Nobody: .*the stage has Explorer/],
    ['--scene maze --task Explorer=fly', /Explorer: there is no behaviour "fly"/],
    ['--scene maze --behaviours broken.ts', /broken.ts: .*\(2:\d+\)/],
  ])('%s is refused, and nothing is written', async (line, message) => {
    writeFileSync(join(folder, 'broken.ts'), '// Cut short.\nexport default [{ name: ;');
    const { code, stderr } = await stage(`${line} -o never.json`);
    expect([code, existsSync(join(folder, 'never.json'))]).toEqual([1, false]);
    expect(stderr).toMatch(message);
  });
});

describe('the Stage tab', () => {
  let studio: Studio;
  let page: Studio['page'];
  const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
  const view = () => page.getByRole('region', { name: 'Stage view' });
  const settle = async () => {
    await page.waitForTimeout(200);
    await view().and(page.locator('[aria-busy=false]')).waitFor();
  };
  const time = async () => parseFloat((await page.getByLabel('Stage time').textContent())!);
  const listed = () =>
    page.getByRole('listbox', { name: 'On the stage' }).getByRole('option').allInnerTexts();
  const saved = async (name: string) => {
    await saveAs(page, name);
    return readProject(new Uint8Array(readFileSync(join(studio.projects, `${name}.galatea`))), name).scene;
  };
  /** The view's pixels, as red, green and blue. */
  const pixels = async () => {
    await settle();
    const png = await view().screenshot();
    return page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const context = new OffscreenCanvas(120, 80).getContext('2d')!;
        context.drawImage(picture, 0, 0, 120, 80);
        const { data } = context.getImageData(0, 0, 120, 80);
        return Array.from({ length: 120 * 80 }, (_, pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)]);
      },
      [...png],
    );
  };

  beforeAll(async () => {
    studio = await openStudio({ args: [bareProject(folder)] });
    ({ page } = studio);
    page.setDefaultTimeout(120_000);
    await page.getByRole('tab', { name: 'Stage' }).click();
  });
  afterAll(async () => {
    await studio.close();
    expect(studio.errors).toEqual([]);
  });

  test('nine named tabs fit between the menus and the project’s name', async () => {
    const boxes = await page
      .getByRole('tablist', { name: 'Workspaces' })
      .locator('span')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const [menus, undo] = [
      await page.getByRole('menubar').first().boundingBox(),
      await button('Undo').boundingBox(),
    ];
    expect(boxes.filter(({ width }) => width > 15)).toHaveLength(9);
    expect(boxes[0].left).toBeGreaterThan(menus!.x + menus!.width);
    expect(boxes[8].right).toBeLessThan(undo!.x - 100);
  });

  test('an actor sees a wall that is drawn before it, is dragged as one undo step, and can be blinded', async () => {
    await button('Actor').click();
    await page.keyboard.press('7');
    await settle();
    await expect.poll(() => page.getByLabel('Sees', { exact: true }).innerText()).toBe('Nothing');
    await page.mouse.move(500, 200);
    await page.mouse.wheel(0, 1500);
    await settle();
    await page.keyboard.press('b');
    await page.mouse.move(400, 440);
    await page.mouse.down();
    await page.mouse.move(650, 440, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.press('v');
    expect(await listed()).toEqual(['Model', 'Wall']);
    await expect.poll(() => page.getByLabel('Sees', { exact: true }).innerText()).toBe('Wall');

    await settle();
    const before = (await saved('Before')).stage!;
    await page.mouse.click(620, 440);
    await page.mouse.down();
    await page.mouse.move(620, 500, { steps: 3 });
    await page.mouse.up();
    expect((await saved('Moved')).stage!.things[0].position[2]).toBeGreaterThan(
      before.things[0].position[2] + 0.2,
    );
    await page.keyboard.press('ControlOrMeta+z');
    expect((await saved('Undone')).stage).toEqual(before);

    await page.getByRole('option', { name: 'Model' }).click();
    await page.getByRole('switch', { name: 'Blind' }).click();
    await expect.poll(() => page.getByLabel('Knows').innerText()).toBe('Nothing');
    await page.getByRole('switch', { name: 'Blind' }).click();
  });

  test('a lamp lights a dark stage', async () => {
    const brightness = async () => (await pixels()).reduce((sum, [red]) => sum + red, 0) / 9600;
    await page.keyboard.press('i');
    await typeInto(page, 'Daylight', '0');
    const dark = await brightness();
    await button('Point light').click();
    expect(await brightness()).toBeGreaterThan(dark + 8);
    await typeInto(page, 'Daylight', '100');
  });

  test('a picture shows, a video keeps the stage’s time, and a file that is neither changes nothing', async () => {
    const add = async (label: string, name: string, bytes: Uint8Array) => {
      const chooser = page.waitForEvent('filechooser');
      await button(label).click();
      await (await chooser).setFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
    };
    const frame = async (name: string) => {
      await page.getByRole('option', { name, selected: true }).waitFor();
      await page.keyboard.press('f');
      await page.waitForTimeout(500);
    };
    const share = async (channel: number) =>
      (await pixels()).filter((colour) =>
        colour.every((value, each) => each === channel || colour[channel] > value + 100),
      ).length / 9600;
    await chooseFromMenu(page, 'Add', 'Ready-made scene', 'Conversation');
    await add('Picture…', 'bad.png', Uint8Array.of(1, 2, 3));
    await page.getByText('it is no picture or video').waitFor();
    expect(await listed()).toHaveLength(3);
    await add(
      'Picture…',
      'Poster.png',
      await page
        .evaluate(async () => {
          const context = new OffscreenCanvas(64, 48).getContext('2d')!;
          Object.assign(context, { fillStyle: '#00f' }).fillRect(0, 0, 64, 48);
          return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
        })
        .then((bytes) => Uint8Array.from(bytes)),
    );
    await frame('Poster');
    expect(await share(2)).toBeGreaterThan(0.1);
    await page.keyboard.press('Delete');

    const filled = (grey: number) => ({ width: 64, height: 48, greys: new Uint8Array(64 * 48).fill(grey) });
    const shareOfGrey = async (low: number, high: number) =>
      (await pixels()).filter((colour) => colour.every((value) => value >= low && value <= high)).length /
      9600;
    await add('Video…', 'Clip.webm', await webmOf(page, [16, 235, 235, 235].map(filled), 0.2));
    await frame('Clip');
    expect(await shareOfGrey(0, 12)).toBeGreaterThan(0.1);
    for (let tick = 0; tick < 9; tick++) await page.keyboard.press('.');
    await expect.poll(() => shareOfGrey(200, 255), { timeout: 20_000 }).toBeGreaterThan(0.1);
    await page.keyboard.press('Delete');
  });

  test('a take is heard, scrubbed, saved and exported, and is the play that the command gives', async () => {
    await page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...times) {
        (window.played ??= []).push(this.buffer!.duration);
        start.apply(this, times);
      };
    });
    await page.keyboard.press('Home');
    await button('Record').click();
    await expect
      .poll(() => page.evaluate(() => Math.max(...(window.played ?? [0]))), { timeout: 60_000 })
      .toBeGreaterThan(2);
    await expect.poll(time, { timeout: 30_000 }).toBeGreaterThan(3.2);
    await button('Stop recording').click();
    await page.getByRole('slider', { name: 'Time in the take' }).click();
    const replay = new Replay((await saved('Played')).stage!.takes[0]);
    expect(await time()).toBeCloseTo(replay.duration / 2, 0);

    await stage(`${join(studio.projects, 'Played.galatea')} --seconds 3 -o played.json`);
    const { frames } = JSON.parse(readFileSync(join(folder, 'played.json'), 'utf8'));
    expect(frames[90].actors.map(({ x }) => x)).toEqual(replay.stateAt(3).actors.map(({ x }) => x));

    expect(lengthOf(readWav(await downloaded(page, 'Export take', 'Soundtrack'), 'Take'))).toBeCloseTo(
      replay.duration,
      2,
    );
  });

  test('a take is filmed frame for frame, with its sound', async () => {
    for (const key of ['Shift+R', 'Space', '.', '.', '.', '.', 'Shift+R']) await page.keyboard.press(key);
    const take = (await saved('Short')).stage!.takes.at(-1)!;
    const movie = await downloaded(page, 'Export take', 'Movie (.webm)');
    expect((await factsOf(movie)).times).toHaveLength(take.ticks - 1);
    expect(await soundLengthOf(movie)).toBeCloseTo((take.ticks - 1) / 30, 1);
  });
});
