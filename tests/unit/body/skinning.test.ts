import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { CrossSections } from '../../../src-core/body/cross-sections';
import { ROOT_SHIFT, skin } from '../../../src-core/body/pose';
import { repose } from '../../../src-core/body/skinning';
import { poseOf, restPosture, setDegrees } from '../../../src-core/motion/posture';
import { rigOf } from '../../support/rigs';
import { largestGap } from '../../support/solids';

const rig = await rigOf();
const { body, rest, skeleton } = rig;
const turned = (angles: Parameters<typeof setDegrees>[2]) =>
  poseOf(
    rig.joints.map(({ name }) => name),
    setDegrees(rig, restPosture(rig), angles),
  );

function volume(positions: Float32Array, origin: Vector3, counts = (_vertex: number) => true) {
  let sum = 0;
  for (let first = 0; first < rest.triangles.length; first += 3) {
    if (!counts(rest.triangles[first])) continue;
    const [a, b, c] = [0, 1, 2].map((k) =>
      new Vector3().fromArray(positions, 3 * rest.triangles[first + k]).sub(origin),
    );
    sum += a.dot(b.cross(c)) / 6;
  }
  return sum;
}

test.each([
  ['leftLowerArm', [120, 0, 0], 'leftUpperArm'],
  ['leftLowerLeg', [120, 0, 0], 'leftUpperLeg'],
  ['leftLowerArm', [10, 0, 90], 'leftUpperArm'],
  ['leftUpperArm', [0, 45, 90], 'leftUpperArm'],
] as const)(
  '%s at %j degrees keeps its limb’s volume better than linear blending',
  (joint, degrees, limb) => {
    const [pose, origin, branch] = [turned({ [joint]: degrees }), rig.restPosition(limb), rig.branch(limb)];
    const whole = volume(rest.positions, origin, (vertex) =>
      branch.includes(skeleton.skinJoints[4 * vertex]),
    );
    const [ours, linear] = [body.surface(pose).positions, skin(rest.positions, skeleton, pose)].map(
      (positions) => Math.abs(volume(positions, origin) - volume(rest.positions, origin)) / whole,
    );
    expect(ours).toBeLessThan(0.025);
    expect(ours).toBeLessThan(linear / 2);
  },
);

test('a figure that is only moved keeps its shape', () => {
  const moved = body
    .surface({ [ROOT_SHIFT]: [3, 0, 0] })
    .positions.map((value, at) => (at % 3 ? value : value - 3));
  expect(largestGap(moved, rest.positions)).toBeLessThan(1e-5);
});

test('points are carried from one pose to another as if from rest', () => {
  const from = turned({ leftUpperArm: [40, 10, 40], rightUpperLeg: [60, 0, 20] });
  const to = turned({ leftLowerArm: [90, 0, -50], rightLowerLeg: [80, 0, 0] });
  const binding = new CrossSections(rest, skeleton).bind(skeleton);
  const carried = repose(body.surface(from).positions, binding, from, to);
  expect(largestGap(carried, body.surface(to).positions)).toBeLessThan(5e-4);
});
