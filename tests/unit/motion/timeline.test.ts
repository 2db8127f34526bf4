import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createProp } from '../../../src-core/document/prop';
import { createCharacter, createScene, sceneSchema } from '../../../src-core/document/scene';
import { animate } from '../../../src-core/motion/animation';
import { stripEnd } from '../../../src-core/motion/blend';
import { clipDuration, sampleClip } from '../../../src-core/motion/clip';
import { addStrip, createStrip, createTrack, stripsOf } from '../../../src-core/motion/commands';
import { duplicateStrip, moveStrip, removeStrip, trimEnd, trimStart } from '../../../src-core/motion/editing';
import { createGesture, gestureNames } from '../../../src-core/motion/gestures/schema';
import { valueAt } from '../../../src-core/motion/keys/curve';
import { addKey, allowedDelay, moveKeys, placesOf } from '../../../src-core/motion/keys/curve-edits';
import { footingOf, placeJoints, poseOf } from '../../../src-core/motion/posture';
import { cycleOf } from '../../../src-core/motion/walking/gait';
import { createWalk, straightWalk } from '../../../src-core/motion/walking/schema';
import { animated, degreesOf, FEET, jolt, trails, usualSlide } from '../../support/motion';
import { rigOf } from '../../support/rigs';

const rig = await rigOf();
const keyed = (joint, ...points) => ({
  kind: 'keys',
  curves: [
    { joint, axis: 0, keys: points.map(([time, degrees]) => ({ time, value: (degrees * Math.PI) / 180 })) },
  ],
});
const flexion = ({ clip }, joint, time) => degreesOf(rig, sampleClip(clip, time), joint)[0];
const SHARP = { fadeIn: 0, fadeOut: 0, hold: true };

describe('a curve', () => {
  test('passes through its keys and never overshoots them', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), fc.integer({ min: -9, max: 9 })), {
          minLength: 2,
        }),
        (steps) => {
          let time = 0;
          const keys = steps.map(([gap, value]) => ({ time: (time += gap), value }));
          keys.slice(1).forEach((key, index) => {
            const from = keys[index];
            expect(valueAt(keys, from.time)).toBeCloseTo(from.value, 9);
            for (const share of [0.1, 0.5, 0.9]) {
              const value = valueAt(keys, from.time + share * (key.time - from.time));
              expect((value - from.value) * (value - key.value)).toBeLessThan(1e-9);
            }
          });
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test('is straight, stepped or tilted as its key says', () => {
    const from = (key) => [
      { time: 0, value: 0, ...key },
      { time: 2, value: 4 },
    ];
    expect(valueAt(from({ interpolation: 'linear' }), 0.5)).toBe(1);
    expect(valueAt(from({ interpolation: 'step' }), 1.99)).toBe(0);
    expect(valueAt(from({ slope: -3 }), 1e-6) / 1e-6).toBeCloseTo(-3, 3);
  });
});

