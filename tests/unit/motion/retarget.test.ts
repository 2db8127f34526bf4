import fc from 'fast-check';
import { strToU8 } from 'fflate';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../../src-core/document/scene';
import { writeBvh } from '../../../src-core/formats/motion/bvh-writer';
import { readMotionFile } from '../../../src-core/formats/motion/motion-file';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { keepBalance } from '../../../src-core/motion/capture/balance';
import { capturedOf } from '../../../src-core/motion/capture/captured';
import { findContacts } from '../../../src-core/motion/capture/contacts';
import { fitCurve } from '../../../src-core/motion/capture/curves';
import { retarget } from '../../../src-core/motion/capture/retarget';
import { createCapture } from '../../../src-core/motion/capture/survey';
import { retargeted } from '../../../src-core/motion/capture/take';
import { imbalanceOf, zeroMomentPoints } from '../../../src-core/motion/capture/zero-moment';
import { frameOf, recordClip } from '../../../src-core/motion/clip';
import { createStrip, createTrack } from '../../../src-core/motion/commands';
import { centreOfMass } from '../../../src-core/motion/ik/goal';
import { poseOf, setDegrees, standingPosture } from '../../../src-core/motion/posture';
import { armDepths } from '../../support/arm-check';
import { accelerations, damaged, posesOf, walkClip } from '../../support/clips';
import { rigOf } from '../../support/rigs';

const [short, heavy] = [await rigOf('short'), await rigOf('heavy')];
const walk = walkClip(short, 2.5);
const capture = createCapture(capturedOf(short, walk));
const PLAIN = { clearArms: false, plantFeet: false, balance: false };
const [plain, fitted] = [PLAIN, {}].map((switches) => retarget(heavy, { ...capture, ...switches }, 'a').clip);

test('a fitted curve solves its normal equations', () => {
  const samples = fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: 1, max: 9 })), {
    minLength: 1,
  });
  const isLeast = fc.property(samples, fc.nat(), (pairs, pick) => {
    const curve = [
      ...fitCurve(
        pairs.map(([target]) => target),
        pairs.map(([, weight]) => weight),
        { tension: 2, stiffness: 3 },
      ),
    ];
    const cost = (nudge: number) => {
      const x = curve.with(pick % curve.length, curve[pick % curve.length] + nudge);
      const terms = pairs.map(
        ([target, weight], i) =>
          weight * (x[i] - target) ** 2 +
          (4 * (x[i + 1] - x[i]) ** 2 || 0) +
          (81 * (x[i + 2] - 2 * x[i + 1] + x[i]) ** 2 || 0),
      );
      return terms.reduce((a, b) => a + b);
    };
    return Math.abs(cost(0.1) - cost(-0.1)) < 1e-8;
  });
  fc.assert(isLeast, { seed: 6 });
});

describe('a short woman’s walk on a heavy man', () => {
  test('keeps its bones’ directions, and strides further as his legs are longer', () => {
    const [before, after] = [posesOf(short, walk), posesOf(heavy, plain)];
    for (const [from, to] of [
      ['leftUpperLeg', 'leftLowerLeg'],
      ['leftLowerLeg', 'leftFoot'],
      ['rightUpperArm', 'rightLowerArm'],
      ['rightLowerArm', 'rightHand'],
    ]) {
      const way = (pose) => pose[short.index(to)].position.clone().sub(pose[short.index(from)].position);
      expect(way(after[70]).angleTo(way(before[70]))).toBeLessThan(0.01);
    }
    const travel = (poses) => poses.at(-1)[0].position.z - poses[0][0].position.z;
    expect(travel(after) / travel(before)).toBeCloseTo(heavy.hipHeight / short.hipHeight, 1);
  });

  test('has its arms out of the trunk, without jerks, and its forearms turned back', () => {
    expect(Math.min(...armDepths(heavy, plain, 60))).toBeGreaterThan(0.02);
    expect(Math.max(...armDepths(heavy, fitted, 25))).toBeLessThan(0.002);
    const [before, after] = [plain, fitted].map((clip) =>
      Math.max(...accelerations(heavy, clip, ['leftHand', 'rightHand'])),
    );
    expect(after).toBeLessThan(1.5 * before);
    const [swung, turned] = [
      ['UpperArm', 'LowerArm'],
      ['LowerArm', 'Hand'],
    ].map((ends) => {
      const [from, to] = ends.map((name) => heavy.index(`left${name}`));
      const [first, last] = [plain, fitted]
        .map((clip) => posesOf(heavy, clip)[70])
        .map((pose) => pose[to].position.sub(pose[from].position));
      return first.angleTo(last);
    });
    expect(turned).toBeLessThan(0.6 * swung);
  });

  test('has a foot still on the floor, and no skin beneath it', () => {
    const slide = (clip) => {
      const poses = posesOf(heavy, clip);
      const feet = ['leftFoot', 'leftToes', 'rightFoot', 'rightToes'].map((name) => heavy.index(name));
      const speeds = poses
        .slice(1)
        .map((pose, at) =>
          Math.min(
            ...feet.map(
              (joint) => 60 * pose[joint].position.clone().sub(poses[at][joint].position).setY(0).length(),
            ),
          ),
        );
      return speeds.sort((a, b) => a - b)[Math.floor(0.8 * speeds.length)];
    };
    expect(slide(plain)).toBeGreaterThan(0.005);
    expect(slide(fitted)).toBeLessThan(0.001);
    for (let frame = 0; frame < 70; frame += 7) {
      const heights = heavy.body
        .surface(poseOf(fitted.joints, frameOf(fitted, frame)))
        .positions.filter((_, at) => at % 3 === 1);
      expect(Math.abs(Math.min(...heights))).toBeLessThan(0.008);
    }
  });

  test('in place, goes nowhere', () => {
    const { shifts } = retarget(heavy, { ...capture, ...PLAIN, placement: 'inPlace' }, 'a').clip;
    expect(Math.max(...shifts.map(Math.abs))).toBeLessThan(0.1);
  });
});

