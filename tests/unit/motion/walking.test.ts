import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wrapAngle } from '../../../src-core/geometry/wrap-angle';
import { clipDuration, sampleClip } from '../../../src-core/motion/clip';
import { footingOf, poseOf, standingPosture } from '../../../src-core/motion/posture';
import { cycleOf } from '../../../src-core/motion/walking/gait';
import {
  createWalk,
  straightWalk,
  styleParameters,
  walkStyles,
} from '../../../src-core/motion/walking/schema';
import { animated, degreesOf, FEET, jolt, posturesOf, trails, usualSlide } from '../../support/motion';
import { repository } from '../../support/platform';
import { rigOf } from '../../support/rigs';

const GAIT = join(repository, '../shared/samples/motion/gait_schwartz2008.csv');

const walked = (rig, walk) => animated(rig, [walk, { hold: true }]).clip;

test('the first level gives the worked example', () => {
  const { duration, support } = cycleOf(1.35 / 0.9);
  expect([duration, 1.35 * duration, support]).toEqual(
    [1.099, 1.484, 0.622].map((value) => expect.closeTo(value, 3)),
  );
});

describe.each(['short', 'tall'])('the %s figure', (name) => {
  test.each([0.6, 1.3, 1.9])(
    'walks at %f m/s, on a still foot, with its soles on the floor',
    async (speed) => {
      const rig = await rigOf(name);
      const clip = walked(rig, straightWalk(speed, 3));
      expect(sampleClip(clip, 3).shift.z - sampleClip(clip, 0).shift.z).toSatisfy(
        (way) => Math.abs(way / (3 * speed) - 1) < 0.02,
      );
      expect(usualSlide(rig, clip)).toBeLessThan(0.01);
      for (let time = 0.5; time < 1.5; time += 0.11) {
        const { positions } = rig.body.surface(poseOf(clip.joints, sampleClip(clip, time)));
        expect(
          Math.abs(
            positions.reduce((lowest, value, i) => (i % 3 === 1 ? Math.min(lowest, value) : lowest), 1),
          ),
        ).toBeLessThan(0.007);
      }
    },
  );

  test.skipIf(!existsSync(GAIT))(
    'has the measured knee and ankle curves at free speed (needs the samples)',
    async () => {
      const rig = await rigOf(name);
      const rows = readFileSync(GAIT, 'utf8')
        .split('\n')
        .map((line) => line.split(','))
        .filter(([speed]) => speed === 'free');
      const [clip, { duration }] = [walked(rig, straightWalk(1.3, 3)), cycleOf(1.3 / rig.hipHeight)];
      for (const [joint, column] of [
        ['leftLowerLeg', 4],
        ['leftFoot', 6],
      ]) {
        const misses = rows.map(
          (row) => degreesOf(rig, sampleClip(clip, duration * (1 + row[1] / 100)), joint)[0] - row[column],
        );
        const rms = Math.hypot(...misses) / Math.sqrt(rows.length);
        if (process.env.FIGURES) console.log(name, joint, rms.toFixed(1));
        expect(rms).toBeLessThan(8);
      }
    },
  );
});

test('any path is walked from standing to standing, through its points, without a jolt or a slide', async () => {
  const rig = await rigOf();
  const metres = fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10);
  const walks = fc.record({
    path: fc.array(fc.tuple(metres, metres), { maxLength: 3 }),
    speed: fc.constantFrom(0.4, 1.2, 1.9),
    facing: fc.option(fc.integer({ min: -3, max: 3 }), { nil: undefined }),
    style: fc.constantFrom(...Object.values(walkStyles)),
  });
  fc.assert(
    fc.property(walks, (walk) => {
      const clip = walked(rig, { ...createWalk([]), ...walk });
      const [hips, ...limbs] = trails(rig, clip, [
        'hips',
        'leftLowerLeg',
        'rightLowerLeg',
        'leftHand',
        ...FEET,
      ]);
      for (const [x, z] of walk.path)
        expect(Math.min(...hips.map((at) => Math.hypot(at.x - x, at.z - z)))).toBeLessThan(0.12);
      expect(jolt(hips)).toBeLessThan(0.005);
      expect(Math.max(...limbs.map(jolt))).toBeLessThan(0.03);
      expect(usualSlide(rig, clip)).toBeLessThan(0.01);
      const [first, last] = [0, clipDuration(clip)].map((time) => sampleClip(clip, time));
      if (walk.facing !== undefined)
        expect(wrapAngle(footingOf(rig, last).heading - walk.facing)).toBeCloseTo(0, 2);
      standingPosture(rig).rotations.forEach((rotation, joint) => {
        expect(first.rotations[joint].angleTo(rotation)).toBeLessThan(0.03);
        if (joint) expect(last.rotations[joint].angleTo(rotation)).toBeLessThan(0.03);
      });
    }),
    { seed: 5, numRuns: 12, endOnFailure: true },
  );
});

test.each(styleParameters)(
  '$label changes the walk and keeps the feet planted',
  async ({ name, minimum, maximum }) => {
    const rig = await rigOf();
    const [least, most] = [minimum, maximum].map((value) =>
      walked(rig, { ...straightWalk(1.2, 1.2), style: { [name]: value } }),
    );
    const others = posturesOf(most);
    const changes = posturesOf(least).flatMap(({ rotations }, frame) =>
      rotations.map((each, joint) => each.angleTo(others[frame].rotations[joint])),
    );
    expect(Math.max(...changes)).toBeGreaterThan(0.05);
    expect(Math.max(usualSlide(rig, least), usualSlide(rig, most))).toBeLessThan(0.01);
  },
);
