import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { poseJoints } from '../../../src-core/body/pose';
import { armOf, legOf, reachWithLimb } from '../../../src-core/motion/limb';
import { bodyMass, segmentsOf } from '../../../src-core/motion/masses';
import {
  placeJoints,
  poseOf,
  postureOf,
  restPosture,
  setDegrees,
  standingPosture,
} from '../../../src-core/motion/posture';
import { Rig } from '../../../src-core/motion/rig';
import { rigOf } from '../../support/rigs';

const rig = await rigOf();
const neutral = (angles = {}) =>
  setDegrees(rig, restPosture(rig), {
    ...Object.fromEntries(rig.joints.map(({ name }) => [name, [0, 0, 0]])),
    ...angles,
  });
function bone(posture, from, to) {
  const placed = placeJoints(rig, posture);
  return placed[rig.index(to)].position.sub(placed[rig.index(from)].position).normalize();
}
const share = fc.double({ min: 0, max: 1, noNaN: true });
const within = (joint, shares) =>
  rig.anatomy.ranges(joint).map(([least, most], axis) => least + 0.7 * shares[axis] * (most - least));

test.each([
  ['UpperArm', 'LowerArm', {}, [0, -1, 0]],
  ['LowerArm', 'Hand', {}, [0, -1, 0]],
  ['UpperLeg', 'LowerLeg', {}, [0, -1, 0]],
  ['UpperArm', 'LowerArm', { UpperArm: [0, 90, 0] }, [1, 0, 0]],
  ['LowerArm', 'Hand', { LowerArm: [90, 0, 0] }, [0, 0, 1]],
  ['LowerArm', 'Hand', { UpperArm: [0, 0, 90], LowerArm: [90, 0, 0] }, [1, 0, 0]],
  ['IndexProximal', 'IndexIntermediate', { IndexProximal: [90, 0, 0] }, [-1, 0, 0]],
  ['UpperLeg', 'LowerLeg', { UpperLeg: [90, 0, 0] }, [0, 0, 1]],
  ['LowerLeg', 'Foot', { LowerLeg: [90, 0, 0] }, [0, 0, -1]],
])('%s to %s with %j points along %j, mirrored on the right', (from, to, angles, [x, y, z]) => {
  for (const [side, mirror] of [
    ['left', 1],
    ['right', -1],
  ]) {
    const posture = neutral(
      Object.fromEntries(Object.entries(angles).map(([name, each]) => [side + name, each])),
    );
    expect(bone(posture, side + from, side + to).distanceTo(new Vector3(mirror * x, y, z))).toBeLessThan(
      1e-6,
    );
  }
});

test('angles within the limits come back from their rotation', () => {
  fc.assert(
    fc.property(fc.nat(rig.joints.length - 1), fc.tuple(share, share, share), (joint, shares) => {
      fc.pre(rig.anatomy.ranges(joint)[0][1] < 3);
      const angles = within(joint, shares);
      const found = rig.anatomy.angles(joint, rig.anatomy.limit(joint, rig.anatomy.rotation(joint, angles)));
      found.forEach((angle, axis) => expect(angle).toBeCloseTo(angles[axis], 6));
    }),
    { seed: 1 },
  );
});

test('a knee does not bend forwards', () => {
  const knee = rig.index('leftLowerLeg');
  expect(
    rig.anatomy.angles(knee, rig.anatomy.limit(knee, rig.anatomy.rotation(knee, [-0.5, 0.3, 0])))[0],
  ).toBeCloseTo(0, 6);
});

test('a limb reaches what it can, and bends only about its hinge', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(armOf(rig, 'left'), legOf(rig, 'right')),
      fc.array(share, { minLength: 4, maxLength: 4 }),
      (limb, [bend, ...shares]) => {
        const [wanted, posture] = [neutral(), neutral()];
        wanted.rotations[limb[0]] = rig.anatomy.rotation(limb[0], within(limb[0], shares));
        wanted.rotations[limb[1]] = rig.anatomy.rotation(limb[1], [0.05 + 2 * bend, 0, 0]);
        const target = placeJoints(rig, wanted)[limb[2]].position;
        reachWithLimb(rig, posture, limb, target);
        expect(placeJoints(rig, posture)[limb[2]].position.distanceTo(target)).toBeLessThan(1e-6);
        expect(rig.anatomy.angles(limb[1], posture.rotations[limb[1]])[0]).toBeCloseTo(0.05 + 2 * bend, 5);
      },
    ),
    { seed: 2 },
  );
});

test('a posture and its pose put the joints in the same places', () => {
  const posture = standingPosture(rig);
  posture.shift.set(1, 0.2, -3);
  const pose = poseOf(
    rig.joints.map(({ name }) => name),
    posture,
  );
  const placed = placeJoints(rig, postureOf(rig, pose));
  poseJoints(rig.joints, pose).forEach(({ position }, joint) =>
    expect(position.distanceTo(placed[joint].position)).toBeLessThan(1e-6),
  );
  expect(Math.min(...rig.body.surface(pose).positions.filter((_, i) => i % 3 === 1))).toBeCloseTo(0.2, 3);
});

test('the figure weighs what a woman of her size does, with her centre at 53% to 58% of her height', () => {
  const [mass, segments] = [bodyMass(rig), segmentsOf(rig)];
  expect(mass / rig.stature ** 2).toSatisfy((index) => index > 17 && index < 26);
  const height = segments.reduce((sum, each) => sum + each.mass * each.centre.y, 0) / mass / rig.stature;
  expect(height).toSatisfy((value) => value > 0.53 && value < 0.58);
});

test('a plain mesh is told what it lacks', () => {
  expect(() => new Rig({ surface: () => rig.rest }, 'Form')).toThrow(
    'Form: it is a plain mesh, with no skeleton',
  );
});
