import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import type { Pose } from '../../../src-core/body/body';
import { turnJoint } from '../../../src-core/body/commands';
import { mirrorPose, poseJoints } from '../../../src-core/body/pose';
import { posePresets, presetPose } from '../../../src-core/body/pose-presets';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { boundsOf, vertexAt } from '../../../src-core/body/vectors';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { bodyOf } from '../../support/figures';
import { largestGap } from '../../support/solids';

const body = await bodyOf(defaultRecipe());
const { joints, skinJoints, skinWeights } = body.skeleton!;
const indexOf = (name: string) => joints.findIndex((joint) => joint.name === name);

test('the skeleton is the whole VRM humanoid, parents first, with weights that sum to one', () => {
  expect(new Set(joints.map(({ name }) => name)).size).toBe(55);
  expect(joints.every(({ parent }, index) => parent < index)).toBe(true);
  const chain = (index: number): string[] =>
    index < 0 ? [] : [...chain(joints[index].parent), joints[index].name];
  expect(chain(indexOf('leftHand')).join(' ')).toBe(
    'hips spine chest upperChest leftShoulder leftUpperArm leftLowerArm leftHand',
  );
  expect(body.landmarks!.leftHand![0]).toBeGreaterThan(0);
  const sums = Array.from({ length: skinWeights.length / 4 }, (_, v) =>
    skinWeights.subarray(v * 4, v * 4 + 4).reduce((sum, weight) => sum + weight),
  );
  expect(
    largestGap(
      sums,
      sums.map(() => 1),
    ),
  ).toBeLessThan(1e-6);
});

test('a turned elbow swings the hand rigidly about it, and leaves the other side alone', () => {
  const [rest, posed] = [body.surface(), body.surface({ leftLowerArm: [0, 0, 1] })];
  const elbow = new Vector3(...body.landmarks!.leftLowerArm!);
  const gaps = { hand: [] as number[], otherSide: [] as number[] };
  for (let v = 0; v < rest.positions.length / 3; v++) {
    const [before, after] = [rest, posed].map(({ positions }) => new Vector3(...vertexAt(positions, v)));
    if (before.x < 0) gaps.otherSide.push(before.distanceTo(after));
    if (joints[skinJoints[v * 4]].name !== 'leftIndexDistal') continue;
    gaps.hand.push(
      before
        .sub(elbow)
        .applyAxisAngle(new Vector3(0, 0, 1), 1)
        .add(elbow)
        .distanceTo(after),
    );
  }
  for (const each of Object.values(gaps)) {
    expect(each.length).toBeGreaterThan(20);
    expect(Math.max(...each)).toBeLessThan(1e-5);
  }
});

test('a mirrored pose is the pose’s reflection', () => {
  const pose: Pose = { spine: [0.2, 0.3, -0.1], leftUpperArm: [0.4, -0.5, 0.6], rightLowerLeg: [1, 0.1, 0] };
  const [posed, mirrored] = [pose, mirrorPose(pose)].map((each) => poseJoints(joints, each));
  for (const [one, other] of [
    ['leftHand', 'rightHand'],
    ['rightToes', 'leftToes'],
    ['head', 'head'],
  ]) {
    const reflection = posed[indexOf(one)].position.clone().multiply(new Vector3(-1, 1, 1));
    expect(reflection.distanceTo(mirrored[indexOf(other)].position)).toBeLessThan(0.001);
  }
});

test('every preset stands on the floor, and the T pose has level arms', () => {
  for (const preset of posePresets) {
    expect(boundsOf(body.surface(presetPose(joints, preset)).positions).low[1]).toBeCloseTo(0, 6);
  }
  const posed = poseJoints(
    joints,
    presetPose(
      joints,
      posePresets.find(({ label }) => label === 'T pose')!,
    ),
  );
  for (const side of ['left', 'right']) {
    expect(posed[indexOf(`${side}Hand`)].position.y).toBeCloseTo(
      posed[indexOf(`${side}UpperArm`)].position.y,
      5,
    );
  }
});

test('turning both sides mirrors a limb, and leaves a midline joint as asked', () => {
  const scene = createScene([createCharacter('Figure', defaultRecipe())]);
  const turned = (joint: string) => turnJoint(scene.characters[0].id, joint, [1, 2, 3], true).apply(scene);
  expect(turned('leftHand').characters[0].pose).toEqual({ leftHand: [1, 2, 3], rightHand: [1, -2, -3] });
  expect(turned('head').characters[0].pose).toEqual({ head: [1, 2, 3] });
});
