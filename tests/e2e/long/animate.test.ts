import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBvh } from '../../../src-core/formats/motion/bvh-reader';
import { bonesAt } from '../../../src-core/motion/capture/captured';
import { galatea, scratchFolder } from '../../support/cli';
import { damaged } from '../../support/clips';

const folder = scratchFolder();
const run = (line: string) => galatea(line.split(' '), folder);
const json = async (line: string) => JSON.parse((await run(`${line} --json`)).stdout);
const text = (name: string) => readFileSync(join(folder, name), 'utf8');
const walked = await json('animate --walk 1.3 --seconds 2 -o walk.bvh -o walk.glb -o walk.galatea');

test('a walk lasts and travels as asked, and its project gives the same BVH', async () => {
  expect(walked.seconds).toBeCloseTo(2, 1);
  expect(walked.distance).toBeCloseTo(2.6, 1);
  expect(await json('inspect walk.bvh')).toMatchObject({
    kind: 'motion',
    joints: walked.joints,
    frames: walked.frames,
    frameTime: expect.closeTo(1 / 60, 6),
  });
  await run('convert walk.galatea own.bvh');
  expect(text('own.bvh')).toBe(text('walk.bvh'));
});

test('its GLB reads back as the same walk, and loops to a length', async () => {
  expect(await json('animate --motion walk.glb --seconds 3 -o again.bvh')).toMatchObject({
    seconds: expect.closeTo(3, 1),
  });
  const [first, second] = ['walk.bvh', 'again.bvh'].map((name) =>
    bonesAt(readBvh(Buffer.from(text(name)), name).motion, 50),
  );
  expect(
    Math.max(...first.map(({ position }, bone) => position.distanceTo(second[bone].position))),
  ).toBeLessThan(8);
});

test('damage is named, and what cannot play writes nothing', async () => {
  writeFileSync(
    join(folder, 'bad.bvh'),
    Object.values(damaged).reduce((file, damage) => damage(file), text('walk.bvh')),
  );
  const { code, stderr } = await run('animate --motion bad.bvh -o kept.bvh');
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /bad.bvh: line \d+: the last frame is cut short[^]*line \d+: .*"NaN"[^]*joints are missing/,
  );
  expect(await run('animate --motion bad.bvh --map rightHand= --map hips= -o none.bvh')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/galatea: bad.bvh: .*joints are missing/),
  });
  expect(existsSync(join(folder, 'none.bvh'))).toBe(false);
});
