import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readMotionFile } from '../../../src-core/formats/motion/motion-file';
import { bonesAt } from '../../../src-core/motion/capture/captured';
import { retarget } from '../../../src-core/motion/capture/retarget';
import { armDepths } from '../../support/arm-check';
import { accelerations, hasMotionSamples, motionSamples, posesOf } from '../../support/clips';
import { rigOf } from '../../support/rigs';

const files = hasMotionSamples ? readdirSync(motionSamples).filter((name) => name.endsWith('.bvh')) : [];
if (!hasMotionSamples) console.warn(`Skipped: the motion samples are not in ${motionSamples}.`);

/** Of any joint from one frame to the next, in radians. */
const sharpestTurn = (poses) =>
  Math.max(
    ...poses
      .slice(1)
      .map((pose, at) =>
        Math.max(...pose.map(({ rotation }, joint) => rotation.angleTo(poses[at][joint].rotation))),
      ),
  );

describe.skipIf(!hasMotionSamples).for([...files, '../bodies/CesiumMan.glb'])('%s', (name) => {
  const read = async () =>
    (await readMotionFile(readFileSync(join(motionSamples, name)), name)).clips[0].capture;

  test.for(['short', 'tall'] as const)('plays upright and unbroken on the %s body', async (body) => {
    const rig = await rigOf(body);
    const capture = await read();
    const { clip, warnings } = retarget(rig, capture, name);
    expect(warnings).toEqual([]);
    const poses = posesOf(rig, clip);
    const heads = poses.map((pose) => pose[rig.index('head')].position.y / rig.stature).sort();
    expect(heads[heads.length >> 1]).toBeGreaterThan(0.8);
    expect(heads[0]).toBeGreaterThan(0.55);
    const lowest = Math.min(...poses.map((pose) => Math.min(...pose.map(({ position }) => position.y))));
    expect(lowest).toBeGreaterThan(0);
    expect(lowest).toBeLessThan(0.05);
    // Two samples have glitches of their own, so the measure is the source.
    const { motion, skip } = capture;
    const source = poses.map((_, frame) =>
      bonesAt(motion, skip + (frame * clip.frameTime) / motion.frameTime),
    );
    expect(sharpestTurn(poses)).toBeLessThan(sharpestTurn(source) + 0.15);
  });

  test('on a heavy body, has an arm in the trunk in under 2% of its frames, and no jerks', async () => {
    const [rig, capture] = [await rigOf('heavy'), await read()];
    const [plain, cleared] = [false, true].map(
      (clearArms) => retarget(rig, { ...capture, clearArms }, name).clip,
    );
    const inside = (clip, most: number) => {
      const depths = armDepths(rig, clip, Math.ceil(clip.shifts.length / 3 / most));
      return depths.filter((depth) => depth > 0.002).length / depths.length;
    };
    const [before, after] = [plain, cleared].map((clip) =>
      Math.max(...accelerations(rig, clip, ['leftHand', 'rightHand'])),
    );
    const shares = [inside(plain, 20), inside(cleared, 140)];
    console.log(name, { shares, before, after });
    expect(shares[0]).toBeGreaterThan(0.3);
    expect(shares[1]).toBeLessThan(0.02);
    expect(after).toBeLessThan(1.35 * before);
  });
});
