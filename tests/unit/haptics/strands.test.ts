import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { bedOf } from '../../../src-core/hair/brushing/beds';
import { handleOf, hairOf } from '../../../src-core/hair/brushing/segments';
import { createDatabase } from '../../../src-core/hair/database';
import { defaultsOf, typeParameters } from '../../../src-core/hair/groom';
import { contactModelSchema } from '../../../src-core/haptics/contact-model';
import { deviceLimits } from '../../../src-core/haptics/device';
import { LEVEL } from '../../../src-core/haptics/servo/strand-contact';
import { hardest, Rig } from '../../support/haptics';

const LENGTH = 0.2;

/** 4.75 g of mean hair, hanging down Y from 10 cm above the origin. */
function tress({ wet = 0, bed = 'comb', at = [0, 0], ...type } = {}) {
  const style = {
    type: { ...defaultsOf(typeParameters), ...type },
    database: createDatabase(() => ({ wet })),
  };
  const hairs = 4.75e-3 / (hairOf(style).mass * LENGTH);
  const point = (index) => [at[0], LENGTH * (0.5 - index / 16), at[1]];
  const segments = Array.from({ length: 16 }, (_, index) => [
    ...point(index),
    ...point(index + 1),
    hairs,
    ...handleOf(style, 0),
    (LENGTH * index) / 16,
  ]);
  return contactModelSchema.parse({
    kind: 'strands',
    segments: Float32Array.from(segments.flat()),
    stiffness: 400,
    ...bedOf(bed, 0.028),
  });
}

function rigWith(strands, { start = [0, 0.05, 0], limits = deviceLimits.inverse3, ...settings } = {}) {
  const rig = new Rig({ mesh: null, start, limits });
  rig.strands = strands;
  rig.steering.settings = { ...hardest, ...settings };
  return rig.ready();
}

/** Up the tress while it is combed down, at 25 cm/s. */
const combing = (model, settings = {}) => rigWith(model, settings).moveTo([0, -0.05, 0], 0.4).force.y;

describe('combing a tress', () => {
  test('takes the measured 0.12 N dry and 0.9 N wet', () => {
    expect(combing(tress())).toBeCloseTo(0.12, 2);
    expect(combing(tress({ wet: 1 }))).toBeCloseTo(0.9, 1);
  });

  test.each([
    ['stiffness', [0.25, 1, 2, 4]],
    ['diameter', [40, 72, 100, 140]],
    ['friction', [0.05, 0.3, 0.6, 1]],
    ['wet', [0, 0.1, 0.5, 1]],
    ['curlRadius', [0, 0.001, 0.003, 0.008]],
  ])('takes more force as %s rises', (name, values) => {
    for (const bed of ['comb', 'round', 'paddle']) {
      const forces = values.map((value) => combing(tress({ bed, [name]: value })));
      expect(forces[0]).toBeGreaterThan(0);
      for (let index = 1; index < forces.length; index++)
        expect(forces[index]).toBeGreaterThan(1.02 * forces[index - 1]);
    }
  });

  test('is harder against the cuticle, and easiest across the hair', () => {
    const against = rigWith(tress(), { start: [0, -0.05, 0] }).moveTo([0, 0.05, 0], 0.4).force.y;
    const across = rigWith(tress(), { start: [-0.03, 0, 0] }).moveTo([0, 0, 0]).force.x;
    expect(against).toBeLessThan(-1.5 * combing(tress()));
    expect(across).toBeLessThan(0);
    expect(across).toBeGreaterThan(-combing(tress()));
  });

  test('short hair resists a push across it by its stiffness alone', () => {
    const across = (y) =>
      -rigWith(tress({ friction: 0 }), { start: [-0.03, y, 0] }).moveTo([0, y, 0]).force.x;
    // A cantilever's force falls with the square of its length.
    expect(across(0.06) / across(0.02)).toBeCloseTo(4, 0);
  });

  test('the gain scales what the hand feels, and not what the hair bears', () => {
    const rig = rigWith(tress(), { hairGain: 5 }).moveTo([0, 0.02, 0]);
    const before = rig.state.contacts.hair;
    const after = rig.moveTo([0, -0.05, 0]).state.contacts.hair;
    expect(rig.force.y).toBeCloseTo(5 * combing(tress()), 3);
    expect((after.impulse[1] - before.impulse[1]) / (after.time - before.time)).toBeCloseTo(
      combing(tress()),
      3,
    );
  });
});

test('out of contact there is no force and no torque at all', () => {
  const rig = rigWith(tress({ wet: 1, bed: 'round' }), {
    start: [0, 0.05, 0.06],
    limits: deviceLimits.sigma,
  });
  const nothing = () => {
    expect(rig.force.length() + rig.servo.effort.torque.length()).toBe(0);
    expect(rig.state.contacts.hair.touching).toBe(false);
  };
  rig.moveTo([0.02, -0.05, 0.06], 0.3, nothing);
  expect(rig.moveTo([0, -0.05, 0]).moveTo([0, 0, 0]).force.length()).toBeGreaterThan(0.5);
  rig.moveTo([0, 0, 0.06]).run(0.02).run(0.1, nothing);
});

