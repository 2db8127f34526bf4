import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { InputError } from '../../input-error';
import { alignment } from '../anatomy';
import { FRAME_TIME, recordClip, type Clip } from '../clip';
import { armOf, legOf, limbLength } from '../limb';
import { copyPosture, standingPosture, type Posture } from '../posture';
import { sides, type Rig, type Side } from '../rig';
import { bonesAt, capturedFrames } from './captured';
import { correspond, wayBetween, type Correspondence } from './correspondence';
import { armJoints, legJoints } from './mapping';
import { inverse } from './reference-pose';
import type { Capture } from './schema';
import { chainLength, middleOf, uprightTurn } from './survey';

/** A clip on a rig, bone for bone, before anything is corrected. */
export interface Transferred {
  clip: Clip;
  /** Both legs play, and so the pelvis travels. */
  hasLegs: boolean;
  /** The arms that play. */
  arms: Side[];
  /** The joints of the limbs that play. */
  limbJoints: number[];
  /** Where the source's are from midway between its hips, at the rig's scale: three numbers each, frame after frame. */
  limbPositions: Float32Array;
}

const DOWN = new Vector3(0, -1, 0);

/** Turns both bones of a limb the way that the source's point, folded on the rig's own hinge. */
function aimLimb(
  rig: Rig,
  joints: string[],
  pose: PosedJoint[],
  { mapping }: Capture,
  { hinges }: Correspondence,
  turned: (Quaternion | undefined)[],
): void {
  const [upper, lower, end] = joints.map((joint) => mapping[joint]);
  const ways = [wayBetween(pose, upper, lower), wayBetween(pose, lower, end)];
  const hinge = hinges.get(joints[0])!.clone().applyQuaternion(pose[upper].rotation);
  // Once the limb is well bent, its own plane is the better witness.
  const fold = ways[0].clone().cross(ways[1]);
  hinge.lerp(fold.clone().normalize(), MathUtils.smoothstep(fold.dot(hinge), 0.15, 0.6));
  const flexion = new Vector3(joints[0].endsWith('Leg') ? 1 : -1, 0, 0);
  ways.forEach((way, link) => {
    const joint = rig.index(joints[link]);
    const [neutral, carried] = [rig.anatomy.neutral[joint], turned[joint]];
    if (!carried) return void (turned[joint] = alignment(DOWN, flexion, way, hinge).multiply(neutral));
    // A forearm keeps the source's twist.
    const now = DOWN.clone().applyQuaternion(inverse(neutral)).applyQuaternion(carried);
    carried.premultiply(new Quaternion().setFromUnitVectors(now, way));
  });
}

/** Many skeletons twist only at the wrist, which would wring the skin. The forearm takes a share. */
function shareTwist(rig: Rig, { rotations }: Posture, side: Side): void {
  const [, lower, hand] = armOf(rig, side);
  const [, , twist] = rig.anatomy.angles(hand, rotations[hand]);
  const excess = twist - MathUtils.clamp(twist, ...rig.anatomy.ranges(hand)[2]);
  // It fades towards half a turn, where the twist changes its sign.
  const turn = new Quaternion().setFromAxisAngle(rig.anatomy.axis(hand, 2), 0.7 * Math.sin(excess));
  rotations[lower].multiply(turn);
  rotations[hand].premultiply(turn.invert());
}

/** By bone directions, at 60 frames a second, with the stride scaled by the length of the legs. */
export function transfer(rig: Rig, capture: Capture, place: string): Transferred {
  const { motion, mapping } = capture;
  const skip = Math.min(capture.skip, capturedFrames(motion) - 1);
  const match = correspond(rig, { ...capture, skip });
  const hasLegs = match.offsets.has('hips') && sides.every((side) => match.hinges.has(`${side}UpperLeg`));
  const arms = sides.filter((side) => match.hinges.has(`${side}UpperArm`));
  if (!hasLegs && !arms.length)
    throw new InputError(
      place,
      'joints are missing: it needs a whole arm, or the hips and both legs, mapped to its bones',
    );

  const limbs = [...arms.map(armJoints), ...(hasLegs ? sides.map(legJoints) : [])];
  const limbJoints = limbs.flat();
  const legLength = chainLength(bonesAt(motion, skip), mapping, sides.map(legJoints));
  const scale = hasLegs ? limbLength(rig, legOf(rig, 'left')) / legLength : 0;
  const toHips = rig
    .restPosition('leftUpperLeg')
    .lerp(rig.restPosition('rightUpperLeg'), 0.5)
    .sub(rig.restPosition('hips'));
  const followers = [...match.offsets].filter(([name]) => hasLegs || !/Foot|Toes/.test(name));
  // Where capture is noisy or rest poses differ most, a joint is kept within its range.
  const limited = followers.flatMap(([name]) =>
    /Shoulder|Toes|Index|Middle|Ring|Little/.test(name) ? rig.index(name) : [],
  );
  const [upright, standing] = [uprightTurn(capture.up), standingPosture(rig)];
  const frames = Math.floor(((capturedFrames(motion) - 1 - skip) * motion.frameTime) / FRAME_TIME + 0.05) + 1;
  const limbPositions = new Float32Array(3 * frames * limbJoints.length);

  const postureAt = (time: number): Posture => {
    const pose = bonesAt(motion, skip + time / motion.frameTime);
    const turned: (Quaternion | undefined)[] = rig.joints.map(() => undefined);
    for (const [name, offset] of followers)
      turned[rig.index(name)] = pose[mapping[name]].rotation.clone().multiply(offset);
    for (const joints of limbs) aimLimb(rig, joints, pose, capture, match, turned);

    const posture = copyPosture(standing);
    rig.joints.forEach(({ name, parent }, joint) => {
      const above = turned[parent] ?? inverse(upright);
      if (name === 'neck') turned[joint] ??= turned[rig.index('head')]?.clone().slerp(above, 0.5);
      if (turned[joint]) posture.rotations[joint].copy(above).invert().multiply(turned[joint]).normalize();
      else turned[joint] = above.clone().multiply(posture.rotations[joint]);
    });
    for (const joint of limited) limitJoint(rig, posture, joint);
    for (const side of arms) shareTwist(rig, posture, side);
    if (!hasLegs) {
      posture.rotations[0].identity();
      return posture;
    }
    const hips = middleOf(pose, mapping, 'leftUpperLeg', 'rightUpperLeg')!;
    limbJoints.forEach((joint, order) => {
      const from = pose[mapping[joint]].position.clone().sub(hips).applyQuaternion(upright);
      from
        .multiplyScalar(scale)
        .toArray(limbPositions, 3 * (Math.round(time / FRAME_TIME) * limbJoints.length + order));
    });
    posture.shift
      .copy(hips.applyQuaternion(upright).multiplyScalar(scale))
      .sub(toHips.clone().applyQuaternion(posture.rotations[0]))
      .sub(rig.restPosition('hips'));
    return posture;
  };
  const clip = recordClip(rig, (frames - 1) * FRAME_TIME, postureAt);
  return { clip, hasLegs, arms, limbJoints: limbJoints.map((joint) => rig.index(joint)), limbPositions };
}

/** An arm keeps its direction when its shoulder is limited. */
function limitJoint(rig: Rig, { rotations }: Posture, joint: number): void {
  const [asked, { name }] = [rotations[joint], rig.joints[joint]];
  rotations[joint] = rig.anatomy.limit(joint, asked);
  if (name.endsWith('Shoulder'))
    rotations[rig.index(name.replace('Shoulder', 'UpperArm'))].premultiply(
      inverse(rotations[joint]).multiply(asked),
    );
}
