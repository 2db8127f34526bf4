import { durationOf, replayed } from '../../devices/recording';
import type { Recording } from '../../devices/sensor-schema';
import { InputError } from '../../input-error';
import { FRAME_TIME, recordClip } from '../clip';
import type { Rig } from '../rig';
import { capturedOf } from './captured';
import { mappedJoints } from './mapping';
import { Performance } from './performance';
import type { Capture } from './schema';
import { createCapture } from './survey';

export const tracksOn = ({ tracks }: Recording, character: string): Recording['tracks'] =>
  tracks.filter(({ target }) => 'character' in target && target.character === character);

/** A take of the sensors as a clip. With no position tracked, it moves only the joints that have a sensor. */
export function recordedCapture(rig: Rig, recording: Recording, character: string): Capture {
  const own = { ...recording, tracks: tracksOn(recording, character) };
  if (!own.tracks.length) throw new InputError(recording.name, `none of its sensors was on ${rig.name}`);
  const performance = new Performance(rig, recording.poses?.[character] ?? {});
  const duration = FRAME_TIME * Math.floor(durationOf(own) / FRAME_TIME + 1e-3);
  const clip = recordClip(rig, duration, (time) => performance.next(replayed(own, time), time));
  const sensed = own.tracks.flatMap(({ target }) => {
    if (target.kind === 'joint') return target.joint;
    return target.kind === 'hand'
      ? rig
          .branch(`${target.side}Hand`)
          .slice(1)
          .map((joint) => rig.joints[joint].name)
      : [];
  });
  const isWhole = own.tracks.some(({ target }) => target.kind === 'tracked');
  return {
    ...createCapture(capturedOf(rig, clip)),
    mapping: Object.fromEntries(
      mappedJoints.filter((joint) => rig.has(joint)).map((joint) => [joint, rig.index(joint)]),
    ),
    up: 'y',
    skip: 0,
    placement: 'recorded',
    ...(!isWhole && { only: sensed, clearArms: false, plantFeet: false, balance: false }),
  };
}
