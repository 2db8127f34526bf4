import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HapticHub } from '../../../native-devices/haptics/hub';
import { Desk } from '../../../src-core/haptics/desk';
import { deviceLimits, onScreenStylus } from '../../../src-core/haptics/device';
import { createMailboxMemory } from '../../../src-core/haptics/mailbox';
import { Servo } from '../../../src-core/haptics/servo/servo';
import { ContactSource } from '../../../src-core/haptics/source';
import { joinHub, lifeSize, modelOf, wall } from '../../support/haptics';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());
const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
const limits = deviceLimits.inverse3;

/** The real hub and servo, with the thread's loop on the test's clock, and a hand that presses with 2 N. */
async function pressing() {
  const servos = [];
  const hub = new HapticHub(async ({ protocol }) => {
    const device = protocol === 'on-screen' ? onScreenStylus : { name: 'Arm', limits };
    const memory = createMailboxMemory();
    const servo = new Servo(device, memory);
    servo.hand.position.z = 0.005;
    const loop = setInterval(() => ((servo.hand.time += 0.001), servo.tick()), 1);
    let end;
    const ended = new Promise((resolve) => (end = resolve)).finally(() => clearInterval(loop));
    servos.push(Object.assign(servo, { protocol, end }));
    return { device, desk: new Desk(memory), ended, stop: async () => (end(), ended) };
  });
  const window = joinHub(hub, 'window');
  window.listen(({ state }) => state && window.post({ type: 'steer', steering: lifeSize(limits) }));
  const channel = joinHub(hub);
  const simulation = { stalled: false, gone: vi.fn(), model: () => modelOf(wall) };
  const port = { ...channel, post: (message) => simulation.stalled || channel.post(message) };
  const source = new ContactSource(port, 'first', 'solids', simulation);

  await hub.connect({ protocol: 'dhd', address: '0' }, () => {});
  window.post({ type: 'hold', held: true });
  window.post({ type: 'force', on: true });
  await pass(1200);
  servos[0].hand.position.z = -0.0025;
  await pass(300);
  const force = () => servos[0].effort.force.z;
  expect(force()).toBeCloseTo(2, 3);
  const status = (peer = window) => peer.heard.findLast((news) => news.status).status;
  return { hub, servos, window, channel, simulation, source, force, status };
}

test('killing the window brings the force to zero at the next tick, though its workers go on', async () => {
  const { window, force, simulation } = await pressing();
  window.close();
  await pass(1);
  expect(force()).toBe(0);
  expect(simulation.gone).toHaveBeenCalled();
});

test('stalling the simulation brings the force to zero within 150 ms, and builds no backlog', async () => {
  const { simulation, force, channel } = await pressing();
  simulation.stalled = true;
  await pass(150);
  expect(force()).toBe(0);
  channel.heard.length = 0;
  await pass(5000);
  expect(channel.heard.length).toBeLessThan(40);
  simulation.stalled = false;
  await pass(1500);
  expect(force()).toBeCloseTo(2, 3);
});

test('a simulation gets the mean force over its own step, however long', async () => {
  const { source, servos } = await pressing();
  source.takeLoad();
  await pass(400);
  servos[0].hand.position.z = 0.005;
  await pass(1200);
  expect(source.takeLoad().force[2]).toBeCloseTo(0.5, 1);
  expect(source.takeLoad()).toBeUndefined();
});

test('another window cannot start the force or feed it, but can stop it or take the stylus', async () => {
  const { hub, force, status, window } = await pressing();
  const other = joinHub(hub, 'window', 'second');
  const raised = {
    ...wall,
    positions: wall.positions.map((value, index) => (index % 3 === 2 ? 0.002 : value)),
  };
  joinHub(hub, 'cloth', 'second').post({ type: 'model', model: modelOf(raised) });
  await pass(50);
  expect(force()).toBeCloseTo(2, 3);
  other.post({ type: 'force', on: false });
  other.post({ type: 'force', on: true });
  await pass(50);
  expect(force()).toBe(0);

  window.post({ type: 'force', on: true });
  other.post({ type: 'hold', held: true });
  expect([status(), status(other)]).toMatchObject([
    { held: false, forceOn: false },
    { held: true, forceOn: false },
  ]);
});

test('messages that make no sense change nothing', async () => {
  const { window, channel, force } = await pressing();
  const corners = Float32Array.of(NaN, 0, 0, 1, 0, 0, 0, 1, 0);
  for (const message of [null, 'force', { type: 'steer', steering: lifeSize(limits, { viewRadius: NaN }) }])
    window.post(message);
  for (const change of [{ corners }, { stiffness: -1 }, { corners: new Float32Array(9 * 2000) }]) {
    channel.post({ type: 'model', model: modelOf(wall, [0, 0, 0], 0.5, change) });
    await pass(2);
    expect(force()).toBeCloseTo(2, 3);
  }
});

test('a lost device is reported and the on-screen stylus takes over; a second device is refused', async () => {
  const { hub, servos, status } = await pressing();
  await expect(hub.connect({ protocol: 'dhd', address: '1' }, () => {})).rejects.toThrow(/Arm is connected/);
  const reasons = [];
  joinHub(hub, 'window', 'second').listen(({ status }) => reasons.push(status?.reason));
  servos[0].end(new Error('The port has gone'));
  await pass(50);
  expect(servos.map(({ protocol }) => protocol)).toEqual(['dhd', 'on-screen']);
  expect(status()).toMatchObject({ device: undefined, forceOn: false, held: true });
  expect(reasons.filter(Boolean)).toEqual([]);

  await hub.connect({ protocol: 'dhd', address: '0' }, () => {});
  expect(status()).toMatchObject({ device: { name: 'Arm' }, forceOn: false });
});
