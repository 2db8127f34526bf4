import fc from 'fast-check';
import { BoxGeometry, Quaternion, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { deviceLimits } from '../../../src-core/haptics/device';
import { TIP_RADIUS } from '../../../src-core/haptics/servo/stylus';
import { hardest, lifeSize, modelOf, Rig, wall } from '../../support/haptics';

const STIFFNESS = deviceLimits.inverse3.stiffness / 2;
const into = (depth) => TIP_RADIUS - depth;
const meshOf = (geometry) => ({
  positions: Float32Array.from(geometry.attributes.position.array),
  triangles: Uint32Array.from(geometry.index.array),
});
const expectVector = (actual, expected, digits = 3) =>
  expected.forEach((value, axis) => expect([...actual][axis]).toBeCloseTo(value, digits));

test('a wall is a spring of half the device’s stiffness, and there is no force off it', () => {
  const rig = new Rig().ready();
  expect(rig.moveTo([0.03, 0.02, 0.002]).force.length()).toBe(0);
  for (const depth of [0.001, 0.004, 0.01]) {
    expectVector(rig.moveTo([0.03, 0.02, into(depth)]).run(0.1).force, [0, 0, STIFFNESS * depth]);
  }
  expect(rig.moveTo([0, 0, 0.01]).force.length()).toBeLessThan(1e-6);
});

test('a soft surface keeps its own stiffness in the scene, at any zoom', () => {
  const rig = new Rig({ stiffness: 50 });
  rig.steering.viewRadius *= 4;
  rig
    .ready()
    .moveTo([0, 0, into(0.005)])
    .run(0.1);
  expect(rig.force.z).toBeCloseTo(50 * 4 * 0.005, 3);
});

test('friction holds like a spring inside Coulomb’s cone, and slides on it', () => {
  const rig = new Rig({ friction: 0.5 }).ready().moveTo([0, 0, into(0.004)]);
  expectVector(rig.moveTo([0.001, 0, into(0.004)]).run(0.05).force, [-0.5, 0, 2]);
  expectVector(rig.moveTo([0.05, 0, into(0.004)]).force, [-1, 0, 2]);
});

test('sliding over the edges of a mesh feels as smooth as over one triangle', () => {
  const rig = new Rig({ mesh: meshOf(new BoxGeometry(0.2, 0.2, 0.2, 40, 40, 2).translate(0, 0, -0.1)) });
  rig
    .ready()
    .moveTo([0, 0, into(0.004)])
    .run(0.1);
  rig.moveTo([0.06, 0.043, into(0.004)], 0.3, () => expectVector(rig.force, [0, 0, 2], 2));
});

test('round a ball the force points outwards and grows with depth', () => {
  const rig = new Rig({ mesh: meshOf(new SphereGeometry(0.05, 128, 64)), start: [0, 0, 0.06] }).ready();
  const radius = 0.05 + into(0.004);
  rig.moveTo([0, 0, radius]).run(0.1);
  rig.run(2, (share) => {
    expect(rig.force.angleTo(rig.hand.position)).toBeLessThan(0.2);
    expect(Math.abs(rig.force.length() - 2)).toBeLessThan(0.05);
    rig.hand.position
      .set(Math.sin(3 * share) * 0.8, Math.sin(3 * share) * 0.6, Math.cos(3 * share))
      .setLength(radius);
  });
});

test('in a groove both faces push, without chatter', () => {
  const positions = Float32Array.of(-1, -1, 1, 0, -1, 0, 1, -1, 1, -1, 1, 1, 0, 1, 0, 1, 1, 1);
  const rig = new Rig({ mesh: { positions, triangles: Uint32Array.of(0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4) } });
  rig.ready().moveTo([0.001, 0, -0.004]).run(0.1);
  const expected = [-0.001 * STIFFNESS, 0, (0.004 + Math.SQRT2 * TIP_RADIUS) * STIFFNESS];
  rig.run(0.1, () => expectVector(rig.force, expected));
});

test('no path, however quick, takes the proxy into a solid', () => {
  const mesh = meshOf(new BoxGeometry(0.03, 0.03, 0.002));
  const place = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -15, max: 15 }).map((mm) => mm / 1000)));
  fc.assert(
    fc.property(
      fc.array(place, { minLength: 3, maxLength: 6 }),
      fc.constantFrom(0, 0.6),
      (path, friction) => {
        const rig = new Rig({ mesh, friction }).run(0.05);
        const { proxy } = rig.servo.contacts[0];
        const clearance = () =>
          Math.hypot(
            ...[...proxy.position].map((value, axis) =>
              Math.max(0, Math.abs(value) - [0.015, 0.015, 0.001][axis]),
            ),
          );
        for (const each of path)
          rig.moveTo(each, 0.03, () => expect(clearance()).toBeGreaterThan(0.98 * TIP_RADIUS));
      },
    ),
    { seed: 3, numRuns: 150 },
  );
});

