import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { adviceFor, silenceAdvice } from '../../../native-devices/advice';
import { deviceError, nativeModule } from '../../../native-devices/driver';
import { findHardware } from '../../../native-devices/drivers';
import { emulators } from '../../../native-devices/emulators';
import { openPseudoTerminal } from '../../../native-devices/emulators/pseudo-terminal';
import { DeviceManager } from '../../../native-devices/manager';
import { mayReopen } from '../../../native-devices/transports/serial-ports';
import { scratchFolder } from '../../support/cli';

/** A manager whose only devices are the emulators in a folder of its own. */
async function bench({ folder = scratchFolder(), saved = [], change = (_hardware) => {} } = {}) {
  const hardware = findHardware(folder, 'none');
  change(hardware);
  const [samples, lists] = [[], []];
  const store = { read: async () => saved, write: async (devices) => void (saved = devices) };
  const manager = new DeviceManager(hardware, store, {
    devicesChanged: (list) => lists.push(list),
    deviceSample: (_id, sample) => samples.push(sample),
  });
  await manager.start();
  onTestFinished(() => manager.stop());
  const states = () =>
    Object.fromEntries(manager.list.devices.map(({ protocol, state }) => [protocol, state]));
  return {
    manager,
    folder,
    samples,
    lists,
    states,
    saved: () => saved,
    until: (expected) =>
      expect
        .poll(async () => (await manager.scan(), states()), { timeout: 30_000, interval: 30 })
        .toEqual(expected),
    async scanAWhile() {
      for (let count = 0; count < 12; count++) await manager.scan().then(() => pause(15));
    },
    async plug(protocol: string, name = protocol) {
      const emulator = await emulators[protocol](join(folder, 'emulators', name));
      onTestFinished(() => emulator.close());
      return emulator;
    },
  };
}

test('a SpaceMouse is found when it is plugged in, waited for when it is not, and left off when switched off', async () => {
  const { manager, plug, until, samples, folder, saved } = await bench();
  const first = await plug('spacemouse');
  await until({ spacemouse: 'connected' });
  await first.close();
  await until({ spacemouse: 'unplugged' });
  const second = await plug('spacemouse');
  await until({ spacemouse: 'connected' });
  await expect.poll(second.isLit).toBe(true);
  second.send({ buttons: [1] });
  await expect.poll(() => samples).toEqual([{ buttons: [1] }]);

  await manager.disconnect(manager.list.devices[0].id);
  await manager.stop();
  const next = await bench({ folder, saved: saved() });
  await next.scanAWhile();
  expect([next.states(), second.isLit()]).toEqual([{ spacemouse: 'off' }, false]);
});

test('spacenavd and HID are never open together', async () => {
  const { manager, plug, until, lists, scanAWhile, states } = await bench();
  const mouse = await plug('spacemouse');
  await until({ spacemouse: 'connected' });
  const daemon = await plug('spacenavd');
  await until({ spacemouse: 'unplugged', spacenavd: 'connected' });
  expect(manager.list.devices[0].advice.text).toContain('spacenavd is reading it');
  await daemon.close();
  await until({ spacemouse: 'connected', spacenavd: 'unplugged' });

  await plug('spacenavd');
  await until({ spacemouse: 'unplugged', spacenavd: 'connected' });
  await manager.connect({ protocol: 'spacemouse', address: mouse.address, options: {} });
  await scanAWhile();
  expect(states()).toEqual({ spacemouse: 'connected', spacenavd: 'off' });
  const open = ({ devices }) => devices.filter(({ state }) => state.startsWith('connect')).length;
  expect(Math.max(...lists.map(open))).toBe(1);
});

