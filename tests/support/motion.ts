import { animate } from '../../src-core/motion/animation';
import { frameCount, frameOf } from '../../src-core/motion/clip';
import { createStrip, createTrack } from '../../src-core/motion/commands';
import { placeJoints } from '../../src-core/motion/posture';

export const FEET = ['leftFoot', 'leftToes', 'rightFoot', 'rightToes'];

/** Each argument after the rig is a track: a source, its strip's settings and its own. */
export function animated(rig, ...layers) {
  const tracks = layers.map(([source, strip, track]) => ({
    ...createTrack('figure', 'Track', [createStrip('Strip', source, strip)]),
    ...track,
  }));
  return animate(rig, tracks);
}

export const posturesOf = (clip) =>
  Array.from({ length: frameCount(clip) }, (_, frame) => frameOf(clip, frame));

/** For each named joint, its place at each frame. */
export function trails(rig, clip, names) {
  const placed = posturesOf(clip).map((posture) => placeJoints(rig, posture));
  return names.map((name) => placed.map((joints) => joints[rig.index(name)].position));
}

/** At each frame, the speed over the floor of the slowest ankle or toe. */
export function slides(rig, clip) {
  const feet = trails(rig, clip, FEET);
  return feet[0].slice(1).map(
    (_, frame) =>
      Math.min(
        ...feet.map((trail) =>
          trail[frame]
            .clone()
            .sub(trail[frame + 1])
            .setY(0)
            .length(),
        ),
      ) / clip.frameTime,
  );
}

/** The slide that all but a seventh of the frames stay under. In those, the foot that has just landed may rock on its heel. */
export const usualSlide = (rig, clip) =>
  slides(rig, clip).sort((a, b) => b - a)[Math.floor(frameCount(clip) / 7)];

/** The largest change of a trail's step from one frame to the next, in metres. */
export const jolt = (trail) =>
  Math.max(
    0,
    ...trail.slice(2).map((point, frame) =>
      point
        .clone()
        .add(trail[frame])
        .addScaledVector(trail[frame + 1], -2)
        .length(),
    ),
  );

export const degreesOf = (rig, posture, name) =>
  rig.anatomy
    .angles(rig.index(name), posture.rotations[rig.index(name)])
    .map((angle) => (angle * 180) / Math.PI);