test('a stylus that starts inside a solid comes out unfelt, and then feels it', () => {
  const rig = new Rig({ start: [0, 0, -0.01] }).ready();
  rig.moveTo([0, 0, 0.005], 0.3, () => expect(rig.force.length()).toBe(0));
  expect(rig.moveTo([0, 0, into(0.002)]).run(0.05).force.z).toBeCloseTo(1, 3);
});

test('cloth is felt from either side, and a third as stiffly', () => {
  for (const side of [1, -1]) {
    const rig = new Rig({ kind: 'cloth', start: [0, 0, side * 0.01] }).ready();
    expect(rig.moveTo([0, 0, side * into(0.006)]).run(0.1).force.z).toBeCloseTo(side, 3);
  }
});

test('cloth over a body is no stiffer than the device allows', () => {
  const rig = new Rig();
  const withCloth = () => rig.desk.publish('cloth', modelOf(wall, [0, 0, 0], 0.5, { kind: 'cloth' }));
  rig.desk.setForce(true);
  rig
    .run(1.2, withCloth)
    .moveTo([0, 0, into(0.004)], 0.2, withCloth)
    .run(0.1, withCloth);
  expect(rig.force.z).toBeCloseTo(2, 3);
});

test('a surface that jumps towards the stylus is not lost, and not felt as a knock', () => {
  const rig = new Rig()
    .ready()
    .moveTo([0, 0, into(0.001)])
    .run(0.1);
  rig.mesh = { ...wall, positions: wall.positions.map((value, index) => (index % 3 === 2 ? 0.005 : value)) };
  let last = rig.force.z;
  rig.run(0.3, () => {
    expect(Math.abs(rig.force.z - last)).toBeLessThan(0.15);
    last = rig.force.z;
  });
  expect(last).toBeCloseTo(3, 3);
});

test('a device with a powered wrist feels the moment of the force on its tip', () => {
  const rig = new Rig({ limits: deviceLimits.sigma, start: [0, 0, 0.03] });
  rig.hand.orientation.setFromAxisAngle(new Vector3(0, 1, 0), 0.5);
  const length = Math.sqrt(1 / 4000);
  rig
    .ready()
    .moveTo([0, 0, length * Math.cos(0.5) + into(0.001)])
    .run(0.1);
  expectVector(rig.force, [0, 0, 2]);
  expectVector(rig.servo.effort.torque, [0, 2 * length * Math.sin(0.5), 0], 5);

  const before = rig.state.contacts.solids;
  const after = rig.run(0.1).state.contacts.solids;
  const mean = (total) =>
    after[total].map((value, axis) => (value - before[total][axis]) / (after.time - before.time));
  expectVector(mean('impulse'), [0, 0, 2]);
  expectVector(mean('angularImpulse'), [...rig.servo.effort.torque], 5);
});

test('only a powered pinch that closes on cloth pushes back', () => {
  const gripOf = (grip, kind) => {
    const rig = new Rig({ limits: { ...deviceLimits.omega, grip }, kind });
    rig.hand.gap = 0.003;
    return rig.ready().moveTo([0, 0, into(0.001)]).servo.effort.grip;
  };
  expect([gripOf(8, 'cloth'), gripOf(0, 'cloth'), gripOf(8, 'surface')]).toEqual([1.5, 0, 0]);
});

