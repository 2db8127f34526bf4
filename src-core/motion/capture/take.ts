import { MathUtils } from 'three';
import { wrapAngle } from '../../geometry/wrap-angle';
import { recent } from '../../recent';
import { counted } from '../../wording';
import { clipDuration, frameCount, sampleClip, type Clip } from '../clip';
import { contentKey } from '../content-key';
import { footingOf } from '../posture';
import type { Rig } from '../rig';
import type { Setting, Take } from '../take';
import { retarget, type Retargeted } from './retarget';
import type { Capture } from './schema';

const kept = new WeakMap<Rig, ReturnType<typeof recent<Retargeted>>>();

export function retargeted(rig: Rig, capture: Capture, place: string): Retargeted {
  if (!kept.has(rig)) kept.set(rig, recent(24));
  return kept.get(rig)!(contentKey(capture), () => retarget(rig, capture, place));
}

/** What was done, for people. */
function notesOn({ clip, arms, feet, leaning }: Retargeted): string[] {
  const centimetres = (metres: number): string => (100 * metres).toFixed(1);
  const of = (frames: number): string => `${frames} of ${counted(frameCount(clip), 'frame')}`;
  const notes: string[] = [];
  if (arms)
    notes.push(
      arms.before
        ? `An arm was inside the body in ${of(arms.before)}, and is now in ${arms.after}.`
        : 'The arms keep clear of the body as they are.',
    );
  if (feet)
    notes.push(
      feet.stances
        ? `In ${counted(feet.stances, 'stance')}, the feet slid at ${centimetres(feet.before)} cm/s, and now do at ${centimetres(feet.after)}.`
        : 'No foot stands still on the floor, so none was planted.',
    );
  if (leaning)
    notes.push(
      leaning.before
        ? `Balance was worse than the source’s in ${of(leaning.before)}, and with a lean of up to ${MathUtils.radToDeg(leaning.steepest).toFixed(1)}° is in ${leaning.after}.`
        : 'Balance is as good as the source’s without leaning.',
    );
  return notes;
}

/** The pelvis swivels with each step, by less than this many radians, so a heading is its mean over a stride. */
const SWIVEL = 0.25;

function headingAt(rig: Rig, clip: Clip, time: number): number {
  const heading = (at: number): number => footingOf(rig, sampleClip(clip, at)).heading;
  const own = heading(time);
  const from = MathUtils.clamp(time - 0.6, 0, Math.max(0, clipDuration(clip) - 1.2));
  const turns = Array.from({ length: 12 }, (_, step) => heading(from + 0.1 * (step + 0.5)) - own);
  const swivels = turns.map((turn) => MathUtils.clamp(wrapAngle(turn), -SWIVEL, SWIVEL));
  return own + swivels.reduce((sum, turn) => sum + turn) / turns.length;
}

export function captureTake(capture: Capture, { rig, place }: Setting): Take {
  const result = retargeted(rig, capture, place);
  const { clip, joints, warnings } = result;
  return {
    duration: clipDuration(clip),
    postureAt: (time) => sampleClip(clip, time),
    movable: capture.placement !== 'recorded',
    headingAt: (time) => headingAt(rig, clip, time),
    joints,
    warnings,
    notes: notesOn(result),
  };
}
