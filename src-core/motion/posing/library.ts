import { oppositeJoint } from '../../body/pose';
import { boundsOf } from '../../body/vectors';
import { newId } from '../../document/schema';
import {
  copyPosture,
  footingOf,
  movePosture,
  poseOf,
  restPosture,
  type Footing,
  type Posture,
} from '../posture';
import type { Rig, Side } from '../rig';
import type { SavedPose } from './schema';

const facingFront = (footing: Footing): Footing => ({ ...footing, heading: 0 });

/** How far the lowest of the skin is above the floor. */
function gapBelow(rig: Rig, posture: Posture): number {
  const names = rig.joints.map(({ name }) => name);
  return boundsOf(rig.body.surface(poseOf(names, posture)).positions).low[1] - rig.floor;
}

/** Left for right, about the plane x = 0. */
function mirrored(rig: Rig, { rotations, shift }: Posture): Posture {
  return {
    shift,
    rotations: rig.joints.map(({ name }, joint) => {
      const rotation =
        rotations[rig.has(oppositeJoint(name)) ? rig.index(oppositeJoint(name)) : joint].clone();
      return rotation.set(rotation.x, -rotation.y, -rotation.z, rotation.w);
    }),
  };
}

export const fingersOf = (rig: Rig, side: Side): number[] =>
  rig.has(`${side}Hand`) ? rig.branch(`${side}Hand`).slice(1) : [];

export function anglesByJoint(
  rig: Rig,
  { rotations }: Posture,
  joints: Iterable<number>,
): SavedPose['angles'] {
  return Object.fromEntries(
    [...joints].map((joint) => [rig.joints[joint].name, rig.anatomy.angles(joint, rotations[joint])]),
  );
}

/** The whole body, or one hand's fingers. */
export function capturePose(rig: Rig, posture: Posture, name: string, hand?: Side): SavedPose {
  const id = newId('pose');
  if (hand) {
    const asRight = hand === 'left' ? mirrored(rig, posture) : posture;
    return { id, name, hand: true, angles: anglesByJoint(rig, asRight, fingersOf(rig, 'right')) };
  }
  const footing = footingOf(rig, posture);
  const turned = movePosture(rig, copyPosture(posture), footing, facingFront(footing));
  const lift = gapBelow(rig, posture) / rig.stature;
  return { id, name, lift, angles: anglesByJoint(rig, turned, rig.joints.keys()) };
}

/** The pose's rotations alone, on a figure that otherwise is at rest. */
export function postureInPose(rig: Rig, { angles }: SavedPose): Posture {
  const posture = restPosture(rig);
  rig.joints.forEach(({ name }, joint) => {
    if (Object.hasOwn(angles, name)) posture.rotations[joint] = rig.anatomy.rotation(joint, angles[name]);
  });
  return posture;
}

/** The figure keeps its place and its heading, and the joints that the pose does not name. Mirrored, a hand's is the left's. */
export function applyPose(rig: Rig, start: Posture, pose: SavedPose, mirror = false): Posture {
  const own = mirror ? mirrored(rig, postureInPose(rig, pose)) : postureInPose(rig, pose);
  const posture = copyPosture(start);
  const named = (name: string): boolean => Object.hasOwn(pose.angles, mirror ? oppositeJoint(name) : name);
  rig.joints.forEach(({ name }, joint) => named(name) && posture.rotations[joint].copy(own.rotations[joint]));
  if (pose.hand) return posture;
  const footing = footingOf(rig, start);
  if (named(rig.joints[0].name)) movePosture(rig, posture, facingFront(footing), footing);
  posture.shift.y += (pose.lift ?? 0) * rig.stature - gapBelow(rig, posture);
  return posture;
}
