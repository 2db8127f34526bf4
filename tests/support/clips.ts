import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import { animate } from '../../src-core/motion/animation';
import type { Captured } from '../../src-core/motion/capture/schema';
import { frameCount, frameOf, type Clip } from '../../src-core/motion/clip';
import { createStrip, createTrack } from '../../src-core/motion/commands';
import { placeJoints, restPosture } from '../../src-core/motion/posture';
import type { Rig } from '../../src-core/motion/rig';
import { straightWalk } from '../../src-core/motion/walking/schema';
import { repository } from './platform';

export const motionSamples = join(repository, '../shared/samples/motion');
export const hasMotionSamples = existsSync(motionSamples);

export const walkClip = (rig: Rig, seconds: number, speed = 1.3) =>
  animate(rig, [
    createTrack('figure', 'Body', [createStrip('Walk', straightWalk(speed, seconds), { hold: true })]),
  ]).clip;

export const posesOf = (rig: Rig, clip: Clip) =>
  Array.from({ length: frameCount(clip) }, (_, frame) => placeJoints(rig, frameOf(clip, frame)));

/** Of some joints over a clip, in m/s². */
export function accelerations(rig: Rig, clip: Clip, names: string[]): number[] {
  const poses = posesOf(rig, clip);
  return names.flatMap((name) => {
    const path = poses.map((pose) => pose[rig.index(name)].position);
    return path.slice(2).map(
      (after, at) =>
        after
          .clone()
          .add(path[at])
          .addScaledVector(path[at + 1], -2)
          .length() /
        clip.frameTime ** 2,
    );
  });
}

/** A bone, its parent, and the joint that it stands for; with a second joint, it lies halfway to that one. */
export type BoneRow = [name: string, parent: string, joint: string, towards?: string];

/**
 * A clip as another program would have it: other bones, unit and axes.
 * @param alongX Each bone has a frame of its own with its first child along X, so the zero pose is no stance.
 */
export function foreignMotion(
  rig: Rig,
  clip: Clip,
  rows: BoneRow[],
  { scale = 100, turn = new Quaternion(), alongX = false } = {},
): Captured {
  const parents = rows.map(([, parent]) => rows.findIndex(([name]) => name === parent));
  const place = (pose) =>
    rows.map(([, , joint, towards = joint]) => ({
      position: pose[rig.index(joint)].position
        .clone()
        .lerp(pose[rig.index(towards)].position, 0.5)
        .multiplyScalar(scale),
      rotation: pose[rig.index(joint)].rotation.clone(),
    }));
  const rest = place(placeJoints(rig, restPosture(rig)));
  const frames = rest.map(({ position }, bone) => {
    const way = rest[parents.indexOf(bone)]?.position.clone().sub(position).normalize();
    return alongX && way?.length()
      ? new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), way)
      : new Quaternion();
  });
  const local = (pose, world = new Quaternion()) =>
    pose.map(({ position, rotation }, bone) => {
      const above = pose[parents[bone]];
      const back = above ? above.rotation.clone().multiply(frames[parents[bone]]).invert() : world;
      return {
        position: position
          .clone()
          .sub(above?.position ?? new Vector3())
          .applyQuaternion(back)
          .toArray(),
        rotation: back.clone().multiply(rotation).multiply(frames[bone]).toArray(),
      };
    });
  const poses = posesOf(rig, clip).flatMap((pose) => local(place(pose), turn));
  return {
    bones: local(rest).map(({ position }, bone) => ({
      name: rows[bone][0],
      parent: parents[bone],
      offset: position,
      slides: true,
    })),
    frameTime: clip.frameTime,
    rotations: Float32Array.from(poses.flatMap(({ rotation }) => rotation)),
    positions: Float32Array.from(poses.flatMap(({ position }) => position)),
  };
}

/** Three ways to damage a BVH file's text. */
export const damaged = {
  shortLastFrame: (text: string) => `${text.trimEnd().split(' ').slice(0, -7).join(' ')}\n`,
  nan: (text: string) => text.replace(/(Frame Time.*\n(?:.*\n){5}(?:\S+ ){4})\S+/, '$1NaN'),
  /** The left arm ends at the shoulder, in name at least. */
  missingJoints: (text: string) => text.replace(/JOINT left(LowerArm|Hand)\b/g, 'JOINT Marker'),
};
