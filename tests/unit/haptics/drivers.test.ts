// The real drivers in the built thread, against emulators. Nothing here depends on how quickly the loop runs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emulateInverseService } from '../../../native-devices/haptics/emulators/inverse-service';
import { inverse3Firmware } from '../../../native-devices/haptics/emulators/inverse3';
import { pantographFirmware } from '../../../native-devices/haptics/emulators/pantograph';
import { runHapticFirmware } from '../../../native-devices/haptics/emulators/serial';
import { openWindowsLine } from '../../../native-devices/haptics/serial/windows-line';
import { openPseudoTerminal } from '../../../native-devices/emulators/pseudo-terminal';
import { readSync, writeSync } from 'node:fs';
import { buildLibrary, hasCompiler } from '../../support/c-library';
import { scratchFolder } from '../../support/cli';
import { liveHub, wall } from '../../support/haptics';

const until = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });
const rounded = (values, digits = 2) => [...values].map((value) => Number(value.toFixed(digits)) + 0);

/** The plane through the origin with this normal. */
const slope = (normal) => {
  const [x, y, z] = normal;
  const across = z ? [1, 0, 0] : [0, 0, 1];
  const along = [y * across[2] - z * across[1], z * across[0] - x * across[2], x * across[1] - y * across[0]];
  const corner = (a, b) => across.map((value, axis) => a * value + b * along[axis]);
  return {
    ...wall,
    positions: Float32Array.from([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)].flat()),
  };
};

async function connect(protocol, address, mesh) {
  const live = liveHub(mesh);
  const events = { samples: [], lost: vi.fn(), sample: (sample) => events.samples.push(sample) };
  const device = await live.drivers[protocol].open(address, {}, events);
  onTestFinished(async () => {
    live.window.close();
    await device.close();
  });
  live.switchOn();
  await until(() => live.seen.state?.contacts.solids.stiffness).toBeGreaterThan(0);
  return { ...live, device, events };
}

const directionOf = (force) => rounded([...force].map((value) => value / Math.hypot(...force)));

async function emulate(firmware) {
  const emulator = await runHapticFirmware(join(scratchFolder(), 'port'), firmware);
  onTestFinished(emulator.close);
  return emulator;
}

describe.each([
  ['inverse3', inverse3Firmware, [0, 0.6, 0.8]],
  ['pantograph', pantographFirmware, [0.6, 0.8, 0]],
])('%s on a pseudo-terminal', (protocol, firmwareOf, normal) => {
  const along = (distance) => normal.map((value) => value * distance);

  async function pressing() {
    const emulator = await emulate(firmwareOf());
    emulator.handle.position.set(...along(0.005));
    const connection = await connect(protocol, emulator.address, slope(normal));
    emulator.handle.position.set(...along(-0.002));
    await until(() => directionOf(emulator.handle.force)).toEqual(normal);
    return { emulator, ...connection };
  }

  test('pushes back out of a slope, and is left without force when closed', async () => {
    const { emulator, device, events } = await pressing();
    await until(() => rounded(events.samples.at(-1).position, 4)).toEqual(rounded(along(-0.002), 4));
    await device.close();
    await until(() => emulator.handle.force.length()).toBe(0);
    expect(events.lost).not.toHaveBeenCalled();
  });

  test('is reported as lost when it is unplugged', async () => {
    const { emulator, events, seen } = await pressing();
    await emulator.close();
    await until(() => events.lost.mock.calls.flat()).toMatchObject([{ code: 'ENOENT' }]);
    expect(seen.status).toMatchObject({ device: undefined, forceOn: false });
  });

  test('says when a port is missing, taken or silent, and lets go of it', async () => {
    const open = (path) => liveHub().drivers[protocol].open(path, {}, {});
    await expect(open(join(scratchFolder(), 'none'))).rejects.toMatchObject({ code: 'ENOENT' });
    await expect(open((await pressing()).emulator.address)).rejects.toMatchObject({ code: 'EBUSY' });
    const { address } = await emulate({ receive: () => [] });
    for (let tries = 0; tries < 2; tries++)
      await expect(open(address)).rejects.toMatchObject({ code: 'ETIMEDOUT' });
  });
});