describe('a serial port', () => {
  test('is written to only once chosen, and from then on reconnects, in this run and the next', async () => {
    const { manager, plug, until, scanAWhile, folder, saved } = await bench();
    const [tracker, bystander] = [await plug('fastrak'), await plug('fastrak', 'printer')];
    await scanAWhile();
    expect(manager.list.ports.map(({ path }) => path)).toEqual([tracker.address, bystander.address]);
    expect(tracker.heard()).toBe('');

    await manager.connect({ protocol: 'fastrak', address: tracker.address, options: { baudRate: 9600 } });
    await tracker.close();
    await until({ fastrak: 'unplugged' });
    await plug('fastrak');
    await until({ fastrak: 'connected' });
    await manager.stop();

    const next = await bench({ folder, saved: saved() });
    await next.until({ fastrak: 'connected' });
    expect(next.manager.list.devices[0].options).toEqual({ baudRate: 9600 });
    await next.manager.remove(next.manager.list.devices[0].id);
    await next.manager.stop();
    expect([next.saved(), bystander.heard()]).toEqual([[], '']);
  });

  test('that never answered is neither tried again unasked nor saved', async () => {
    const open = vi.fn().mockRejectedValue(deviceError('ETIMEDOUT', 'It does not answer'));
    const { manager, plug, scanAWhile, saved } = await bench({
      change: ({ drivers }) => (drivers.magellan = { open }),
    });
    await manager.connect({ protocol: 'magellan', address: (await plug('fastrak')).address, options: {} });
    await scanAWhile();
    expect([open.mock.calls.length, saved()]).toEqual([1, []]);
    expect(manager.list.devices[0]).toMatchObject({
      state: 'failed',
      advice: { text: expect.stringContaining('try 8N1') },
    });
  });

  test('follows its adapter to another name, and is not mistaken for an adapter that takes the old one', async () => {
    const opened = [];
    let ports = [{ path: 'first', identity: 'ours', unique: true }];
    const open = async (address, _options, events) => (
      opened.push({ address, events }),
      { name: 'Flock', close: async () => {} }
    );
    const { manager, until, scanAWhile } = await bench({
      change: (hardware) =>
        Object.assign(hardware, { drivers: { flock: { open } }, listPorts: async () => ports }),
    });
    await manager.connect({ protocol: 'flock', address: 'first', options: {} });
    ports = [{ path: 'first', identity: 'a printer', unique: true }];
    opened[0].events.lost(deviceError('ENOENT', 'It was unplugged'));
    await scanAWhile();
    ports = [...ports, { path: 'second', identity: 'ours', unique: true }];
    await until({ flock: 'connected' });
    expect(opened.map(({ address }) => address)).toEqual(['first', 'second']);
  });

  test('that is a pseudo-terminal is reopened only through a link that was made for it', async () => {
    const { plug, folder } = await bench();
    const { address } = await plug('bno08x');
    expect([await mayReopen(address), await mayReopen(realpathSync(address))]).toEqual([true, false]);
    // A link that is older than its terminal was made for an earlier one of that number.
    symlinkSync(join(folder, 'later'), join(folder, 'stale'));
    await pause(50);
    const terminal = await openPseudoTerminal();
    onTestFinished(() => terminal.close());
    symlinkSync(terminal.path, join(folder, 'later'));
    expect(await mayReopen(join(folder, 'stale'))).toBe(false);
  });
});

test('settings that a driver does not offer, and addresses that were not found, are refused', async () => {
  const { manager, folder } = await bench();
  const address = join(folder, 'nothing');
  await expect(manager.connect({ protocol: 'flock', address, options: { baudRate: 7 } })).rejects.toThrow(
    'flock: baudRate: "7" is not one of 115200',
  );
  await expect(manager.connect({ protocol: 'bno08x', address, options: { baud: 1 } })).rejects.toThrow(
    'no setting "baud"',
  );
  await expect(manager.connect({ protocol: 'spacenavd', address, options: {} })).rejects.toThrow(
    'no such device has been found',
  );
  expect(manager.list.devices).toEqual([]);
});

test('a missing library disables its own drivers alone, until it is found', async () => {
  let missing = true;
  const load = () =>
    nativeModule('serialport', async () =>
      missing ? Promise.reject(new Error('libudev.so.1: cannot open\nstack')) : [],
    );
  const { manager, plug, until } = await bench({ change: (hardware) => (hardware.listPorts = load) });
  await plug('spacemouse');
  await until({ spacemouse: 'connected' });
  const advice = (name) => manager.list.drivers.find(({ protocol }) => protocol === name).advice?.text;
  expect([advice('flock'), advice('spacemouse')]).toEqual([
    'serialport could not be loaded: libudev.so.1: cannot open. Other devices are not affected.',
    undefined,
  ]);
  missing = false;
  await manager.scan(true);
  expect(advice('flock')).toBeUndefined();
});

test('advice fits the fault and the system', () => {
  const denied = deviceError('EACCES', 'Permission denied');
  expect(adviceFor('spacemouse', denied, 'linux').commands).toContain(
    'KERNEL=="hidraw*", ATTRS{idVendor}=="256f", MODE="0660", GROUP="plugdev"',
  );
  expect(adviceFor('spacemouse', denied, 'linux').commands).toContain(
    'ATTRS{idVendor}=="046d", ATTRS{idProduct}=="c6??"',
  );
  expect(adviceFor('spaceball', denied, 'linux').commands).toBe('sudo usermod -aG dialout "$USER"');
  expect(adviceFor('spaceball', denied, 'win32').text).toContain('Another program');
  expect(adviceFor('spacemouse', denied, 'darwin').text).toContain('3DxWare');
  expect([silenceAdvice('spacemouse', 'darwin').text, silenceAdvice('spacemouse', 'linux')]).toEqual([
    expect.stringContaining('3DxWare'),
    undefined,
  ]);
});
