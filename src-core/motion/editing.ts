import { MathUtils } from 'three';
import { byId, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { Scene } from '../document/scene';
import { newId } from '../document/schema';
import { stripEnd, trimmed } from './blend';
import { FRAME_TIME } from './clip';
import { stripCommand, stripsOf } from './commands';
import { LONGEST_TIMELINE, stripParameters, type MotionTrack, type Strip } from './timeline';

// Each `duration` here is that of the strip's source, as its report gives it.

const trackWith = ({ timeline }: Scene, id: string): MotionTrack | undefined =>
  timeline.tracks.find(({ strips }) => strips.some((strip) => strip.id === id));

function takeOut(scene: Scene, id: string): Strip {
  const [strip, track] = [byId(stripsOf(scene), id), trackWith(scene, id)!];
  track.strips = track.strips.filter((each) => each.id !== id);
  return strip;
}

export function moveStrip(id: string, start: number, trackId: string): Command {
  return command('Move strip', (scene) => {
    byId(stripsOf(scene), id).start = MathUtils.clamp(start, 0, LONGEST_TIMELINE);
    if (trackWith(scene, id)!.id !== trackId)
      byId(scene.timeline.tracks, trackId).strips.push(takeOut(scene, id));
  });
}

/** Moves a strip's start to a time, and leaves the rest of it where it is. */
export function trimStart(strip: Strip, duration: number, time: number): Command {
  const [from, to] = trimmed(strip, duration);
  const least = Math.max(0, from - strip.start * strip.speed);
  const next = Math.max(least, Math.min(from + (time - strip.start) * strip.speed, to - FRAME_TIME));
  return stripCommand('Trim strip', strip.id, (draft) =>
    Object.assign(draft, { from: next, start: Math.max(0, strip.start + (next - from) / strip.speed) }),
  );
}

/** Moves a strip's end to a time. Beyond the end of what it plays, it loops. */
export function trimEnd(strip: Strip, duration: number, time: number): Command {
  const [from, to] = trimmed(strip, duration);
  const wanted = Math.max(FRAME_TIME, (time - strip.start) * strip.speed);
  // A trim that already loops is kept as the loop.
  const round = (strip.repeats > 1 ? to : duration) - from;
  return stripCommand('Trim strip', strip.id, (draft) => {
    draft.repeats = round > 0 ? MathUtils.clamp(wanted / round, 1, stripParameters.repeats.maximum) : 1;
    const end = from + Math.min(wanted, round);
    if (end < duration - 1e-6) draft.to = end;
    else delete draft.to;
  });
}

/** A track that is left empty goes too. */
export function removeStrip(id: string): Command {
  return command('Delete strip', (scene) => {
    const track = trackWith(scene, id);
    takeOut(scene, id);
    scene.timeline.tracks = scene.timeline.tracks.filter((each) => each !== track || each.strips.length);
  });
}

/** The copy follows the strip. */
export function duplicateStrip(strip: Strip, duration: number, id = newId('strip')): Command {
  return command('Duplicate strip', (scene) => {
    const start = Math.min(stripEnd(strip, duration), LONGEST_TIMELINE);
    trackWith(scene, strip.id)?.strips.push({
      ...strip,
      id,
      start,
      name: unusedName(strip.name, stripsOf(scene)),
    });
  });
}

export function removeTrack(id: string): Command {
  return command(
    'Delete track',
    ({ timeline }) => (timeline.tracks = timeline.tracks.filter((track) => track.id !== id)),
  );
}

export function swapTracks(first: string, second: string): Command {
  return command('Reorder tracks', ({ timeline: { tracks } }) => {
    const [a, b] = [first, second].map((id) => tracks.indexOf(byId(tracks, id)));
    [tracks[a], tracks[b]] = [tracks[b], tracks[a]];
  });
}
