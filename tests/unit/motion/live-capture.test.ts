import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Recorder } from '../../../src-core/devices/recording';
import { Performance } from '../../../src-core/motion/capture/performance';
import { recordedCapture } from '../../../src-core/motion/capture/recorded';
import { retarget } from '../../../src-core/motion/capture/retarget';
import { placeJoints, poseOf, standingPosture, turnAboutVertical } from '../../../src-core/motion/posture';
import { accelerations, posesOf, walkClip } from '../../support/clips';
import { rigOf } from '../../support/rigs';

const rig = await rigOf();
const start = poseOf(
  rig.joints.map(({ name }) => name),
  standingPosture(rig),
);
const standing = placeJoints(rig, standingPosture(rig));
const at = (placed, name: string) => placed[rig.index(name)].position;
const tracked = (joint: string, { position, rotation }) => ({
  target: { kind: 'tracked', character: 'c', joint },
  drive: [...rotation.toArray(), ...position.toArray()],
});
const moved = (joint: string, move: number[], turn = new Quaternion()) =>
  tracked(joint, {
    position: new Vector3(...move).add(at(standing, joint)),
    rotation: turn.clone().multiply(standing[rig.index(joint)].rotation),
  });

function record(seconds: number, sense: (frame: number) => object[]) {
  const recorder = new Recorder();
  for (let frame = 0; frame <= 60 * seconds; frame++)
    for (const placed of sense(frame)) recorder.add(placed, frame / 60);
  return retarget(
    rig,
    recordedCapture(rig, { id: 'r', name: 'Take', tracks: recorder.finish(), poses: { c: start } }, 'c'),
    'Take',
  );
}

test('six trackers on a walker give the knees and elbows too', () => {
  const truth = posesOf(rig, walkClip(rig, 1.2));
  const worn = ['hips', 'head', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot'];
  const { clip } = record(1, (frame) => worn.map((joint) => tracked(joint, truth[frame][rig.index(joint)])));
  const errors = (names: string[]) =>
    posesOf(rig, clip).flatMap((pose, frame) =>
      names.map((name) => at(pose, name).distanceTo(at(truth[frame], name))),
    );
  expect(Math.max(...errors(worn))).toBeLessThan(0.04);
  expect(Math.max(...errors(['leftLowerLeg', 'rightLowerArm', 'chest']))).toBeLessThan(0.07);
  expect(Math.max(...accelerations(rig, clip, ['leftLowerArm', 'rightLowerArm']))).toBeLessThan(60);
});

test('a head that ducks bends the knees, and the feet stay', () => {
  const placed = placeJoints(rig, new Performance(rig, start).next([moved('head', [0, -0.3, 0.1])], 0));
  expect(at(placed, 'head').y).toBeCloseTo(at(standing, 'head').y - 0.3, 2);
  expect(at(placed, 'leftLowerLeg').z).toBeGreaterThan(at(standing, 'leftLowerLeg').z + 0.1);
  expect(at(placed, 'leftFoot').distanceTo(at(standing, 'leftFoot'))).toBeLessThan(1e-3);
});

test('untracked feet step after a pelvis that leaves and turns, one at a time', () => {
  const performance = new Performance(rig, start);
  let before = standing;
  for (let frame = 0; frame <= 120; frame++) {
    const share = Math.min(frame / 90, 1);
    const placed = placeJoints(
      rig,
      performance.next([moved('hips', [0, -0.08, 0.6 * share], turnAboutVertical(share))], frame / 30),
    );
    expect(
      Math.min(...['leftFoot', 'rightFoot'].map((foot) => at(placed, foot).distanceTo(at(before, foot)))),
    ).toBeLessThan(2e-3);
    before = placed;
  }
  expect(at(before, 'leftFoot').lerp(at(before, 'rightFoot'), 0.5).z).toBeGreaterThan(0.45);
});

test('a glove’s take moves only its fingers', () => {
  const glove = { kind: 'hand', character: 'c', side: 'right' };
  const { clip, joints } = record(0.5, (frame) => [{ target: glove, drive: Array(10).fill(frame / 30) }]);
  expect(joints).toHaveLength(15);
  const reaches = posesOf(rig, clip).map((pose) =>
    at(pose, 'rightIndexDistal').distanceTo(at(pose, 'rightHand')),
  );
  expect(reaches.at(-1)).toBeLessThan(0.75 * reaches[0]);
});
