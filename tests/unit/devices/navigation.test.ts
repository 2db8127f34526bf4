import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  CapTimeline,
  carried,
  deflectionOf,
  response,
  steered,
  STILL,
  twistOf,
} from '../../../src-core/devices/navigation';
import { createProfile, navigationModes, profilesSchema } from '../../../src-core/devices/profile';
import {
  between,
  eyeOf,
  inScene,
  levelled,
  levelRotation,
  zoomedAbout,
} from '../../../src-core/geometry/view-pose';
import { near } from '../../support/samples';

const runs = { seed: 7, numRuns: 60 };
const start = { target: new Vector3(0, 1, 0), rotation: levelRotation(new Vector3(1, 0.5, 2)), distance: 3 };
const along = (axis: number, speed = 1) => STILL.map((_, index) => (index === axis ? speed : 0));
const twists = fc.array(
  fc.integer({ min: -100, max: 100 }).map((value) => value / 100),
  { minLength: 6, maxLength: 6 },
);

/** A point of the scene in the camera's frame. */
const seen = (view, point: Vector3) =>
  point.clone().sub(eyeOf(view)).applyQuaternion(view.rotation.clone().invert());

function held(twist, seconds: number, steering, from = start) {
  const timeline = new CapTimeline();
  timeline.change(0, twist);
  return timeline.advance(seconds, from, (view, ...step) =>
    steered(view, ...step, { mode: 'object', horizonLock: false, ...steering }),
  );
}

describe('the response', () => {
  const profile = createProfile();

  test('is nothing in the dead zone, leaves it without a jump, and is full at full push', () => {
    const shape = { deadZone: 0.2, curve: 2 };
    expect([0.2, -0.1, 0.2001, 0.6, -1].map((push) => response(push, shape))).toEqual(
      near([0, 0, 0, 0.25, -1], 6),
    );
  });

  test('a Spaceball and a SpaceMouse pushed equally far agree, and neither exceeds full scale', () => {
    const ball = deflectionOf(
      { translation: [4000, 0, -20000], rotation: [800, 0, 0] },
      { fullScale: { translation: 8000, rotation: 1600 } },
    );
    const mouse = deflectionOf(
      { translation: [175, 0, -430], rotation: [175, 0, 0] },
      { fullScale: { translation: 350, rotation: 350 } },
    );
    expect([ball, mouse]).toEqual(Array(2).fill([0.5, 0, -1, 0.5, 0, 0]));
  });

  test('each axis has its own speed and sense, and locks hold', () => {
    const full = [1, 1, 1, 1, 1, 1];
    const axes = profile.axes.with(1, { speed: 2, inverted: true });
    expect(twistOf(full, { ...profile, axes, speed: 0.5 })).toEqual([0.5, -1, 0.5, 0.5, 0.5, 0.5]);
    expect(twistOf(full, { ...profile, rotationLock: true })).toEqual([1, 1, 1, 0, 0, 0]);
    expect(twistOf(full, profile, 'turns')).toEqual([0, 0, 0, 1, 1, 1]);
    expect(twistOf([0.5, 0, 0, -1, 0.9, 0], { ...profile, dominantAxis: true })).toEqual(along(3, -1));
    expect(twistOf(along(1), { ...profile, liftToZoom: true })).toEqual(along(2));
  });

  test('a damaged setting takes its default, and the rest of its profile is kept', () => {
    const { profiles } = profilesSchema.parse({
      active: 0,
      profiles: [{ name: 'Mine', deadZone: 9, mode: 'camera' }],
    });
    expect(profiles).toEqual([{ ...profile, name: 'Mine', mode: 'camera' }]);
  });
});

