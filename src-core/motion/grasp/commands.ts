import type { Vector3 } from 'three';
import type { Command } from '../../document/command';
import type { Prop } from '../../document/prop';
import { clipDuration, sampleClip, type Clip } from '../clip';
import { createStrip, stripCommand } from '../commands';
import { footingOf, type Footing } from '../posture';
import type { Rig } from '../rig';
import type { Strip } from '../timeline';
import type { Grasp } from './schema';

export const GRASP_TRACK = 'Grasp';

/** It starts from the motion beneath and ends in it, so it needs no fades. */
export function graspStrip({ id, name }: Prop, start: number): Strip<Grasp> {
  return createStrip(
    `Pick up ${name}`,
    { kind: 'grasp', prop: id },
    { start, fadeIn: 0, fadeOut: 0, hold: true },
  );
}

/** Without a release, the strip holds, and the prop stays in the hand. */
export function setRelease(id: string, release: Grasp['release']): Command {
  return stripCommand<Grasp>(release ? 'Set down' : 'Keep holding', id, (strip) => {
    strip.source.release = release;
    strip.hold = !release;
  });
}

/** In statures, over the floor from the hips. */
const REACH = 0.5;
/** In seconds: when the fingers close, after the hand has set out. */
const TOUCHING = [0.9, 1.6];
const STEP = 0.1;

/** The first time from `earliest` on at which a hand could set out for a spot and find the figure standing by it. */
export function momentToReach(rig: Rig, clip: Clip, spot: Vector3, earliest: number): number | undefined {
  const gap = (a: Pick<Footing, 'x' | 'z'>, b: Footing): number => Math.hypot(a.x - b.x, a.z - b.z);
  for (let time = earliest; time <= Math.max(earliest, clipDuration(clip)); time += STEP) {
    const [setOut, first, last] = [0.4, ...TOUCHING].map((later) =>
      footingOf(rig, sampleClip(clip, time + later)),
    );
    if (gap(spot, first) < REACH * rig.stature && gap(first, last) < 0.02 && gap(setOut, first) < 0.08)
      return time;
  }
  return undefined;
}
