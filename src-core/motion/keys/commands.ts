import { ROOT_SHIFT } from '../../body/pose';
import { command, type Command } from '../../document/command';
import type { Scene } from '../../document/scene';
import type { JointAngles } from '../anatomy';
import type { Motion } from '../blend';
import { FRAME_TIME } from '../clip';
import { addStrip, createStrip, tracksOf } from '../commands';
import type { Posture } from '../posture';
import type { Rig } from '../rig';
import type { Strip } from '../timeline';
import { valueAt } from './curve';
import { coincide } from './curve-edits';
import type { Curve, Keys } from './schema';

export const KEYS_TRACK = 'Keys';
/** In radians or metres. */
const UNCHANGED = 5e-4;

/** Where on the timeline keys are set. */
export interface KeyingMoment {
  character: string;
  time: number;
  /** The strip to use if several are under the playhead. */
  preferred?: string;
}

/** The joints that differ, and `rootShift` if the root has moved. */
export function changedJoints({ joints }: Rig, before: Posture, after: Posture): string[] {
  const turned = joints.filter((_, joint) => {
    const [one, other] = [before, after].map(({ rotations }) => rotations[joint].clone().normalize());
    return one.angleTo(other) > UNCHANGED;
  });
  const moved = before.shift.distanceTo(after.shift) > UNCHANGED;
  return [...turned.map(({ name }) => name), ...(moved ? [ROOT_SHIFT] : [])];
}

const keyTimes = ({ curves }: Keys): number[] => [
  ...new Set(curves.flatMap(({ keys }) => keys.map(({ time }) => time))),
];

/** The strip's own time at a time on the timeline, if a key could go there. One that is neither trimmed nor looped grows. */
function timeWithin(
  { source, start, from, to, speed, repeats }: Strip<Keys>,
  time: number,
): number | undefined {
  const elapsed = (Math.round(time / FRAME_TIME) * FRAME_TIME - start) * speed;
  if (elapsed < -FRAME_TIME / 2) return undefined;
  const length = (to ?? Math.max(0, ...keyTimes(source))) - from;
  if ((to === undefined && repeats === 1) || elapsed <= length + 1e-6) return from + Math.max(0, elapsed);
  return elapsed <= length * repeats ? from + (elapsed % length) : undefined;
}

/** The strip of keys under the playhead: the preferred one, or else the one that lies on top. */
export function keysUnder(
  scene: Scene,
  { character, time, preferred }: KeyingMoment,
): Strip<Keys> | undefined {
  const strips = tracksOf(scene, character)
    .filter(({ muted }) => !muted)
    .flatMap((track) => track.strips.toSorted((a, b) => a.start - b.start))
    .filter((strip): strip is Strip<Keys> => strip.source.kind === 'keys')
    .filter((strip) => timeWithin(strip, time) !== undefined);
  return strips.find(({ id }) => id === preferred) ?? strips.at(-1);
}

function valuesOf(rig: Rig, { rotations, shift }: Posture, joint: string): JointAngles {
  return joint === ROOT_SHIFT
    ? shift.toArray()
    : rig.anatomy.angles(rig.index(joint), rotations[rig.index(joint)]);
}

function setKey({ joint, axis, keys }: Curve, time: number, value: number): void {
  // A figure that turns through its back goes on turning, and does not unwind.
  if (joint !== ROOT_SHIFT && axis === 2 && keys.length)
    value += 2 * Math.PI * Math.round((valueAt(keys, time) - value) / (2 * Math.PI));
  const present = keys.find((key) => coincide(key.time, time));
  if (present) present.value = value;
  else keys.splice(keys.filter((key) => key.time < time).length, 0, { time, value });
}

/**
 * Keys these joints of a posture. A joint's first key would hold for all time and spoil the poses that are already
 * keyed, so it gets keys at their times too, from `animated`, which is the motion so far.
 */
export function insertKeys(
  rig: Rig,
  place: KeyingMoment,
  posture: Posture,
  joints: readonly string[],
  animated: Motion,
): Command {
  const fresh = createStrip(KEYS_TRACK, { kind: 'keys', curves: [] }, { hold: true, fadeIn: 0, fadeOut: 0 });
  const [add, within] = [addStrip(place.character, KEYS_TRACK, fresh), { ...place, preferred: fresh.id }];
  const key = (at: KeyingMoment): Command =>
    command('Insert key', (scene) => {
      const strip = keysUnder(scene, at)!;
      const { source, start, from, speed } = strip;
      const now = timeWithin(strip, place.time)!;
      const others = keyTimes(source).map((time) => ({ time, was: animated(start + (time - from) / speed) }));
      for (const joint of joints)
        valuesOf(rig, posture, joint).forEach((value, axis) => {
          let curve = source.curves.find((each) => each.joint === joint && each.axis === axis);
          if (!curve) {
            curve = { joint, axis, keys: [] };
            for (const { time, was } of others) setKey(curve, time, valuesOf(rig, was, joint)[axis]);
            source.curves.push(curve);
          }
          setKey(curve, now, value);
        });
    });
  return {
    label: 'Insert key',
    apply(scene) {
      if (!joints.length) return scene;
      return keysUnder(scene, place) ? key(place).apply(scene) : key(within).apply(add.apply(scene));
    },
  };
}

/** The joints that have a key at the playhead. */
export function keyedJoints(scene: Scene, place: KeyingMoment): Set<string> {
  const strip = keysUnder(scene, place);
  const now = strip && timeWithin(strip, place.time)!;
  const keyed = strip?.source.curves.filter(({ keys }) => keys.some(({ time }) => coincide(time, now!)));
  return new Set(keyed?.map(({ joint }) => joint));
}

/** Of these joints, or of all. A curve goes with its last key. */
export function deleteKeys(place: KeyingMoment, joints?: readonly string[]): Command {
  return command('Delete key', (scene) => {
    const strip = keysUnder(scene, place);
    if (!strip) return;
    const [{ curves }, now] = [strip.source, timeWithin(strip, place.time)!];
    for (const curve of [...curves]) {
      const index = curve.keys.findIndex(({ time }) => coincide(time, now));
      if (index < 0 || (joints && !joints.includes(curve.joint))) continue;
      if (curve.keys.length > 1) curve.keys.splice(index, 1);
      else curves.splice(curves.indexOf(curve), 1);
    }
  });
}
