import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { frameCount, type Clip } from '../clip';
import type { Rig } from '../rig';
import type { Bone, Captured } from './schema';

export const capturedFrames = ({ bones, rotations }: Captured): number =>
  rotations.length / (4 * bones.length);

export const jointCount = ({ bones }: Captured): number => bones.filter(({ tip }) => !tip).length;

/** Each bone's position and rotation against its parent. */
export const zeroPose = (bones: readonly Bone[]): PosedJoint[] =>
  bones.map(({ offset }) => ({ position: new Vector3(...offset), rotation: new Quaternion() }));

/** Likewise, at a frame or between two. */
export function localPose(motion: Captured, frame: number, pose = zeroPose(motion.bones)): PosedJoint[] {
  const { bones, rotations, positions } = motion;
  const frames = capturedFrames(motion);
  const place = MathUtils.clamp(frame, 0, frames - 1);
  const [before, after, share] = [Math.floor(place), Math.ceil(place), place % 1];
  const [rotation, position] = [new Quaternion(), new Vector3()];
  let slot = 0;
  bones.forEach(({ slides }, bone) => {
    pose[bone].rotation
      .fromArray(rotations, 4 * (before * bones.length + bone))
      .slerp(rotation.fromArray(rotations, 4 * (after * bones.length + bone)), share);
    if (!slides) return;
    const stride = positions.length / frames;
    pose[bone].position
      .fromArray(positions, before * stride + slot)
      .lerp(position.fromArray(positions, after * stride + slot), share);
    slot += 3;
  });
  return pose;
}

/** Forward kinematics: turns a pose against the parents into one in the file's own frame, in place. */
export function placeBones(bones: readonly Bone[], pose: PosedJoint[]): PosedJoint[] {
  bones.forEach(({ parent }, bone) => {
    if (parent < 0) return;
    pose[bone].position.applyQuaternion(pose[parent].rotation).add(pose[parent].position);
    pose[bone].rotation.premultiply(pose[parent].rotation);
  });
  return pose;
}

export const bonesAt = (motion: Captured, frame: number): PosedJoint[] =>
  placeBones(motion.bones, localPose(motion, frame));

/** Frames spread over the clip, by which it is judged at a cost that does not grow with its length. */
export function sampleFrames(motion: Captured, first = 0, most = 240): number[] {
  const frames = Math.max(1, capturedFrames(motion) - first);
  const count = Math.min(most, frames);
  return Array.from({ length: count }, (_, sample) => first + Math.floor((sample * frames) / count));
}

/** A clip with its skeleton, so that it no longer needs the body that it was made on. */
export function capturedOf({ joints, floor }: Rig, clip: Clip): Captured {
  const bones = joints.map(({ name, parent, position }): Bone => {
    const from = joints[parent]?.position ?? [0, floor, 0];
    const offset = new Vector3(...position).sub(new Vector3(...from)).toArray();
    return { name, parent, offset, ...(parent < 0 && { slides: true }) };
  });
  const positions = new Float32Array(3 * frameCount(clip)).map(
    (_, at) => clip.shifts[at] + bones[0].offset[at % 3],
  );
  return { bones, frameTime: clip.frameTime, rotations: clip.rotations, positions };
}
