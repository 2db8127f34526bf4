import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { emulateSpaceMouse } from '../../../native-devices/emulators/hid';
import { defaultProfiles } from '../../../src-core/devices/profile';
import { connect } from '../../../src-core/rpc';
import { attachWindow } from '../../../src-main/host/host';
import { scratchFolder } from '../../support/cli';

const patiently = { timeout: 30_000, interval: 20 };

async function openWindow(dataFolder: string) {
  const { port1, port2 } = new MessageChannel();
  const [near, far] = [port1, port2].map((port) => ({
    post: (message) => port.postMessage(message),
    listen: (receive) => port.on('message', receive),
  }));
  const attached = attachWindow(far, { dataFolder });
  const heard = { devices: [], samples: [], profiles: undefined };
  const host = connect(near, {
    devicesChanged: ({ devices }) => (heard.devices = devices),
    deviceSample: (_id, sample) => heard.samples.push(sample),
    profilesChanged: (profiles) => (heard.profiles = profiles),
  });
  const close = () => attached.detach().then(() => port1.close());
  onTestFinished(close);
  await host.watchDevices();
  return { host, heard, close };
}

test('windows share the devices and the profiles, and the last to close lets the devices go', async () => {
  const folder = scratchFolder();
  const mouse = await emulateSpaceMouse(join(folder, 'emulators/mouse'));
  onTestFinished(() => mouse.close());
  const [first, second] = [await openWindow(folder), await openWindow(folder)];
  await expect.poll(mouse.isLit, patiently).toBe(true);
  mouse.send({ buttons: [0] });
  await expect
    .poll(() => [first.heard.samples, second.heard.samples], patiently)
    .toEqual(Array(2).fill([{ buttons: [0] }]));

  const profiles = defaultProfiles();
  profiles.profiles[0].deadZone = 0.25;
  await first.host.saveProfiles(profiles);
  await expect.poll(() => second.heard.profiles, patiently).toEqual(profiles);

  await first.close();
  await second.host.scanDevices();
  expect(mouse.isLit()).toBe(true);
  await second.close();
  await expect.poll(mouse.isLit, patiently).toBe(false);
  expect(await (await openWindow(folder)).host.readProfiles()).toEqual(profiles);
});

test('an emulator that a window starts moves by itself, and goes when it is removed', async () => {
  const { host, heard } = await openWindow(scratchFolder());
  await host.emulateDevice('bno08x');
  await expect
    .poll(() => new Set(heard.samples.map(({ orientation }) => orientation[2])).size, patiently)
    .toBeGreaterThan(3);
  await host.removeDevice(heard.devices[0].id);
  await host.scanDevices();
  expect(heard.devices).toEqual([]);
});

test('every call about devices is checked', async () => {
  const { host } = await openWindow(scratchFolder());
  await expect(host.connectDevice({ protocol: 'kettle', address: 'x', options: {} })).rejects.toThrow(
    'host: connectDevice',
  );
  await expect(host.saveProfiles({ ...defaultProfiles(), active: 1 })).rejects.toThrow('not in the list');
  await expect(host.commandDevice('nothing', 'Rezero')).rejects.toThrow('there is no such device');
});