test.each(['SIGTERM', 'SIGKILL', 'exit', 'throw'])('a host that ends by %s leaves no force', async (end) => {
  const { handle, address } = await emulate(inverse3Firmware());
  handle.position.z = 0.005;
  const script = join(import.meta.dirname, '../../support/haptic-host.ts');
  const host = spawn(process.execPath, ['--import', 'tsx', script, address], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onTestFinished(() => void host.kill('SIGKILL'));
  await once(createInterface(host.stdout), 'line');
  handle.position.z = -0.002;
  await until(() => handle.force.z).toBeGreaterThan(0.01);
  if (end.startsWith('SIG')) host.kill(end);
  else host.stdin.write(end);
  const [code, signal] = await once(host, 'exit');
  expect(signal ?? code).toBe({ exit: 0, throw: 1 }[end] ?? end);
  await until(() => handle.force.length()).toBe(0);
});

test('the Inverse Service gives position, grip and buttons, and takes force', async () => {
  const service = await emulateInverseService();
  vi.stubEnv('GALATEA_INVERSE_SERVICE', service.url);
  const { handle, grip } = service;
  handle.position.set(0.01, 0.003, 0.004);
  const { find } = liveHub().drivers['inverse-service'];
  const [{ address }] = await find();
  const { events, device } = await connect('inverse-service', address, slope([0, 0.6, 0.8]));
  handle.position.set(0.01, -0.001, -0.001);
  // About the service's Z, which is up.
  Object.assign(grip, {
    orientation: { x: 0, y: 0, z: 0.6, w: 0.8 },
    buttons: { a: true, b: false, c: true },
  });
  await until(() => directionOf(handle.force)).toEqual([0, 0.6, 0.8]);
  await until(() => events.samples.at(-1).buttons).toEqual([0, 2]);
  expect(rounded(events.samples.at(-1).orientation)).toEqual([0, 0.6, 0, 0.8]);
  await device.close();
  expect(handle.force.length()).toBe(0);

  const again = await connect('inverse-service', address);
  await service.close();
  await until(() => again.events.lost.mock.calls.length).toBe(1);
  expect(await find()).toEqual([]);
});

test.each([
  ['dhd', 'GALATEA_DHD_LIBRARY'],
  ['openhaptics', 'GALATEA_OPENHAPTICS_LIBRARY'],
])('without its library, %s says so', async (protocol, variable) => {
  vi.stubEnv(variable, join(scratchFolder(), 'absent.so'));
  await expect(liveHub().drivers[protocol].find()).rejects.toMatchObject({
    code: 'ENOLIBRARY',
    message: expect.stringContaining('absent.so'),
  });
});

describe.skipIf(!hasCompiler)('through koffi (needs a C compiler)', () => {
  function standIn(name, variable) {
    const { path, library } = buildLibrary(name);
    vi.stubEnv(variable, path);
    const [peek, poke] = [library.func('double peek(int)'), library.func('void poke(int, double)')];
    return {
      read: (first, count = 1) => Array.from({ length: count }, (_, index) => peek(first + index)),
      write: (first, ...values) => values.forEach((value, index) => poke(first + index, value)),
    };
  }

  test('dhd: force, torque and pinch in its own frame; stopped on closing; lost when unplugged', async () => {
    const At = {
      position: 0,
      gap: 3,
      force: 4,
      torque: 7,
      grip: 10,
      frame: 11,
      buttons: 20,
      open: 22,
      stopped: 24,
      watchdog: 25,
      unplugged: 26,
    };
    const { read, write } = standIn('dhd', 'GALATEA_DHD_LIBRARY');
    // Turned about its z, which is up, so that the tip lies to the left.
    write(At.frame, 0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1);
    write(At.position, 0.02, 0.01, 0.005, 0.002);
    write(At.buttons, 1);
    const live = liveHub(wall, { kind: 'cloth' });
    expect(await live.drivers.dhd.find()).toMatchObject([{ address: '0' }]);
    const events = { sample: vi.fn(), lost: vi.fn() };
    const device = await live.drivers.dhd.open('0', {}, events);
    expect([device.name, ...read(At.watchdog)]).toEqual(['sigma.7', 160]);
    live.switchOn();
    await until(() => live.seen.state?.contacts.solids.stiffness).toBeGreaterThan(0);
    const [{ position, orientation, buttons }] = events.sample.mock.lastCall;
    expect([rounded(position, 4), rounded(orientation), buttons]).toEqual([
      [0.01, 0.005, 0.02],
      [0, 0.32, 0, 0.95],
      [0],
    ]);

    write(At.position, 0.012);
    await until(() => directionOf(read(At.force, 3))).toEqual([1, 0, 0]);
    await until(() => directionOf(read(At.torque, 3))).toEqual([0, 0, 1]);
    await until(() => read(At.grip)[0]).toBeGreaterThan(0);
    await device.close();
    expect([read(At.force, 7), read(At.stopped), read(At.open)].flat().map(Math.abs)).toEqual([
      0, 0, 0, 0, 0, 0, 0, 1, 0,
    ]);

    await live.drivers.dhd.open('0', {}, events);
    live.window.close();
    write(At.unplugged, 1);
    await until(() => events.lost.mock.lastCall?.[0].message).toMatch(/communication error/);
    await expect(live.drivers.dhd.open('0', {}, events)).rejects.toThrow(/did not open/);
  });

  test('OpenHaptics: millimetres, from the scheduler’s own thread; no force after closing; lost on an error', async () => {
    const At = { position: 0, force: 3, buttons: 6, open: 8, enabled: 9, unplugged: 10, outsideFrame: 11 };
    const { read, write } = standIn('openhaptics', 'GALATEA_OPENHAPTICS_LIBRARY');
    write(At.position, 20, 3, 4);
    const { device, events } = await connect('openhaptics', 'default', slope([0, 0.6, 0.8]));
    const { position, orientation } = events.samples.at(-1);
    expect([device.name, rounded(position, 4), rounded(orientation)]).toEqual([
      'Touch',
      [0.02, 0.003, 0.004],
      [0, 0.71, 0, 0.71],
    ]);
    write(At.position, 20, -1, -1);
    await until(() => directionOf(read(At.force, 3))).toEqual([0, 0.6, 0.8]);
    await device.close();
    expect([read(At.force, 3), read(At.open, 2), read(At.outsideFrame)].flat()).toEqual([0, 0, 0, 0, 0, 0]);

    const again = await connect('openhaptics', 'default');
    write(At.unplugged, 1);
    await until(() => again.events.lost.mock.lastCall?.[0].message).toMatch(/link lost/);
  });

  test('the Windows route sets a port up, moves bytes, times out, and tells a taken port from a missing one', async () => {
    const { library } = buildLibrary('kernel32');
    const terminal = await openPseudoTerminal();
    library.func('void nameCom12(const char *)')(terminal.path);
    expect(() => openWindowsLine('COM3', library)).toThrow(/Another program has COM3/);
    expect(() => openWindowsLine('COM4', library)).toThrow(/could not be opened/);

    const line = openWindowsLine('COM12', library);
    const bytes = new Uint8Array(4);
    line.write(Uint8Array.of(0, 0x11, 0x0d, 0x0a));
    expect([readSync(terminal.descriptor, bytes), ...bytes]).toEqual([4, 0, 0x11, 0x0d, 0x0a]);
    writeSync(terminal.descriptor, Uint8Array.of(1, 2, 3, 4, 5));
    expect([line.read(bytes, 10_000), ...bytes]).toEqual([true, 1, 2, 3, 4]);
    expect(line.read(bytes, 5)).toBe(false);
    terminal.close();
    expect(() => line.read(bytes, 5)).toThrow(/has gone/);
    line.close();
  });
});
