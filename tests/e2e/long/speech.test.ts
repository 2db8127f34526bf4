import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../../src-core/formats/project';
import { lengthOf, readWav } from '../../../src-core/speech/sound';
import { galatea, scratchFolder } from '../../support/cli';
import { answer, downloaded, dropFiles, startDrag } from '../../support/gestures';
import { bareProject } from '../../support/projects';
import { openStudio } from '../../support/studio';

test('say a sentence, mend a script’s fault, retime it on the timeline, and correct a recording', async () => {
  const home = scratchFolder();
  const studio = await openStudio({ width: 1100, height: 680, home, args: [bareProject(home)] });
  onTestFinished(async () => {
    await studio.close();
    expect(studio.errors).toEqual([]);
  });
  const { page } = studio;
  const face = async () =>
    readProject(await downloaded(page, 'Download a copy'), 'copy').scene.characters[0].face!;
  const script = page.getByRole('textbox', { name: 'Script' });
  const playedOut = () =>
    expect.poll(() => page.getByRole('timer').innerText()).toMatch(/^([1-9][\d.]+) \/ \1 s/);
  await page.getByRole('tab', { name: 'Face' }).click();
  await page.getByRole('button', { name: 'Speech mode' }).click();
  await page.getByRole('textbox', { name: 'Sentence' }).fill('Hello, "Bob"');
  await page.keyboard.press('Enter');
  await playedOut();

  await script.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('emotion suprise');
  await page
    .getByRole('alert')
    .getByText('Line 2, column 9: there is no emotion "suprise"; the nearest is "surprise"')
    .waitFor();
  for (let letter = 0; letter < 5; letter++) await page.keyboard.press('Backspace');
  await page.keyboard.type('rprise');
  await page
    .locator('[aria-label=Timeline][aria-busy=false]')
    .getByRole('img', { name: 'emotion surprise' })
    .waitFor();
  await startDrag(page.getByRole('img', { name: 'emotion surprise' }), -40);
  await page.mouse.up();
  expect((await face()).script).toMatch(/^say "Hello, \\"Bob\\""\nafter -0\.\d+s emotion surprise$/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => script.innerText()).toMatch(/\nemotion surprise/);

  const take = join(home, 'take 1.wav');
  await galatea(['speak', '--text', 'Maybe tomorrow', '--voice', 'rms', '-o', take]);
  await dropFiles(page, take);
  await page.getByRole('textbox', { name: 'Its words' }).fill('Maybe tomorrow');
  await answer(page, 'Find the timings');
  await page.getByRole('img', { name: 'play take_1' }).waitFor();
  const [{ phones }] = (await face()).recordings!;
  await startDrag(page.locator('[aria-label="End of ey"]'), -6);
  await page.mouse.up();
  const moved = (await face()).recordings![0].phones.map(({ end }, index) =>
    Math.sign(end - phones[index].end),
  );
  expect(moved).toEqual(phones.map(({ phone }) => (phone === 'ey' ? -1 : 0)));
});

test('galatea speak writes a script’s sound and project, and refuses a faulty one at its place', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'good.hlss'), 'while say "Good morning" do emotion happiness\r\nhead nod\r\n');
  const { stdout } = await galatea(
    ['speak', 'good.hlss', '-o', 'a.wav', '-o', 'a.galatea', '--json'],
    folder,
  );
  const { duration, actions } = JSON.parse(stdout);
  expect(actions.map(({ action }) => action)).toEqual(['say', 'emotion', 'head']);
  expect(lengthOf(readWav(readFileSync(join(folder, 'a.wav')), 'a.wav'))).toBeCloseTo(duration, 3);
  expect(JSON.parse((await galatea(['speak', 'a.galatea', '--json'], folder)).stdout).duration).toBe(
    duration,
  );

  writeFileSync(join(folder, 'bad.hlss'), 'blink\nhead nodd\n');
  const { code, stderr } = await galatea(['speak', 'bad.hlss', '-o', 'b.wav'], folder);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining(
      'bad.hlss: line 2, column 6: there is no head movement "nodd"; the nearest is "nod"',
    ),
  ]);
});