describe('the modes', () => {
  test.for([0, 1, 2])(
    'along axis %i the model copies the cap in Object mode, and the camera does in Camera mode',
    (axis) => {
      const drift = (mode) =>
        seen(held(along(axis), 0.1, { mode }), start.target)
          .sub(seen(start, start.target))
          .normalize();
      expect(drift('object').toArray()).toEqual(near(along(axis).slice(0, 3), 6));
      expect(drift('camera').toArray()).toEqual(near(along(axis, -1).slice(0, 3), 6));
    },
  );

  test.for([0, 1, 2])('so too about axis %i, by the right-hand rule', (axis) => {
    const turn = (mode) =>
      start.rotation
        .clone()
        .invert()
        .multiply(held(along(3 + axis), 0.1, { mode }).rotation);
    const axisOf = ({ x, y, z }: Quaternion) => new Vector3(x, y, z).normalize().toArray();
    expect(axisOf(turn('object').invert())).toEqual(near(along(axis).slice(0, 3), 6));
    expect(axisOf(turn('camera'))).toEqual(near(along(axis).slice(0, 3), 6));
  });

  test('turning leaves the pivot where it is in the picture, and in Camera mode leaves the eye', () => {
    const pivot = new Vector3(0.3, 1.5, -0.2);
    fc.assert(
      fc.property(twists, fc.boolean(), (twist, horizonLock) => {
        const turns = [0, 0, 0, ...twist.slice(3)];
        for (const mode of ['object', 'target-camera']) {
          expect(
            seen(held(turns, 0.3, { mode, pivot, horizonLock }), pivot).distanceTo(seen(start, pivot)),
          ).toBeLessThan(1e-9);
        }
        expect(
          eyeOf(held(turns, 0.3, { mode: 'camera', pivot, horizonLock })).distanceTo(eyeOf(start)),
        ).toBeLessThan(1e-9);
      }),
      runs,
    );
  });

  test('with the horizon locked no push rolls the view or takes it over the pole', () => {
    fc.assert(
      fc.property(twists, fc.constantFrom(...Object.keys(navigationModes)), (twist, mode) => {
        const view = held(twist, 2, { mode, horizonLock: true });
        expect(inScene(view, 1, 0, 0).y).toBeCloseTo(0, 9);
        expect(inScene(view, 0, 1, 0).y).toBeGreaterThan(-1e-9);
      }),
      runs,
    );
  });

  test('2D never turns, a helicopter flies level, and a parallel view zooms where a camera would fly', () => {
    expect(held([1, 1, 1, 1, 1, 1], 1, { mode: '2d' }).rotation).toEqual(start.rotation);
    const flown = eyeOf(held(along(2, -1), 0.5, { mode: 'helicopter' })).sub(eyeOf(start));
    expect(flown.normalize().toArray()).toEqual(near(new Vector3(-1, 0, -2).normalize().toArray(), 9));
    expect(held(along(2, -1), 0.5, { mode: 'camera', orthographic: true }).distance).toBeLessThan(
      start.distance / 2,
    );
  });

  test('a carried object moves and turns as the view shows the cap', () => {
    const { translation, rotation } = carried(
      { translation: new Vector3(), rotation: new Quaternion() },
      [1, 0, 0, 0, 0, 1],
      0.1,
      start,
    );
    expect(translation.normalize().dot(inScene(start, 1, 0, 0))).toBeCloseTo(1, 9);
    expect(
      new Vector3(rotation.x, rotation.y, rotation.z).normalize().dot(inScene(start, 0, 0, 1)),
    ).toBeCloseTo(1, 9);
  });
});

test('a gesture ends at the same view at 5, 30 and 240 frames a second, also when its samples come late', () => {
  fc.assert(
    fc.property(fc.array(twists, { minLength: 8, maxLength: 8 }), (pushes) => {
      const samples = [...pushes, STILL].map((twist, index) => ({ time: 0.013 + index * 0.117, twist }));
      const ends = [
        [240, 0],
        [30, 0],
        [5, 0],
        [60, 0.2],
      ].map(([rate, delay]) => {
        const [timeline, waiting] = [new CapTimeline(), [...samples]];
        let view = start;
        for (let now = 0; now < 1.5; now += 1 / rate) {
          while (waiting[0]?.time + delay <= now) timeline.change(waiting[0].time, waiting.shift().twist);
          view = timeline.advance(now, view, (each, ...step) =>
            steered(each, ...step, { mode: 'object', horizonLock: false }),
          );
        }
        return view;
      });
      for (const view of ends) {
        expect(view.rotation.angleTo(ends[0].rotation)).toBeLessThan(1e-6);
        expect(eyeOf(view).distanceTo(eyeOf(ends[0]))).toBeLessThan(0.005 * view.distance);
      }
    }),
    { ...runs, numRuns: 20 },
  );
});

test('zooming keeps its anchor in place, levelling keeps the line of sight, and a glide stays level', () => {
  const anchor = inScene(start, 0.4, -0.2, 0).add(start.target);
  expect(
    seen(zoomedAbout(start, anchor, 0.5), anchor)
      .normalize()
      .toArray(),
  ).toEqual(near(seen(start, anchor).normalize().toArray(), 9));
  expect(levelled(held(along(5), 0.3, {})).rotation.angleTo(start.rotation)).toBeLessThan(1e-6);
  const top = { ...start, rotation: levelRotation(new Vector3(0, 1, 0)) };
  expect(inScene(top, 0, 1, 0).toArray()).toEqual(near([0, 0, -1], 9));
  expect(inScene(between(start, top, 0.5), 1, 0, 0).y).toBeCloseTo(0, 9);
});
