import type { ImportedMotion } from '../../src-core/formats/motion/motion-file';
import { oneLine } from '../../src-core/formats/text';
import { InputError } from '../../src-core/input-error';
import { counted } from '../../src-core/wording';
import { bonesAt, capturedFrames, jointCount } from '../../src-core/motion/capture/captured';
import { missingJoints } from '../../src-core/motion/capture/mapping';
import { missingJointsWarning } from '../../src-core/motion/capture/retarget';
import type { Captured } from '../../src-core/motion/capture/schema';

function positionsAt(motion: Captured, text: string): Record<string, number[]> {
  const last = capturedFrames(motion) - 1;
  if (!/^\d+$/.test(text) || Number(text) > last)
    throw new InputError(`--frame ${text}`, `give a frame from 0 to ${last}`);
  const pose = bonesAt(motion, Number(text));
  return Object.fromEntries(
    motion.bones.flatMap(({ name, tip }, bone) => (tip ? [] : [[name, pose[bone].position.toArray()]])),
  );
}

/** @param frame Also gives the joints' positions in it, in the file's own unit and axes. */
export function describeClip(
  { name, capture }: ImportedMotion['clips'][number],
  frame?: string,
): { facts: object; lines: string[] } {
  const { motion, up, skip } = capture;
  const [joints, frames, { frameTime }] = [jointCount(motion), capturedFrames(motion), motion];
  const seconds = (frames - 1) * frameTime;
  const mapping = Object.fromEntries(
    Object.entries(capture.mapping).map(([joint, bone]) => [joint, motion.bones[bone].name]),
  );
  const positions = frame === undefined ? undefined : positionsAt(motion, frame);
  return {
    facts: {
      name,
      joints,
      frames,
      frameTime,
      seconds,
      up,
      skippedFrames: skip,
      mapping,
      missingJoints: missingJoints(capture.mapping),
      positions,
    },
    lines: [
      `Motion "${oneLine(name)}": ${counted(joints, 'joint')}, ${counted(frames, 'frame')} at ${Number((1 / frameTime).toFixed(2))} a second, ${seconds.toFixed(2)} s`,
      `  ${up.toUpperCase()} up, ${counted(Object.keys(mapping).length, 'joint')} mapped${skip ? `, ${counted(skip, 'leading frame')} skipped` : ''}`,
      ...missingJointsWarning(capture).map((warning) => `  ${warning}`),
      ...Object.entries(positions ?? {}).map(
        ([joint, at]) => `  ${oneLine(joint)} ${at.map((value) => value.toFixed(3)).join(' ')}`,
      ),
    ],
  };
}
