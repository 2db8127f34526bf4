import type { Prop } from '../document/prop';
import { InputError } from '../input-error';
import { overlay, stripEnd, trimmed, type Motion } from './blend';
import { recordClip, type Clip } from './clip';
import { carriedProps, carryOnTimeline, propsAt } from './grasp/carrying';
import { standingPosture } from './posture';
import type { Rig } from './rig';
import { takeOf } from './sources';
import type { Carry } from './take';
import { LONGEST_TIMELINE, type MotionTrack } from './timeline';

/** What became of a strip. One with a fault is left out, and the others play. */
export interface StripReport {
  /** Of its source, untrimmed. */
  duration: number;
  warnings: string[];
  notes?: string[];
  fault?: string;
}

/** All that a character's tracks come to, as plain data. */
export interface Animation {
  clip: Clip;
  /** For each prop that it carries, by id: a position and a quaternion at each of the clip's frames. */
  props: Record<string, Float32Array>;
  strips: Record<string, StripReport>;
}

/** Blends the tracks from the lowest up, and each one's strips in the order of their starts. Corrections come last. */
export function animate(rig: Rig, tracks: readonly MotionTrack[], props: readonly Prop[] = []): Animation {
  let motion: Motion = () => standingPosture(rig);
  let duration = 0;
  const strips: Animation['strips'] = {};
  const carries: Carry[] = [];
  const layers = tracks.flatMap((track) =>
    track.strips.toSorted((a, b) => a.start - b.start).map((strip) => ({ track, strip })),
  );
  layers.sort(
    (a, b) => Number(a.strip.source.kind === 'correction') - Number(b.strip.source.kind === 'correction'),
  );
  for (const { track, strip } of layers) {
    const below = motion;
    try {
      const beneath: Motion = (time) => below(strip.start + (time - strip.from) / strip.speed);
      const until = strip.from + (duration - strip.start) * strip.speed;
      const around = propsAt(rig, below, props, carries, strip.start);
      const take = takeOf(strip.source, { rig, ...around, place: strip.name, beneath, until });
      const end = stripEnd(strip, take.duration);
      if (end > LONGEST_TIMELINE) throw new InputError(strip.name, 'it would end after more than an hour');
      strips[strip.id] = { duration: take.duration, warnings: take.warnings ?? [], notes: take.notes };
      if (track.muted) continue;
      motion = overlay(rig, below, track, strip, take);
      duration = Math.max(duration, end);
      carries.push(...carryOnTimeline(strip, take));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      strips[strip.id] = { duration: trimmed(strip, 1)[1], warnings: [], fault: error.message };
    }
  }
  const clip = recordClip(rig, duration, motion);
  return { clip, props: carriedProps(rig, motion, clip, props, carries), strips };
}
