import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { emulators } from '../../../native-devices/emulators';
import { readBvh } from '../../../src-core/formats/motion/bvh-reader';
import { writeBvh } from '../../../src-core/formats/motion/bvh-writer';
import { readProject } from '../../../src-core/formats/project';
import { bonesAt, capturedFrames } from '../../../src-core/motion/capture/captured';
import { scratchFolder } from '../../support/cli';
import { damaged, walkClip } from '../../support/clips';
import { emulatorPath } from '../../support/devices';
import { chooseFromMenu, downloaded, dropFiles, saveAs } from '../../support/gestures';
import { bareProject } from '../../support/projects';
import { rigOf } from '../../support/rigs';
import { openStudio, type Studio } from '../../support/studio';

const home = scratchFolder();
const rig = await rigOf('tall');
const walk = writeBvh(rig, walkClip(rig, 2));
let studio: Studio;
let page: Studio['page'];

beforeAll(async () => {
  studio = await openStudio({ width: 1200, height: 760, home, args: [bareProject(home)] });
  ({ page } = studio);
  await page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => studio.close());

const button = (name: string) => page.getByRole('button', { name, exact: true });
const undo = () => page.getByRole('banner').getByRole('button', { name: /^Undo/ }).click();

async function drop(name: string, text: string) {
  writeFileSync(join(home, name), text);
  await dropFiles(page, join(home, name));
}

async function choose(name: string, option: string, within = page.locator('body')) {
  await within.getByRole('combobox', { name, exact: true }).last().click();
  await page.getByRole('option', { name: option }).first().click();
  await page.getByRole('listbox').waitFor({ state: 'hidden' });
}

/** Each joint's path in the exported timeline, in centimetres. */
async function exported() {
  const { motion } = readBvh(await downloaded(page, 'Export', 'Motion (.bvh)'), 'export');
  const poses = Array.from({ length: capturedFrames(motion) }, (_, frame) => bonesAt(motion, frame));
  return (joint: string) =>
    poses.map((pose) => pose[motion.bones.findIndex(({ name }) => name === joint)].position);
}

test('a damaged clip says what is wrong, and its mapping can be mended, saved and exported', async () => {
  await drop('cut.bvh', walk.slice(0, 400));
  await page.getByText(/cut.bvh: line \d+/).waitFor();
  await drop(
    'bad.bvh',
    Object.values(damaged).reduce((text, damage) => damage(text), walk),
  );
  await page.getByText(/line \d+: the last frame is cut short/).waitFor();
  await page.getByText(/line \d+: Xrotation of hips in frame 5 is "NaN"/).waitFor();
  const missing = page.locator('.troubles').getByText(/joints are missing/);
  await missing.waitFor();
  await page.getByText(/stances, the feet slid at/).waitFor();

  const mapping = page.getByRole('region', { name: 'Bone mapping' });
  await choose('Upper arm', 'leftUpperArm');
  await choose('Lower arm', 'Marker');
  await mapping.getByRole('combobox', { name: 'Hand', exact: true }).click();
  await page.getByRole('option', { name: 'Marker' }).last().click();
  await missing.waitFor({ state: 'detached' });
  const path = await exported();
  expect(path('hips').at(-1).distanceTo(path('hips')[0])).toBeGreaterThan(190);
  const swing = path('leftHand').map((hand, frame) => hand.z - path('hips')[frame].z);
  expect(Math.max(...swing) - Math.min(...swing)).toBeGreaterThan(15);

  await saveAs(page, 'Clip');
  const [{ source }] = readProject(readFileSync(join(studio.projects, 'Clip.galatea')), 'Clip').scene.timeline
    .tracks[0].strips;
  expect(source.motion.bones[source.mapping.leftHand].name).toBe('Marker');
  await undo();
  await missing.waitFor();
  for (let step = 0; step < 3; step++) await undo();
  await mapping.waitFor({ state: 'detached' });
});

test('a tracker and a glove move the figure, and their take lands on the timeline', async () => {
  await chooseFromMenu(page, 'Add', 'Motion', 'Live capture');
  const devices = page.getByRole('complementary', { name: 'Devices' });
  async function connect(protocol: string, label: string, target: string) {
    const emulator = await emulators[protocol](emulatorPath(studio, protocol));
    onTestFinished(() => emulator.close());
    if ((await button('Add a device').getAttribute('aria-expanded')) === 'false')
      await button('Add a device').click();
    await choose('Device', label, devices);
    await choose('Port', protocol, devices);
    await button('Connect').click();
    await choose(
      'Bind to',
      target,
      devices.getByRole('group', { name: new RegExp(`Readings of .*${label}`) }),
    );
    return emulator;
  }
  const tracker = await connect('fastrak', 'Fastrak', 'Tracked right hand');
  const glove = await connect('5dt', '5DT', 'Right fingers');
  tracker.send({ station: 1, position: [0.3, 0, 0] });
  await devices.getByText('30.0 cm').waitFor();
  await button('Calibrate').click();
  await button('Record a clip').click();
  // Forwards and up, a little at a time, as the fist closes.
  for (let step = 0; step <= 20; step++) {
    tracker.send({ station: 1, position: [0.3 + step / 100, -step / 200, -step / 70] });
    glove.send({ flex: Array(5).fill(12 * step) });
    await page.waitForTimeout(50);
  }
  await page.waitForTimeout(500);
  await page
    .getByRole('region', { name: 'Live capture' })
    .getByRole('button', { name: 'Stop recording' })
    .click();
  await page.getByRole('region', { name: 'Bone mapping' }).waitFor();

  const path = await exported();
  const move = (joint: string) => path(joint).at(-1).clone().sub(path(joint)[0]);
  expect(move('rightHand').distanceTo({ x: 10, y: 28.6, z: 20 })).toBeLessThan(2);
  expect(move('rightLowerArm').length()).toBeGreaterThan(3);
  expect(move('leftFoot').length()).toBeLessThan(0.5);
  const reach = path('rightIndexDistal').map((tip, frame) => tip.distanceTo(path('rightHand')[frame]));
  expect(reach.at(-1)).toBeLessThan(0.8 * reach[0]);
});
