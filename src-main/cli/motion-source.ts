import type { Scene } from '../../src-core/document/scene';
import { extensionOf } from '../../src-core/formats/file-name';
import { InputError } from '../../src-core/input-error';
import { stripEnd, trimmed } from '../../src-core/motion/blend';
import { mappedJoints } from '../../src-core/motion/capture/mapping';
import type { Capture, UpAxis } from '../../src-core/motion/capture/schema';
import { createStrip, createTrack, tracksOf } from '../../src-core/motion/commands';
import { createGesture, gestureKinds, gestureNames } from '../../src-core/motion/gestures/schema';
import { stripParameters, type MotionTrack, type Source, type Strip } from '../../src-core/motion/timeline';
import { straightWalk, walkSpeed } from '../../src-core/motion/walking/schema';
import { readInput } from './input';
import { chooseClip } from './motion';

export const builtInMotions = ['walk', ...gestureNames];
export const WALK_SECONDS = 5;

export interface SourceOptions {
  motion?: string;
  walk?: number;
  seconds?: number;
  clip?: string;
  map?: string[];
  up?: UpAxis;
  inPlace?: boolean;
  clearArms: boolean;
  plantFeet: boolean;
  balance: boolean;
}

function corrected({ mapping, motion: { bones } }: Capture, corrections: string[] = []): Capture['mapping'] {
  const pairs = corrections.map((text): [string, number] => {
    const [, joint = '', name] = /^(.*?)=(.*)$/.exec(text) ?? [];
    if (!mappedJoints.includes(joint))
      throw new InputError(`--map ${text}`, 'give a humanoid joint and a bone, as in leftUpperArm=LeftArm');
    const bone = bones.findIndex((each) => each.name === name);
    if (name && bone < 0)
      throw new InputError(
        `--map ${text}`,
        `the clip’s bones are ${bones.map((each) => each.name).join(', ')}`,
      );
    return [joint, bone];
  });
  return Object.fromEntries(
    Object.entries({ ...mapping, ...Object.fromEntries(pairs) }).filter(([, bone]) => bone >= 0),
  );
}

/** All of it plays, with no fade at its end. */
export const soleTrack = (character: string, name: string, source: Source): MotionTrack =>
  createTrack(character, 'Body', [createStrip(name, source, { hold: true })]);

/** The tracks of the first character that has any. */
export const firstTimeline = (scene: Scene): MotionTrack[] =>
  tracksOf(scene, scene.timeline.tracks.find(({ strips }) => strips.length)?.character ?? '');

/** What `--walk` or `--motion` asks for, as that character's tracks. */
export async function tracksFor(character: string, options: SourceOptions): Promise<MotionTrack[]> {
  const { motion = 'walk', walk = walkSpeed.default, seconds, clearArms, plantFeet, balance } = options;
  if (motion === 'walk') return [soleTrack(character, 'Walk', straightWalk(walk, seconds ?? WALK_SECONDS))];
  const gesture = gestureNames.find((name) => name === motion);
  if (gesture) return [soleTrack(character, gestureKinds[gesture].label, createGesture(gesture))];
  if (!extensionOf(motion))
    throw new InputError(
      `--motion ${motion}`,
      `give a .bvh, .glb, .gltf or .galatea file, or one of ${builtInMotions.join(', ')}`,
    );

  const contents = await readInput(motion);
  if (contents.kind === 'project')
    return firstTimeline(contents.scene).map((track) => ({ ...track, character }));
  const { name, capture } = chooseClip(contents, motion, options.clip);
  const mapping = corrected(capture, options.map);
  const placement = options.inPlace ? 'inPlace' : 'figure';
  const up = options.up ?? capture.up;
  return [soleTrack(character, name, { ...capture, mapping, up, placement, clearArms, plantFeet, balance })];
}

/** Cuts the tracks off at a time. A lone strip that is shorter loops until then. */
export function lasting(
  tracks: MotionTrack[],
  seconds: number,
  durationOf: (strip: Strip) => number,
): MotionTrack[] {
  const isAlone = tracks.flatMap(({ strips }) => strips).length === 1;
  const fitted = (strip: Strip): Strip => {
    const [from, to] = trimmed(strip, durationOf(strip));
    if (to === from || (!isAlone && stripEnd(strip, durationOf(strip)) <= seconds)) return strip;
    const rounds = ((seconds - strip.start) * strip.speed) / (to - from);
    if (rounds > stripParameters.repeats.maximum)
      throw new InputError(
        `--seconds ${seconds}`,
        `${strip.name} would loop more than ${stripParameters.repeats.maximum} times`,
      );
    return {
      ...strip,
      hold: true,
      repeats: Math.max(rounds, 1),
      to: from + Math.min(rounds, 1) * (to - from),
    };
  };
  return tracks.map((track) => ({
    ...track,
    strips: track.strips.filter(({ start }) => start < seconds).map(fitted),
  }));
}
