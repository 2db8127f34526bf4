import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { centreOfMass, pin } from '../../../src-core/motion/ik/goal';
import { solveIk } from '../../../src-core/motion/ik/solve';
import {
  copyPosture,
  placeJoints,
  restPosture,
  setDegrees,
  standingPosture,
} from '../../../src-core/motion/posture';
import { Rig } from '../../../src-core/motion/rig';
import { rigOf } from '../../support/rigs';

const rig = await rigOf();
const start = standingPosture(rig);
const placed = placeJoints(rig, start);
const [hand, knee] = [rig.index('rightHand'), rig.index('leftLowerLeg')];
const feet = ['leftFoot', 'rightFoot'].map((name) => pin(placed, rig.index(name)));
const turned = (posture, name) =>
  posture.rotations[rig.index(name)].angleTo(start.rotations[rig.index(name)]);
const reach = (position, options = {}, from = start) =>
  solveIk(rig, from, [{ joint: hand, position }, ...feet], options);

function expectWithinLimits(posture) {
  for (let joint = 1; joint < rig.joints.length; joint++) {
    const before = rig.anatomy.angles(joint, start.rotations[joint]);
    rig.anatomy.angles(joint, posture.rotations[joint]).forEach((angle, axis) => {
      const [least, most] = rig.anatomy.ranges(joint)[axis];
      expect(angle).toBeGreaterThan(Math.min(least, before[axis]) - 1e-6);
      expect(angle).toBeLessThan(Math.max(most, before[axis]) + 1e-6);
    });
  }
}

describe('full-body IK', () => {
  it('brings a hand anywhere in front, with the feet pinned and all joints within their limits', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(between(-0.5, 0.3), between(0.2, 1.6), between(0.2, 0.55), (x, y, z) => {
        const { posture } = reach(new Vector3(x, y, z));
        const now = placeJoints(rig, posture);
        expect(now[hand].position.distanceTo({ x, y, z })).toBeLessThan(1e-3);
        for (const { joint, position, rotation } of feet) {
          expect(now[joint].position.distanceTo(position)).toBeLessThan(1e-3);
          expect(now[joint].rotation.angleTo(rotation)).toBeLessThan(0.01);
        }
        expectWithinLimits(posture);
      }),
      { seed: 9, numRuns: 40 },
    );
  });

  it('moves the arm before the spine', () => {
    const { posture } = reach(new Vector3(-0.2, 1.15, 0.35));
    expect(turned(posture, 'rightLowerArm')).toBeGreaterThan(0.5);
    expect(turned(posture, 'spine')).toBeLessThan(0.05);
    expect(posture.shift.length()).toBeLessThan(0.02);
    expect(turned(reach(new Vector3(-0.2, 0.9, 0.85)).posture, 'spine')).toBeGreaterThan(0.1);
  });

  it('keeps its pins and moves smoothly while a goal is dragged out of reach and back', () => {
    let last = reach(new Vector3(-0.2, 1.1, 0.3)).posture;
    const first = last;
    for (let step = 1; step <= 200; step++) {
      const z = 0.3 + 1.7 * (1 - Math.abs(step / 100 - 1));
      const { posture, misses } = reach(new Vector3(-0.2, 1.1, z), { reference: start }, last);
      expect(Math.max(misses[1], misses[2])).toBeLessThan(1e-3);
      if (step === 100) expect(misses[0]).toBeGreaterThan(0.3);
      const [before, after] = [last, posture].map((each) => placeJoints(rig, each));
      expect(
        Math.max(...after.map(({ position }, joint) => position.distanceTo(before[joint].position))),
      ).toBeLessThan(0.15);
      last = posture;
    }
    last.rotations.forEach((rotation, joint) =>
      expect(rotation.angleTo(first.rotations[joint])).toBeLessThan(0.02),
    );
  });

  it('bends a straight knee forwards', () => {
    const straight = setDegrees(rig, copyPosture(start), {
      leftUpperLeg: [0, 0, 0],
      leftLowerLeg: [0, 0, 0],
    });
    const [at, foot] = [placeJoints(rig, straight), rig.index('leftFoot')];
    const position = at[foot].position.clone().add({ x: 0, y: 0.1, z: 0 });
    const { posture, misses } = solveIk(rig, straight, [{ joint: foot, position }], {
      joints: rig.branch('leftUpperLeg'),
    });
    expect(misses[0]).toBeLessThan(1e-4);
    expect(placeJoints(rig, posture)[knee].position.z).toBeGreaterThan(at[knee].position.z + 0.1);
    expect(posture.shift).toEqual(straight.shift);
    expect(posture.rotations[0]).toEqual(straight.rotations[0]);
  });

  it('heeds a goal only along its axes', () => {
    const goal = { joint: hand, position: new Vector3(5, 1.1, 5), along: [new Vector3(0, 1, 0)] };
    const { position } = placeJoints(rig, solveIk(rig, start, [goal, ...feet]).posture)[hand];
    expect(position.y).toBeCloseTo(1.1, 3);
    expect(Math.hypot(position.x, position.z)).toBeLessThan(0.6);
  });

  it('keeps the centre of mass over the feet in a low reach', () => {
    const balance = centreOfMass(rig, placed);
    const { posture, misses } = reach(new Vector3(-0.15, 0.2, 0.4), { balance });
    expect(Math.max(...misses)).toBeLessThan(1e-3);
    expect(centreOfMass(rig, placeJoints(rig, posture)).sub(balance).setY(0).length()).toBeLessThan(0.005);
  });

  it('curls a tail to a place and a direction', () => {
    const joints = [0, 1, 2, 3, 4].map((at) => ({
      name: `tail${at}`,
      parent: at - 1,
      position: [0, 0.5, -0.2 * at],
    }));
    const tail = new Rig({ ...rig.body, surface: () => rig.rest, skeleton: { ...rig.skeleton, joints } });
    const goal = {
      joint: 4,
      position: new Vector3(0.2, 0.8, -0.4),
      rotation: new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 2),
    };
    const { posture } = solveIk(tail, restPosture(tail), [goal], { joints: [1, 2, 3, 4] });
    const tip = placeJoints(tail, posture)[4];
    expect(tip.position.distanceTo(goal.position)).toBeLessThan(1e-4);
    expect(tip.rotation.angleTo(goal.rotation)).toBeLessThan(1e-3);
  });
});
