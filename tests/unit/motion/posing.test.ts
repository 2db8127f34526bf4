import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { boundsOf } from '../../../src-core/body/vectors';
import { createCharacter, createScene, sceneSchema } from '../../../src-core/document/scene';
import { animate } from '../../../src-core/motion/animation';
import { sampleClip } from '../../../src-core/motion/clip';
import { changedJoints, deleteKeys, insertKeys } from '../../../src-core/motion/keys/commands';
import { builtInPoses } from '../../../src-core/motion/posing/built-in';
import { reachHandle, turnHandle } from '../../../src-core/motion/posing/handles';
import { applyPose, capturePose } from '../../../src-core/motion/posing/library';
import {
  footingOf,
  movePosture,
  placeJoints,
  poseOf,
  setDegrees,
  standingPosture,
} from '../../../src-core/motion/posture';
import { rigOf } from '../../support/rigs';

const [rig, tall] = [await rigOf('short'), await rigOf('tall')];
const character = createCharacter('Model', defaultRecipe());
const standing = () => standingPosture(rig);
const at = (time) => ({ character: character.id, time });
const motionOf = ({ timeline }) => {
  const { clip } = animate(rig, timeline.tracks);
  return (time) => sampleClip(clip, time);
};

/** As auto-key does. */
function keyed(scene, time, change) {
  const motion = motionOf(scene);
  const posture = change(motion(time));
  return insertKeys(rig, at(time), posture, changedJoints(rig, motion(time), posture), motion).apply(scene);
}

describe('keys', () => {
  it('keep every pose that was keyed, in whatever order and on whatever joints', () => {
    const edit = fc.tuple(
      fc.integer({ min: 0, max: 5 }),
      fc.constantFrom('leftLowerArm', 'head', 'hips'),
      fc.integer({ min: 1, max: 24 }),
    );
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 5 }), (edits) => {
        let scene = createScene([character]);
        const set = new Map();
        for (const [tenth, joint, degrees] of edits) {
          scene = keyed(scene, tenth / 10, (posture) =>
            setDegrees(rig, posture, { [joint]: [degrees, 0, 0] }),
          );
          set.set(`${tenth} ${joint}`, [tenth, joint, degrees]);
        }
        const motion = motionOf(sceneSchema.parse(scene));
        for (const [tenth, joint, degrees] of set.values()) {
          const wanted = setDegrees(rig, motion(tenth / 10), { [joint]: [degrees, 0, 0] });
          expect(changedJoints(rig, motion(tenth / 10), wanted)).toEqual([]);
        }
      }),
      { seed: 9, numRuns: 20 },
    );
  });

  it('leave earlier poses alone when a joint is first keyed, and go when deleted', () => {
    const first = keyed(createScene([character]), 0, (posture) =>
      setDegrees(rig, posture, { head: [20, 0, 0] }),
    );
    const second = keyed(first, 1, (posture) => setDegrees(rig, posture, { leftLowerArm: [90, 0, 0] }));
    expect(second.timeline.tracks).toMatchObject([{ name: 'Keys', strips: [{ hold: true, fadeIn: 0 }] }]);
    expect(changedJoints(rig, motionOf(first)(0), motionOf(second)(0))).toEqual([]);
    expect(changedJoints(rig, motionOf(first)(1), motionOf(second)(1))).toEqual(['leftLowerArm']);
    expect(changedJoints(rig, motionOf(first)(1), motionOf(deleteKeys(at(1)).apply(second))(1))).toEqual([]);
  });

  it('turn the figure through its back by the short way', () => {
    const facing = (degrees) => (posture) => setDegrees(rig, posture, { hips: [0, 0, degrees] });
    const scene = keyed(keyed(createScene([character]), 0, facing(170)), 1, facing(-170));
    expect(Math.abs(footingOf(rig, motionOf(scene)(0.5)).heading)).toBeCloseTo(Math.PI, 2);
  });
});

describe('handles', () => {
  const still = { translation: new Vector3(), rotation: new Quaternion() };

  it('stop a turn at the joint’s limit', () => {
    const knee = rig.index('leftLowerLeg');
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -1);
    const { rotations } = turnHandle(rig, standing(), knee)({ ...still, rotation });
    expect(rig.anatomy.angles(knee, rotations[knee])[0]).toBeCloseTo(0, 6);
  });

  it('move only the limb when told to, and only the finger for a finger', () => {
    const drag = (joint, wholeBody) =>
      changedJoints(
        rig,
        standing(),
        reachHandle(
          rig,
          standing(),
          rig.index(joint),
          [],
          wholeBody,
        )({ ...still, translation: new Vector3(-0.1, 0.2, 0.9) }),
      );
    expect(drag('leftHand', true)).toContain('spine');
    expect(drag('leftHand', false)).toEqual(['leftShoulder', 'leftUpperArm', 'leftLowerArm']);
    expect(drag('leftIndexDistal', true)).toEqual(['leftIndexProximal', 'leftIndexIntermediate']);
  });
});

describe('the pose library', () => {
  const footing = { x: 2, z: -1, heading: 1 };
  const elsewhere = (body) =>
    movePosture(body, standingPosture(body), footingOf(body, standingPosture(body)), footing);

  it('stands every built-in pose on the floor where the figure is', () => {
    for (const pose of builtInPoses(tall).filter(({ hand }) => !hand)) {
      const posture = applyPose(tall, elsewhere(tall), pose);
      const { positions } = tall.body.surface(
        poseOf(
          tall.joints.map(({ name }) => name),
          posture,
        ),
      );
      expect(boundsOf(positions).low[1], pose.name).toBeCloseTo(0, 4);
      expect(footingOf(tall, posture)).toMatchObject({ x: expect.closeTo(2, 6), z: expect.closeTo(-1, 6) });
    }
  });

  it('gives another figure the same angles, or their mirror image', () => {
    const pose = capturePose(
      rig,
      setDegrees(rig, elsewhere(rig), { leftLowerArm: [100, 0, 20], head: [0, 0, 30] }),
      'Pose',
    );
    const degrees = ({ rotations }, name) =>
      tall.anatomy
        .angles(tall.index(name), rotations[tall.index(name)])
        .map((angle) => Math.round((angle * 180) / Math.PI) + 0);
    const [same, mirror] = [false, true].map((mirrored) =>
      applyPose(tall, standingPosture(tall), pose, mirrored),
    );
    expect([degrees(same, 'leftLowerArm'), degrees(same, 'head')]).toEqual([
      [100, 0, 20],
      [0, 0, 30],
    ]);
    expect([degrees(mirror, 'rightLowerArm'), degrees(mirror, 'head')]).toEqual([
      [100, 0, 20],
      [0, 0, -30],
    ]);
    expect(placeJoints(tall, same)[0].rotation.angleTo(new Quaternion())).toBeLessThan(1e-6);
  });

  it('changes one hand’s fingers alone', () => {
    const fist = builtInPoses(rig).find(({ name }) => name === 'Fist');
    const changed = changedJoints(rig, standing(), applyPose(rig, standing(), fist, true));
    expect(changed).toEqual(
      rig
        .branch('leftHand')
        .slice(1)
        .map((joint) => rig.joints[joint].name),
    );
  });
});
