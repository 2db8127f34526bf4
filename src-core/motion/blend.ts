import { MathUtils } from 'three';
import { partsOfJoints } from './body-parts';
import { footingOf, mixPostures, movePosture, type Footing, type Posture } from './posture';
import type { Rig } from './rig';
import type { Take } from './take';
import type { MotionTrack, Strip } from './timeline';

/** A new posture for each time on the timeline. */
export type Motion = (time: number) => Posture;

/** Where a loop's ends differ, the difference dies away over this many seconds of the next round. */
const SEAM = 0.35;

/** The part of its source that a strip plays, in the source's time. */
export function trimmed({ from, to }: Strip, duration: number): [from: number, to: number] {
  const end = Math.min(to ?? duration, duration);
  return [Math.min(from, end), end];
}

export function stripEnd(strip: Strip, duration: number): number {
  const [from, to] = trimmed(strip, duration);
  return strip.start + ((to - from) * strip.repeats) / strip.speed;
}

/** Turns each joint on by a share of its change from `before` to `after`. */
function addChange(
  posture: Posture,
  before: Posture,
  after: Posture,
  share: number,
  joints: Iterable<number>,
): void {
  for (const joint of joints) {
    const rotation = posture.rotations[joint];
    const change = before.rotations[joint].clone().invert().multiply(after.rotations[joint]);
    rotation.slerp(rotation.clone().multiply(change), share);
    if (joint === 0) posture.shift.addScaledVector(after.shift.clone().sub(before.shift), share);
  }
}

/** A take, trimmed and repeated, on the timeline's clock. Each round sets out from where the last arrived. */
function played(rig: Rig, strip: Strip, take: Take, start?: Footing): Motion {
  const [from, to] = trimmed(strip, take.duration);
  const [first, last] = [take.postureAt(from), take.postureAt(to)];
  const [origin, arrival] = [footingOf(rig, first), footingOf(rig, last)];
  origin.heading = take.headingAt?.(from) ?? origin.heading;
  arrival.heading = take.headingAt?.(to) ?? arrival.heading;
  const starts = [start ?? origin];
  while (starts.length < strip.repeats) {
    const { x, z } = footingOf(rig, movePosture(rig, take.postureAt(to), origin, starts.at(-1)!));
    starts.push({ x, z, heading: starts.at(-1)!.heading + arrival.heading - origin.heading });
  }
  movePosture(rig, last, arrival, origin);
  return (time) => {
    const elapsed = MathUtils.clamp((time - strip.start) * strip.speed, 0, (to - from) * strip.repeats);
    const round = Math.min(Math.floor(elapsed / (to - from) || 0), starts.length - 1);
    const into = elapsed - round * (to - from);
    const posture = take.postureAt(from + into);
    const seam = round ? 1 - MathUtils.smootherstep(into, 0, Math.min(SEAM, to - from)) : 0;
    if (seam) addChange(posture, first, last, seam, posture.rotations.keys());
    return movePosture(rig, posture, origin, starts[round]);
  };
}

/** When a strip has faded in, when it begins to give way, and when it is gone. One that holds waits for the next on its track. */
function fadeTimes(track: MotionTrack, strip: Strip, end: number): [number, number, number] {
  // At the very start there is nothing to fade in from.
  const fades = [strip.start > 0 ? strip.fadeIn : 0, strip.hold ? 0 : strip.fadeOut];
  const squeeze = Math.min(1, (end - strip.start) / (fades[0] + fades[1]) || 0);
  const entered = strip.start + squeeze * fades[0];
  if (!strip.hold) return [entered, end - squeeze * fades[1], end];
  const [next] = track.strips.filter(({ start }) => start > strip.start).sort((a, b) => a.start - b.start);
  const leaving = Math.max(end, next?.start ?? Infinity);
  return [entered, leaving, leaving + Math.max(next?.fadeIn ?? 0, SEAM)];
}

/** Lays a strip over a motion. A figure that the strip has taken elsewhere carries on from there. */
export function overlay(rig: Rig, beneath: Motion, track: MotionTrack, strip: Strip, take: Take): Motion {
  const parts = partsOfJoints(rig);
  const joints = rig.joints.flatMap(({ name }, joint) =>
    track.parts.includes(parts[joint]) && (take.joints?.includes(name) ?? true) ? joint : [],
  );
  const own = played(rig, strip, take, take.movable ? footingOf(rig, beneath(strip.start)) : undefined);
  const [first, end] = [own(strip.start), stripEnd(strip, take.duration)];
  const [entered, leaving, gone] = fadeTimes(track, strip, end);

  const mixed = (time: number, share: number): Posture => {
    const [posture, other] = [beneath(time), own(time)];
    if (track.additive) addChange(posture, first, other, share, joints);
    else for (const joint of joints) posture.rotations[joint].slerp(other.rotations[joint], share);
    if (!track.additive && joints[0] === 0) posture.shift.lerp(other.shift, share);
    return posture;
  };
  const parting = gone < Infinity ? Math.max(end, leaving) : end;
  const [left, arrived] = [beneath(parting), mixed(parting, track.weight)].map((posture) =>
    footingOf(rig, posture),
  );
  return (time) => {
    if (time < strip.start) return beneath(time);
    if (time < entered) return mixed(time, track.weight * MathUtils.smoothstep(time, strip.start, entered));
    if (time <= leaving) return mixed(time, track.weight);
    const after = movePosture(rig, beneath(time), left, arrived);
    return time < gone
      ? mixPostures(mixed(time, track.weight), after, MathUtils.smoothstep(time, leaving, gone))
      : after;
  };
}
