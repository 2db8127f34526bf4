import { MathUtils, Quaternion, Vector3 } from 'three';
import { mixPostures, type Posture } from './posture';

export const FRAME_TIME = 1 / 60;

/** Evenly spaced postures of one rig, as plain data that can cross to another thread. */
export interface Clip {
  joints: string[];
  frameTime: number;
  /** A quaternion for each joint, frame after frame. */
  rotations: Float32Array;
  /** The root's, for each frame. */
  shifts: Float32Array;
}

export const frameCount = ({ shifts }: Clip): number => shifts.length / 3;
export const clipDuration = (clip: Clip): number => (frameCount(clip) - 1) * clip.frameTime;

export function frameOf({ joints, rotations, shifts }: Clip, frame: number): Posture {
  return {
    rotations: joints.map((_, joint) =>
      new Quaternion().fromArray(rotations, 4 * (frame * joints.length + joint)),
    ),
    shift: new Vector3().fromArray(shifts, 3 * frame),
  };
}

export function setFrame({ joints, rotations, shifts }: Clip, frame: number, posture: Posture): void {
  posture.rotations.forEach((rotation, joint) =>
    rotation.toArray(rotations, 4 * (frame * joints.length + joint)),
  );
  posture.shift.toArray(shifts, 3 * frame);
}

/** Before its start and after its end, a clip holds still. */
export function sampleClip(clip: Clip, time: number): Posture {
  const place = MathUtils.clamp(time / clip.frameTime, 0, frameCount(clip) - 1);
  const frame = Math.floor(place + 1e-6);
  const posture = frameOf(clip, frame);
  return place - frame > 1e-6 ? mixPostures(posture, frameOf(clip, frame + 1), place - frame) : posture;
}

/** Asks for the postures in the order of their times. */
export function recordClip(
  { joints }: { joints: readonly { name: string }[] },
  duration: number,
  postureAt: (time: number) => Posture,
  frameTime = FRAME_TIME,
): Clip {
  const frames = Math.ceil(duration / frameTime - 1e-6) + 1;
  const clip = {
    joints: joints.map(({ name }) => name),
    frameTime,
    rotations: new Float32Array(4 * frames * joints.length),
    shifts: new Float32Array(3 * frames),
  };
  for (let frame = 0; frame < frames; frame++) setFrame(clip, frame, postureAt(frame * frameTime));
  return clip;
}