describe('blending', () => {
  const walk = straightWalk(1.2, 2);
  const plain = animated(rig, [walk, SHARP]);

  test('a track moves only its body parts, by its influence', () => {
    const bent = [keyed('leftLowerArm', [0, 100]), SHARP];
    expect(flexion(animated(rig, [walk, SHARP], [...bent, { weight: 0.25 }]), 'leftLowerArm', 1)).toBeCloseTo(
      0.75 * flexion(plain, 'leftLowerArm', 1) + 25,
      2,
    );
    expect(animated(rig, [walk, SHARP], [...bent, { parts: ['rightArm', 'leftHand'] }]).clip).toEqual(
      plain.clip,
    );
    expect(animated(rig, [walk, SHARP], [...bent, { muted: true }]).clip).toEqual(plain.clip);
  });

  test('an additive track adds its own change', () => {
    const added = animated(
      rig,
      [walk, SHARP],
      [keyed('leftLowerLeg', [0, 50], [1, 70]), SHARP, { additive: true }],
    );
    expect(flexion(added, 'leftLowerLeg', 1.5) - flexion(plain, 'leftLowerLeg', 1.5)).toBeCloseTo(20, 0);
  });

  test('a strip is trimmed, retimed and faded', () => {
    const ramp = keyed('head', [0, 0], [4, 20]);
    ramp.curves[0].keys[0].interpolation = 'linear';
    const animation = animated(rig, [
      ramp,
      { start: 1, from: 1, to: 3, speed: 2, fadeIn: 0.2, fadeOut: 0.2 },
    ]);
    expect(clipDuration(animation.clip)).toBeCloseTo(2, 6);
    expect([0.9, 1.1, 1.5, 2].map((time) => flexion(animation, 'head', time))).toEqual(
      [0, 3, 10, 0].map((degrees) => expect.closeTo(degrees, 2)),
    );
  });

  test('a looped walk goes on from where each round ends', () => {
    const { duration } = cycleOf(1.2 / rig.hipHeight);
    const { clip } = animated(rig, [walk, { ...SHARP, to: duration, repeats: 3 }]);
    const [hips] = trails(rig, clip, ['hips']);
    expect(hips.at(-1).z - hips[0].z).toBeCloseTo(3 * 1.2 * duration, 1);
    expect(jolt(hips.slice(0, -1))).toBeLessThan(0.003);
    expect(usualSlide(rig, clip)).toBeLessThan(0.01);
  });

  test('what follows a walk happens where it ended, and a sitter who walks off stays up', () => {
    const strips = [
      createStrip('Walk', { ...createWalk([[1, 1]]), facing: 1 }),
      createStrip('Sit', createGesture('sit'), { start: 4, hold: true }),
      createStrip('Away', createWalk([[2, 1]]), { start: 8, fadeIn: 1 }),
      createStrip('Nod', createGesture('nod'), { start: 13 }),
    ];
    const { clip } = animate(rig, [createTrack('figure', 'Body', strips)]);
    expect(footingOf(rig, sampleClip(clip, 4))).toEqual({
      x: expect.closeTo(1, 2),
      z: expect.closeTo(1, 2),
      heading: expect.closeTo(1, 2),
    });
    expect(sampleClip(clip, 7.9).shift.y).toBeLessThan(-0.3);
    expect(sampleClip(clip, 14).shift.y).toBeCloseTo(0, 3);
    expect(footingOf(rig, sampleClip(clip, 14)).x).toBeCloseTo(2, 2);
    expect(jolt(trails(rig, clip, ['hips'])[0])).toBeLessThan(0.003);
  });

  test('a strip at fault is named, and the others play', () => {
    const broken = {
      kind: 'correction',
      joint: 'tail',
      constraint: 'at',
      position: [0, 0, 0],
      seconds: 1,
      ease: 0.5,
      wholeBody: true,
    };
    const { clip, strips } = animated(rig, [walk, SHARP], [broken]);
    expect(Object.values(strips).map(({ fault }) => fault)).toEqual([
      undefined,
      'average: its skeleton has no joint "tail"',
    ]);
    expect(clip).toEqual(plain.clip);
  });
});

describe('coach-trainee correction', () => {
  const walk = [straightWalk(1, 4), SHARP];
  const coach = animated(rig, walk).clip;
  const corrected = (correction) =>
    animated(
      rig,
      [
        { kind: 'correction', ease: 0.6, wholeBody: true, ...correction },
        { start: 0.5, fadeIn: 0, fadeOut: 0 },
      ],
      walk,
    );
  const frameOf = (time) => Math.round(60 * time);

  test.each([
    ['head', 'below', [0, 1.38, 0], 1.5, (at) => at.y - 1.38],
    ['leftFoot', 'leftOf', [0.16, 0, 0], 1.5, (at) => 0.16 - at.x],
    ['rightHand', 'at', [-0.3, 1.15, 1.4], 0.5, (at) => at.distanceTo(new Vector3(-0.3, 1.15, 1.4))],
  ])(
    'keeps the %s %s a point, smoothly, and returns to the coach',
    (joint, constraint, position, seconds, miss) => {
      const { clip } = corrected({ joint, constraint, position, seconds });
      const names = [joint, 'rightFoot', 'hips', 'rightLowerArm', 'leftLowerLeg'];
      const [before, after] = [trails(rig, coach, names), trails(rig, clip, names)];
      const held = (trail) => Math.max(...trail.slice(frameOf(1.1), frameOf(1.1 + seconds)).map(miss));
      expect(held(before[0])).toBeGreaterThan(0.05);
      expect(held(after[0])).toBeLessThan(0.002);
      after[1].forEach((foot, frame) => expect(foot.distanceTo(before[1][frame])).toBeLessThan(0.002));
      after.forEach((trail, index) => {
        expect(jolt(trail)).toBeLessThan(jolt(before[index]) + 0.012);
        for (const time of [0.5, 1.7 + seconds])
          expect(trail[frameOf(time)].distanceTo(before[index][frameOf(time)])).toBeLessThan(1e-4);
      });
    },
  );

  test('says when a point is out of reach', () => {
    const { strips } = corrected({
      joint: 'leftHand',
      constraint: 'at',
      position: [3, 1, 1],
      seconds: 0,
      wholeBody: false,
    });
    expect(Object.values(strips).flatMap(({ warnings }) => warnings)).toEqual([
      expect.stringMatching(/out of reach, by up to 2\d\d cm/),
    ]);
  });
});