describe('balance', () => {
  test('a body that accelerates at a has its zero moment point a h / g behind its centre of mass', () => {
    const clip = recordClip(short, 1, (time) => ({
      ...standingPosture(short),
      shift: new Vector3(0, 0, time * time),
    }));
    const centre = centreOfMass(short, posesOf(short, clip)[30]);
    expect(zeroMomentPoints(short, clip)[30].z).toBeCloseTo(centre.z - (2 * centre.y) / 9.81, 3);
  });

  test('one who bows beyond the toes leans back, with the feet where they were', () => {
    const bow = setDegrees(short, standingPosture(short), {
      spine: [70, 0, 0],
      leftUpperArm: [160, 0, 0],
      rightUpperArm: [160, 0, 0],
    });
    bow.rotations[0].setFromAxisAngle(new Vector3(1, 0, 0), 0.09);
    const clip = recordClip(short, 1, () => bow);
    const contacts = findContacts(short, clip);
    const toes = () => posesOf(short, clip)[30][short.index('leftToes')].position;
    const before = toes();
    expect(imbalanceOf(short, clip, contacts)[30]).toBeGreaterThan(0.015);
    keepBalance(short, clip, contacts, Array(61).fill(0));
    expect(imbalanceOf(short, clip, contacts)[30]).toBeLessThan(0.005);
    expect(toes().distanceTo(before)).toBeLessThan(1e-4);
  });
});

test('a T-pose before the motion is skipped', () => {
  const rotations = walk.rotations.map((value, at) =>
    at < 4 * walk.joints.length ? Number(at % 4 === 3) : value,
  );
  expect([walk, { ...walk, rotations }].map((clip) => createCapture(capturedOf(short, clip)).skip)).toEqual([
    0, 1,
  ]);
});

test('missing joints are named, and the rest plays', async () => {
  const { clips } = await readMotionFile(strToU8(damaged.missingJoints(writeBvh(short, walk))), 'a.bvh');
  const { warnings, joints } = retarget(short, { ...clips[0].capture, ...PLAIN }, 'a');
  expect(warnings).toEqual([expect.stringMatching(/joints are missing: .*left lower arm, left hand/)]);
  expect(['leftHand', 'rightHand', 'leftFoot'].map((joint) => joints.includes(joint))).toEqual([
    false,
    true,
    true,
  ]);
  expect(() => retarget(short, { ...capture, mapping: { hips: 0 } }, 'Clip')).toThrow(
    /Clip: joints are missing/,
  );
});

test('a capture is saved whole, and its copy is not retargeted again', () => {
  const source = { ...capture, ...PLAIN };
  const scene = {
    ...createScene(),
    timeline: { tracks: [createTrack('figure', 'Body', [createStrip('Walk', source)])] },
  };
  const reopened = readProject(writeProject(scene), 'a').scene.timeline.tracks[0].strips[0].source;
  expect(reopened).toEqual(source);
  expect(retargeted(short, structuredClone(source), 'a')).toBe(retargeted(short, source, 'a'));
  expect(retargeted(short, { ...source, skip: 3 }, 'a')).not.toBe(retargeted(short, source, 'a'));
});
