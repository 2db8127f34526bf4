import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deviceLimits } from '../../../src-core/haptics/device';
import { TIP_RADIUS } from '../../../src-core/haptics/servo/stylus';
import { hapticSettingsSchema } from '../../../src-core/haptics/settings';
import { hardest, Rig } from '../../support/haptics';

/** With 2 N. */
const pressing = (options = {}) =>
  new Rig(options)
    .ready()
    .moveTo([0, 0, TIP_RADIUS - 0.004])
    .run(0.1);

test('there is no force until it is switched on, and then it comes in over a second', () => {
  const rig = new Rig().run(1.2);
  rig.moveTo([0, 0, TIP_RADIUS - 0.004], 0.2, () => expect(rig.force.length()).toBe(0)).run(0.1);
  expect(rig.state.force[2]).toBeCloseTo(2, 3);
  rig.desk.setForce(true);
  expect([0.1, 0.4, 0.5, 0.5].map((seconds) => rig.run(seconds).force.z.toFixed(2))).toEqual([
    '0.20',
    '1.00',
    '2.00',
    '2.00',
  ]);
  rig.desk.setForce(false);
  expect(rig.run(0.001).force.length()).toBe(0);
});

test('the length of the force is clamped to the lower limit, and its direction is kept', () => {
  const deep = (limits, settings) => {
    const rig = new Rig({ limits, friction: 0.5 });
    rig.steering.settings = settings;
    return rig.ready().moveTo([0, 0, -0.025]).moveTo([0.05, 0.05, -0.025]).force;
  };
  const byUser = deep(deviceLimits.inverse3, hapticSettingsSchema.parse({}));
  expect(byUser.length()).toBeCloseTo(3, 9);
  expect(Math.hypot(byUser.x, byUser.y) / byUser.z).toBeCloseTo(0.5, 3);
  expect(deep(deviceLimits.touch, hardest).length()).toBeCloseTo(3.3, 9);
});

test('whatever a device reports, what it is sent is finite and within its limits', () => {
  const limits = { ...deviceLimits.sigma, grip: 8 };
  const number = fc.oneof(fc.double(), fc.double({ min: -0.01, max: 0.01, noNaN: true }));
  const reading = fc.record({ field: fc.constantFrom('x', 'y', 'z', 'turn', 'gap', 'time'), value: number });
  fc.assert(
    fc.property(fc.array(reading, { minLength: 5, maxLength: 20 }), (readings) => {
      const { servo, hand } = new Rig({ limits, kind: 'cloth', start: [0, 0, 0.03] })
        .ready()
        .moveTo([0, 0, 0.015]);
      for (const { field, value } of readings) {
        if (field === 'turn') hand.orientation.x = value;
        else if (field in hand) hand[field] = value;
        else hand.position[field] = value;
        hand.time += 0.001;
        servo.tick();
        expect(servo.effort.force.length()).toBeLessThanOrEqual(12 + 1e-9);
        expect(servo.effort.torque.length()).toBeLessThanOrEqual(0.2 + 1e-9);
        expect(Math.abs(servo.effort.grip)).toBeLessThanOrEqual(8);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('a stalled simulation brings the force to zero within 150 ms, and it then ramps in again', () => {
  const rig = pressing();
  const { mesh } = rig;
  rig.mesh = undefined;
  expect(rig.run(0.08).force.z).toBeCloseTo(2, 3);
  expect(rig.run(0.065).force.length()).toBe(0);
  rig.run(1).mesh = mesh;
  expect(rig.run(0.25).force.z).toBeCloseTo(0.5, 1);
});

test('a slow window does not starve the force, but one that has hung loses it', () => {
  const rig = pressing();
  rig.steering = undefined;
  expect(rig.run(0.9).force.z).toBeCloseTo(2, 3);
  expect(rig.run(0.15).force.length()).toBe(0);
});

test('a tick of more than 20 ms drops the force, which then ramps in', () => {
  const rig = pressing();
  rig.tick(0.021);
  expect(rig.force.length()).toBe(0);
  expect(rig.run(0.5).force.z).toBeCloseTo(1, 1);
});

test('stiffness falls as the period grows', () => {
  expect(pressing().run(1, () => {}, 0.005).force.z).toBeCloseTo(2 / 4, 2);
});

test.each([
  ['overspeed', (rig) => rig.moveTo([0.08, 0, TIP_RADIUS - 0.004], 0.02)],
  ['jump', (rig) => (rig.hand.position.x += 0.03)],
  ['jump', (rig) => (rig.hand.position.x = NaN)],
])('an %s cuts the force out until the user switches it on again', (cause, happen) => {
  const rig = pressing();
  const causes = [];
  const read = rig.desk.read.bind(rig.desk);
  rig.desk.read = () => {
    const reading = read();
    if (reading?.cutOut) causes.push(reading.cutOut);
    return reading;
  };
  happen(rig);
  expect(rig.run(0.001).force.length()).toBe(0);
  rig.hand.position.x = 0;
  rig.run(2, () => expect(rig.force.length()).toBe(0));
  expect([causes, rig.desk.forceOn]).toEqual([[cause], false]);
  rig
    .moveTo([0, 0, 0.01])
    .ready()
    .moveTo([0, 0, TIP_RADIUS - 0.004]);
  expect(rig.run(0.1).force.z).toBeCloseTo(2, 3);
});
