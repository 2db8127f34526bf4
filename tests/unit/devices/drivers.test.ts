import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test, vi } from 'vitest';
import { findHardware } from '../../../native-devices/drivers';
import { spaceMouseDriver } from '../../../native-devices/drivers/spacemouse';
import { daemonSocket } from '../../../native-devices/drivers/spacenavd';
import { emulators } from '../../../native-devices/emulators';
import { witMotionFirmware } from '../../../native-devices/emulators/firmware';
import { runFirmware } from '../../../native-devices/emulators/serial';
import { scratchFolder } from '../../support/cli';
import { hex, near, turned } from '../../support/samples';

const patiently = { timeout: 30_000, interval: 20 };

function listener() {
  const heard = { samples: [], lost: undefined, details: {} };
  const events = {
    sample: (sample) => heard.samples.push(sample),
    lost: (error) => (heard.lost = error),
    changed: (details) => (heard.details = details),
  };
  return { heard, events };
}

/** The real driver on an emulator. */
async function connected(
  { onTestFinished },
  protocol,
  model = {},
  options = {},
  start = emulators[protocol],
) {
  const folder = scratchFolder();
  const emulator = await start(join(folder, 'emulators', protocol), model);
  onTestFinished(() => emulator.close());
  const { heard, events } = listener();
  const driver = findHardware(folder, 'none').drivers[protocol];
  const device = await driver.open(emulator.address, { ...emulator.options, ...options }, events);
  onTestFinished(() => device.close());
  return { emulator, device, heard, driver };
}

const cap = { translation: [269, -100, 94], rotation: [17, -500, 19] };
const pose = { position: [0.3, -0.1, 0.2], orientation: turned(40, -20, 10) };
const nearPose = { position: near(pose.position), orientation: near(pose.orientation) };
const flex = [0, 128, 255, 85, 1];

describe.concurrent('through its handshake and its wire protocol', () => {
  test.for([
    ['spacemouse', { model: '046d:c626' }, {}, 'SpaceNavigator', cap, cap],
    [
      'spacemouse',
      { model: '256f:c633' },
      {},
      'SpaceMouse Enterprise',
      { buttons: [10, 26] },
      { buttons: [10, 26] },
    ],
    ['spaceball', {}, {}, 'Spaceball 4000 FLX', { buttons: [6, 11] }, { buttons: [6, 11] }],
    ['spaceball', { version: '2.42' }, {}, 'Spaceball 4000 FLX', cap, cap],
    ['spaceball', { version: '2.13' }, {}, 'Spaceball 2003', { buttons: [4, 7] }, { buttons: [4, 7] }],
    ['spaceball', { version: '2.63' }, {}, 'Spaceball 3003', cap, cap],
    ['magellan', {}, {}, 'Magellan', cap, cap],
    ['magellan', {}, { stopBits: 1 }, 'Magellan', { buttons: [8] }, { buttons: [8] }],
    [
      'fastrak',
      { stations: 3 },
      {},
      'Polhemus Fastrak',
      { ...pose, station: 3 },
      { ...nearPose, station: 3 },
    ],
    ['flock', {}, {}, 'Flock of Birds', pose, nearPose],
    [
      'flock',
      { stations: 2 },
      { format: 'quaternion' },
      'Flock of 2 Birds',
      { ...pose, station: 2 },
      { ...nearPose, station: 2 },
    ],
    ['5dt', { hand: 'left' }, {}, '5DT Glove 5, left', { flex }, { flex, hand: 'left' }],
    ['5dt', { model: 'wireless' }, {}, '5DT Glove 5, right', { flex }, { flex, hand: 'right' }],
    [
      '5dt',
      { model: '16' },
      {},
      '5DT Glove 16',
      { flex: Array(16).fill(3000) },
      { flex: Array(16).fill(3000) },
    ],
    ['witmotion', {}, { fast: true }, 'WitMotion', pose, { orientation: nearPose.orientation }],
    ['witmotion', { model: 'ble' }, {}, 'WitMotion', pose, { orientation: nearPose.orientation }],
    ['bno08x', {}, {}, 'BNO08x', pose, { orientation: nearPose.orientation }],
  ])(
    '%s %j %j is read as %s, until it is unplugged',
    async ([protocol, model, options, name, sent, read], context) => {
      const { expect } = context;
      const { emulator, device, heard } = await connected(context, protocol, model, options);
      expect(heard.details.name ?? device.name).toBe(name);
      if (protocol === 'spacemouse') await expect.poll(emulator.isLit, patiently).toBe(true);
      emulator.send(sent);
      await expect.poll(() => heard.samples, patiently).toContainEqual(expect.objectContaining(read));
      await emulator.close();
      await expect.poll(() => heard.lost?.code, patiently).toBe('ENOENT');
    },
  );

  test('spacenavd names its device, which gives the full scale', async (context) => {
    const { emulator, heard } = await connected(context, 'spacenavd', { model: 'Spaceball 4000FLX' });
    await context.expect.poll(() => heard.details.fullScale?.translation, patiently).toBe(8000);
    emulator.send({ ...cap, buttons: [2] });
    await context.expect.poll(() => heard.samples, patiently).toEqual([cap, { buttons: [2] }]);
  });

  test('a Spaceball that lost its power is set up again, and one that is idle is left connected', async (context) => {
    const { emulator, heard, device } = await connected(context, 'spaceball');
    emulator.sendBytes(Buffer.from('\0\x11@1 Spaceball alive and well after a poweron reset.\r'));
    await context.expect.poll(() => emulator.heard().match(/MSSV/g), patiently).toHaveLength(2);
    device.commands.Rezero();
    await context.expect.poll(emulator.heard, patiently).toMatch(/Z\r$/);
    context.expect(heard.lost).toBeUndefined();
  });

  test('a tracker is told to stop when it is closed, and listening sensors are never written to', async (context) => {
    const [tracker, ...listeners] = await Promise.all(
      ['fastrak', 'witmotion', 'bno08x'].map((name) => connected(context, name)),
    );
    await Promise.all([tracker, ...listeners].map(({ device }) => device.close()));
    await context.expect.poll(tracker.emulator.heard, patiently).toMatch(/Cc$/);
    context.expect(listeners.map(({ emulator }) => emulator.heard())).toEqual(['', '']);
  });

  test('a stream that falls silent is lost', async (context) => {
    const firmware = witMotionFirmware();
    const { heard } = await connected(context, 'witmotion', {}, {}, (path) => runFirmware(path, firmware));
    firmware.tick = undefined;
    await context.expect.poll(() => heard.lost?.message, patiently).toBe('It has stopped sending');
  });

  test('each fault in opening has its code', async (context) => {
    const { expect } = context;
    const { emulator, device, driver } = await connected(context, 'bno08x');
    const fault = (opener, address) => opener.open(address, {}, listener().events).catch((error) => error);
    const file = join(scratchFolder(), 'notes.txt');
    writeFileSync(file, 'kept');
    const { magellan } = findHardware(scratchFolder(), 'none').drivers;
    expect(await fault(driver, emulator.address)).toMatchObject({ code: 'EBUSY' });
    expect(await fault(magellan, `${file}.gone`)).toMatchObject({ code: 'ENOENT' });
    expect(await fault(magellan, file)).toMatchObject({ code: 'ENOTTY' });
    expect(readFileSync(file, 'utf8')).toBe('kept');
    await device.close();
    expect(await fault(magellan, emulator.address)).toMatchObject({
      code: 'ETIMEDOUT',
      message: expect.stringContaining('not this protocol'),
    });
  });
});