describe.each(['short', 'heavy'])('on the %s figure', (name) => {
  test.each(gestureNames)('"%s" moves smoothly, on planted feet', async (gesture) => {
    const figure = await rigOf(name);
    const { clip } = animated(figure, [createGesture(gesture), { hold: true }]);
    const [head, hand, ...feet] = trails(figure, clip, ['leftEye', 'rightHand', ...FEET]);
    expect(
      Math.max(...[head, hand].flatMap((trail) => trail.map((at) => at.distanceTo(trail[0])))),
    ).toBeGreaterThan(0.02);
    expect(Math.max(jolt(head), jolt(hand))).toBeLessThan(0.006);
    if (gesture === 'catwalk-turn') expect(usualSlide(figure, clip)).toBeLessThan(0.01);
    else
      for (const foot of feet)
        expect(Math.max(...foot.map((at) => at.distanceTo(foot[0])))).toBeLessThan(0.001);
  });

  test('a sitter is on the seat', async () => {
    const figure = await rigOf(name);
    const { clip } = animated(figure, [
      { ...createGesture('sit'), values: { seatHeight: 0.4 } },
      { hold: true },
    ]);
    const seated = sampleClip(clip, 3);
    const { positions } = figure.body.surface(poseOf(clip.joints, seated));
    const heights = positions.filter(
      (_, i) => i % 3 === 1 && positions[i + 1] < footingOf(figure, seated).z + 0.05,
    );
    expect(Math.abs(Math.min(...heights) - 0.4)).toBeLessThan(0.02);
  });
});

test('a finger points at its prop', () => {
  const prop = { ...createProp('Lamp', { kind: 'sphere', radius: 0.1 }, [-2, 2, 3]), id: 'prop' };
  const { clip } = animate(
    rig,
    [
      createTrack('figure', 'Gestures', [
        createStrip('Point', { ...createGesture('point'), target: 'prop' }),
      ]),
    ],
    [prop],
  );
  const placed = placeJoints(rig, sampleClip(clip, 1.5));
  const [knuckle, tip] = ['Proximal', 'Distal'].map(
    (name) => placed[rig.index(`rightIndex${name}`)].position,
  );
  expect(
    tip
      .clone()
      .sub(knuckle)
      .angleTo(new Vector3(...prop.position).sub(knuckle)),
  ).toBeLessThan(0.2);
});

describe('editing', () => {
  const figure = createCharacter('Figure', defaultRecipe());
  const strip = createStrip('Keys', keyed('head', [0, 0], [1, 10], [2, 0]), { start: 1 });
  const scene = addStrip(figure.id, 'Keys', strip).apply(createScene([figure]));
  const after = (command) => stripsOf(command.apply(scene))[0];

  test('a trim moves one end and leaves the other, and beyond the end it loops', () => {
    expect(after(trimStart(strip, 2, 1.5))).toMatchObject({ start: 1.5, from: 0.5 });
    expect(after(trimStart(strip, 2, 0))).toMatchObject({ start: 1, from: 0 });
    expect(after(trimEnd(strip, 2, 2.5))).toMatchObject({ to: 1.5, repeats: 1 });
    expect(stripEnd(after(trimEnd(strip, 2, 6)), 2)).toBe(6);
  });

  test('any edits leave a document that can be saved and opened', () => {
    const time = fc.integer({ min: -40, max: 80 }).map((tenths) => tenths / 10);
    const edits = [
      (each, at, track) => moveStrip(each.id, at, track),
      (each, at) => trimStart(each, 2, at),
      (each, at) => trimEnd(each, 2, at),
      (each) => duplicateStrip(each, 2),
      (each) => removeStrip(each.id),
      (each, at) => addKey(each, { joint: 'head', axis: 0, time: at }),
      (each, at) => {
        const chosen = placesOf(each.source.curves).slice(1, 3);
        return moveKeys(each, chosen, allowedDelay(chosen, at));
      },
    ];
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.constantFrom(...edits), time)), (steps) => {
        let edited = scene;
        for (const [edit, at] of steps)
          if (stripsOf(edited).length)
            edited = edit(stripsOf(edited).at(-1), at, edited.timeline.tracks[0].id).apply(edited);
        expect(sceneSchema.parse(edited).timeline).toEqual(edited.timeline);
      }),
      { seed: 3 },
    );
  });
});