describe('a powered wrist', () => {
  /** Holds a sigma's brush level at the origin, and rolls it about its handle, which is X. */
  function wrist(model, start = [0, 0, 0]) {
    const rig = rigWith(undefined, { limits: deviceLimits.sigma });
    const hold = (tip, roll = 0) => {
      rig.hand.orientation.setFromAxisAngle(new Vector3(1, 0, 0), roll).multiply(LEVEL);
      rig.hand.position.set(...tip).add(new Vector3(Math.sqrt(1 / 4000), 0, 0));
    };
    rig.desk.setForce(false);
    hold(start);
    rig.run(0.1).strands = model;
    return { rig: rig.ready(), hold, torque: rig.servo.effort.torque };
  }

  test('feels the friction on the barrel as it twists, either way', () => {
    for (const way of [1, -1]) {
      const { rig, hold, torque } = wrist(tress({ bed: 'round', at: [0, -0.015] }));
      rig.run(1, (share) => hold([0, 0, 0], 3 * way * share));
      expect(torque.x * way).toBeLessThan(-1e-3);
      // Hair that lies behind the barrel is rubbed along its length, and swept aside where it enters and leaves.
      expect(rig.force.y * way).toBeLessThan(-0.05);
      expect(Math.abs(torque.x)).toBeGreaterThan(Math.abs(0.015 * rig.force.y));
    }
  });

  test('feels the moment of hair at the end of the brush', () => {
    const { rig, hold, torque } = wrist(tress({ bed: 'paddle', at: [-0.03, 0] }), [0, 0.04, 0]);
    rig.run(0.4, (share) => hold([0, 0.04 - 0.08 * share, 0]));
    expect(rig.force.y).toBeGreaterThan(0.1);
    expect(torque.z / rig.force.y).toBeCloseTo(-0.03 - Math.sqrt(1 / 4000), 3);
  });

  test('never gets back more work than it has done, however the hair changes', () => {
    const unit = fc.double({ min: -1, max: 1, noNaN: true });
    const models = [0, 0.4, 1].map((wet) =>
      tress({ bed: 'round', wet, at: [0.01 - 0.02 * wet, 0.01 * wet] }),
    );
    fc.assert(
      fc.property(
        fc.array(fc.tuple(unit, unit, unit, unit, fc.nat(2)), { minLength: 6, maxLength: 12 }),
        (path) => {
          const { rig, hold, torque } = wrist(models[2]);
          let [from, work] = [[0, 0, 0, 0], 0];
          for (const [x, y, z, roll, model] of path) {
            const to = [x / 80, y / 80, z / 80, roll];
            rig.strands = models[model];
            rig.run(0.06, (share) => {
              const [position, orientation] = [rig.hand.position.clone(), rig.hand.orientation.clone()];
              const now = from.map((part, index) => part + (to[index] - part) * share);
              hold(now.slice(0, 3), now[3]);
              // As on a device, the last force stays on while the hand moves.
              const turn = new Quaternion().multiplyQuaternions(rig.hand.orientation, orientation.invert());
              work += rig.force.dot(position.sub(rig.hand.position)) - 2 * torque.x * turn.x;
              expect(work).toBeGreaterThan(-2e-5);
            });
            from = to;
          }
        },
      ),
      { seed: 7, numRuns: 20 },
    );
  });
});

test('without a wrist, the window rolls the brush, and the hair gets the torque', () => {
  const rig = rigWith(tress({ bed: 'round', at: [0, -0.015] }), { start: [0, 0, 0] });
  rig.run(0.5, (share) => (rig.steering.roll = 3 * share));
  expect(rig.state.contacts.hair.angularImpulse[0]).toBeLessThan(-5e-4);
});

test('a held lock slides through the fingers at its grip, and then holds like a cord', () => {
  const lock = { root: [0, 0, 0], length: 0.1, grip: 0.4 };
  const rig = rigWith({ ...tress(), segments: new Float32Array(), lock }, { start: [0.05, 0, 0] });
  expect(rig.moveTo([0.03, 0.02, 0]).force.length()).toBe(0);
  expect(rig.moveTo([0.09, 0, 0]).run(0.02).force.x).toBeCloseTo(-0.4, 3);
  expect(rig.moveTo([0.115, 0, 0]).run(0.02).force.x).toBeCloseTo((-0.015 * 500) / 3, 3);
  expect(rig.moveTo([0.099, 0, 0]).force.length()).toBe(0);
});

test('the force keeps to the limit, and fades when the hair’s simulation stalls', () => {
  const rig = rigWith(tress({ wet: 1 }), { hairGain: 10, forceLimit: 2 }).moveTo([0, 0, 0]);
  expect(rig.force.y).toBeCloseTo(2, 3);
  rig.strands = undefined;
  expect(rig.moveTo([0, -0.04, 0], 0.15).force.length()).toBe(0);
});