test('a receiver is one device, heard on whichever interface sends; mice and keyboards are passed over', async ({
  expect,
}) => {
  const entry = (vendorId, productId, path, usage = 8, usagePage = 1) => ({
    vendorId,
    productId,
    path,
    usage,
    usagePage,
  });
  const handles = {};
  const driver = spaceMouseDriver([
    {
      devices: async () => [
        ...['a', 'a', 'b'].map((path) => entry(0x256f, 0xc652, path)),
        entry(0x256f, 0xc652, 'its mouse', 2),
        entry(0x256f, 0xc650, 'CadMouse'),
        entry(0x046d, 0xc215, 'joystick'),
        entry(0x046d, 0xc626, 'without usage', 0, 0),
      ],
      open: async (path) =>
        (handles[path] = Object.assign(new EventEmitter(), {
          write: () => Promise.reject(new Error('no light')),
          close: vi.fn(),
        })),
    },
  ]);
  expect((await driver.find()).map(({ name }) => name)).toEqual(['Universal Receiver', 'SpaceNavigator']);
  const { heard, events } = listener();
  const device = await driver.open('256f:c652', {}, events);
  handles.b.emit('data', hex('03 02 00'));
  await device.close();
  expect(heard.samples).toEqual([{ buttons: [1] }]);
  expect(Object.entries(handles).map(([path, { close }]) => [path, close.mock.calls.length])).toEqual([
    ['a', 1],
    ['b', 1],
  ]);
});

test('spacenavd’s socket is named by the environment, or else by its settings', async ({ expect }) => {
  const settings = join(scratchFolder(), 'spnavrc');
  writeFileSync(settings, '# socket = /old\nsensitivity = 2\n socket = /from/settings\n');
  expect(await daemonSocket({ SPNAV_SOCKET: '/from/environment' }, settings)).toBe('/from/environment');
  expect(await daemonSocket({}, settings)).toBe('/from/settings');
});