describe('the workspace', () => {
  test('follows the camera, and force comes back in the hand’s frame', () => {
    const rig = new Rig({ start: [0.01, 0, 0] });
    // Seen from the left, the wall faces to the user's right.
    const orientation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), -Math.PI / 2).toArray();
    rig.steering = lifeSize(deviceLimits.inverse3, { orientation, centre: [0.2, 0.3, 0], viewRadius: 0.45 });
    rig
      .ready()
      .moveTo([into(0.002), 0.01, 0])
      .run(0.1);
    expectVector(rig.state.tip, [0.2, 0.33, 3 * into(0.002)], 6);
    expectVector(rig.force, [1, 0, 0]);
  });

  test('lets go when the view cuts to another place', () => {
    const rig = new Rig()
      .ready()
      .moveTo([0, 0, into(0.002)])
      .run(0.1);
    rig.steering.centre = [0.1, 0, -0.02];
    rig.run(0.3, () => expect(rig.force.length()).toBeLessThan(1.001));
    expect(rig.force.length()).toBeLessThan(1e-4);
  });

  test('stays put under the clutch, by key or by button, until it is recentred', () => {
    for (const clutch of [
      (rig, on) => (rig.steering.clutch = on),
      (rig, on) => (rig.hand.buttons = on ? 2 : 0),
    ]) {
      const rig = new Rig({ start: [0, 0, 0.02] }).ready();
      clutch(rig, true);
      rig.run(0.02).moveTo([0.05, 0, 0.02]);
      clutch(rig, false);
      expectVector(rig.run(0.02).moveTo([0.06, 0, 0.02]).run(0.02).state.tip, [0.01, 0, 0.02], 9);
      rig.desk.recentre();
      expectVector(rig.run(0.02).state.tip, [0.06, 0, 0.02], 9);
    }
  });
});

describe('at the stiffness limit, a wall gives a hand no energy', () => {
  /**
   * A free mass on the handle, with no friction of its own, leans on the wall. As on a serial line, a force
   * acts only during the period after the one in which it was computed. Gives the most work that the wall
   * has ever done, and the speed at the end.
   */
  function lean({ limits, mass, speed, friction = 0, period = () => 0.001, damped = true }) {
    const rig = new Rig({
      limits: damped ? limits : { ...limits, damping: 0 },
      friction,
      start: [0, 0, 0.003],
    });
    rig.steering.settings = { ...hardest, forceLimit: limits.force };
    rig.ready();
    for (let tick = 0; tick < 300; tick++) rig.tick(period());
    const [velocity, push] = [new Vector3(0.3 * speed, 0, -speed), new Vector3(0, 0, -1)];
    const { position } = rig.hand;
    let [acting, work, mostWork] = [new Vector3(), 0, 0];
    for (let tick = 0; tick < 3000; tick++) {
      const time = period();
      const acceleration = acting.clone().add(push).divideScalar(mass);
      const step = velocity
        .clone()
        .addScaledVector(acceleration, time / 2)
        .multiplyScalar(time);
      velocity.addScaledVector(acceleration, time);
      position.add(step);
      mostWork = Math.max(mostWork, (work += acting.dot(step)));
      acting = rig.force.clone();
      rig.tick(time);
    }
    return { mostWork, finalSpeed: Math.abs(velocity.z) };
  }

  const devices = Object.entries(deviceLimits).map(([name, limits]) => [
    name,
    { ...limits, turningStiffness: 0 },
  ]);
  test.each(devices)('%s', (_name, limits) => {
    for (const [mass, speed, friction] of [
      [0.1, 0.05, 0],
      [0.2, 0.3, 0.5],
      [1, 0.1, 0.5],
    ]) {
      const { mostWork, finalSpeed } = lean({ limits, mass, speed, friction });
      expect(mostWork).toBe(0);
      expect(finalSpeed).toBeLessThan(speed / 2);
    }
  });

  test('also when the loop is slow and uneven', () => {
    const random = fc.sample(fc.integer({ min: 1000, max: 7000 }), { seed: 5, numRuns: 3300 });
    const period = () => random.pop() / 1e6;
    expect(lean({ limits: deviceLimits.inverse3, mass: 0.2, speed: 0.2, period }).mostWork).toBe(0);
  });

  test('whereas the same wall without its damping does', () => {
    expect(
      lean({ limits: deviceLimits.inverse3, mass: 0.2, speed: 0.2, damped: false }).mostWork,
    ).toBeGreaterThan(0.001);
  });
});
