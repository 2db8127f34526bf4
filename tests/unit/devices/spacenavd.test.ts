import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'vitest';
import { magellanDriver, spaceballDriver } from '../../../native-devices/drivers/balls';
import { spacenavdDriver } from '../../../native-devices/drivers/spacenavd';
import { emulators } from '../../../native-devices/emulators';
import { scratchFolder } from '../../support/cli';

const program = process.env.GALATEA_SPACENAVD || 'spacenavd';
const patiently = { timeout: 60_000, interval: 20 };

/** Why no daemon can be run apart from the machine's own devices and sockets. */
function obstacle() {
  const path = spawnSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' }).stdout?.trim();
  if (!path) return 'spacenavd is not installed';
  if (!readFileSync(path, 'latin1').includes('\0run/spnav.sock'))
    return 'this spacenavd would take the system’s socket';
  const inputs = existsSync('/proc/bus/input/devices') ? readFileSync('/proc/bus/input/devices', 'utf8') : '';
  return (
    /Vendor=(256f|046d Product=c6)/.test(inputs) && 'spacenavd would take the real device that is plugged in'
  );
}

async function startDaemon(folder: string, port: string, onTestFinished) {
  mkdirSync(join(folder, 'run'));
  writeFileSync(join(folder, 'settings'), `serial = ${realpathSync(port)}\ndead-zone = 0\n`);
  const daemon = spawn(program, ['-d', '-c', join(folder, 'settings'), '-l', join(folder, 'log')], {
    cwd: folder,
    env: { PATH: process.env.PATH, DISPLAY: 'none' },
    stdio: 'ignore',
  });
  const exited = once(daemon, 'exit');
  onTestFinished(() => (daemon.kill('SIGKILL'), exited));
  return join(folder, 'run/spnav.sock');
}

const axis = fc.oneof(fc.integer({ min: -8000, max: 8000 }), fc.constantFrom(0x0d, 0x11, 0x13, 0x5e, 0x110d));
const axes = fc.tuple(axis, axis, axis);
const motions = fc.sample(fc.record({ translation: axes, rotation: axes }), { seed: 5, numRuns: 40 });

test.concurrent.for([
  ['spaceball', { version: '2.45' }, 12, spaceballDriver],
  ['spaceball', { version: '2.13' }, 8, spaceballDriver],
  ['magellan', {}, 9, magellanDriver],
])(
  'spacenavd reads the %s emulator %j as our driver does',
  async ([protocol, model, keys, driver], context) => {
    const { expect, onTestFinished } = context;
    context.skip(Boolean(obstacle()), obstacle() || '');
    const folder = scratchFolder();
    const [ours, theirs] = await Promise.all(
      ['ours', 'theirs'].map((name) => emulators[protocol](join(folder, name), model)),
    );
    onTestFinished(() => Promise.all([ours.close(), theirs.close()]));
    const socket = await startDaemon(folder, theirs.address, onTestFinished);
    const daemon = spacenavdDriver(async () => [socket]);
    await expect.poll(daemon.find, patiently).toHaveLength(1);

    async function listen(opener, address) {
      const state = {};
      const events = {
        sample: (sample) => Object.assign(state, sample),
        lost() {},
        changed: (traits) => Object.assign(state, traits),
      };
      const device = await opener.open(address, {}, events);
      onTestFinished(() => device.close());
      return state;
    }
    const [direct, relayed] = await Promise.all([listen(driver, ours.address), listen(daemon, socket)]);
    await expect.poll(() => relayed.name, patiently).toMatch(new RegExp(protocol, 'i'));
    expect(relayed.fullScale.translation).toBe(protocol === 'spaceball' ? 8000 : 350);

    for (const sample of [...motions, ...Array.from({ length: keys }, (_, key) => ({ buttons: [key] }))]) {
      ours.send(sample);
      theirs.send(sample);
      await expect.poll(() => direct, patiently).toMatchObject(sample);
      await expect.poll(() => relayed, patiently).toMatchObject(sample);
    }
  },
);
