import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { galatea, scratchFolder } from '../support/cli';
import { typeInto } from '../support/gestures';
import { openStudio } from '../support/studio';
import { median } from './timing';
import { usage } from './usage';

const MINUTES = Number(process.env.GALATEA_SOAK_MINUTES ?? 60);
const SAMPLES = 12;

/** An hour of edits, a few seconds apart, with the memory that is left after collecting garbage every five minutes. */
export async function soak() {
  const home = scratchFolder();
  const project = join(home, 'Soak.galatea');
  await galatea(['drape', 't-shirt', '--spacing', '25mm', '-o', project]);
  const { page, errors, close } = await openStudio({ width: 900, height: 560, home, args: [project] });
  const tab = (name) => page.getByRole('tab', { name }).click();
  const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
  async function drag(from, by) {
    const { x, y, width, height } = await page.getByRole('region', { name: 'Viewport' }).boundingBox();
    await page.mouse.move(x + from[0] * width, y + from[1] * height);
    await page.mouse.down();
    await page.mouse.move(x + from[0] * width + by, y + from[1] * height, { steps: 3 });
    await page.mouse.up();
  }
  const edits = [
    (round) => tab('Body').then(() => typeInto(page, 'Waist', `${70 + (round % 5)} cm`)),
    () => page.keyboard.press('ControlOrMeta+z'),
    () => page.keyboard.press('ControlOrMeta+Shift+z'),
    () => tab('Try-on').then(() => press('Step 2: Garment')),
    (round) => press(round % 2 ? 'M' : 'L'),
    () => tab('Sculpt').then(() => drag([0.5, 0.4], 6)),
    () => page.keyboard.press('ControlOrMeta+z'),
    (round) => tab(['Pattern', 'Hair', 'Face', 'Motion', 'Metaballs'][round % 5]),
    (round) => tab('Body').then(() => drag([0.1, 0.5], round % 2 ? 20 : -20)),
  ];
  const [started, samples] = [Date.now(), []];
  let done = 0;
  while (samples.length < SAMPLES) {
    await edits[done % edits.length](Math.floor(done++ / edits.length));
    await pause(3000);
    if (Date.now() - started < ((samples.length + 1) * MINUTES * 60_000) / SAMPLES || done % edits.length)
      continue;
    const { bytes } = await page.evaluate(() => performance.measureUserAgentSpecificMemory());
    const { memory, studio, graphics, host } = usage({ files: false });
    samples.push({ Script: bytes / 2 ** 20, Total: memory, Studio: studio, Graphics: graphics, Host: host });
    console.error(`${done} edits: ${JSON.stringify(samples.at(-1))}`);
  }
  await close();
  const third = (index, key) => median(samples.slice(4 * index, 4 * index + 4).map((sample) => sample[key]));
  return {
    minutes: (Date.now() - started) / 60_000,
    edits: done,
    errors: errors.length,
    ...Object.fromEntries(
      ['first', 'middle', 'last'].flatMap((name, index) =>
        Object.keys(samples[0]).map((key) => [`${name}${key}Mb`, third(index, key)]),
      ),
    ),
  };
}
