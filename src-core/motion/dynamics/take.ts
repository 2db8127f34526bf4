import { InputError } from '../../input-error';
import { recent } from '../../recent';
import { FRAME_TIME, recordClip, sampleClip, type Clip } from '../clip';
import { contentKey } from '../content-key';
import type { Rig } from '../rig';
import type { Setting, Take } from '../take';
import type { Dynamics } from './schema';
import { simulate } from './simulation';

const simulated = new WeakMap<Rig, ReturnType<typeof recent<Clip>>>();

export function dynamicsTake(source: Dynamics, { rig, props, place, beneath }: Setting): Take {
  const { joint = rig.joints[0].name, duration } = source;
  if (!rig.has(joint)) throw new InputError(place, `${rig.name} has no joint "${joint}" to let go`);
  const surroundings = { beneath: recordClip(rig, duration, beneath), before: beneath(-FRAME_TIME), props };
  if (!simulated.has(rig)) simulated.set(rig, recent(8));
  const clip = simulated.get(rig)!(contentKey([source, surroundings]), () =>
    simulate(rig, source, surroundings),
  );
  if (![clip.rotations, clip.shifts].every((values) => values.every(Number.isFinite)))
    throw new InputError(
      place,
      'its simulation broke down; start it at another moment, or give it more damping',
    );
  return {
    duration,
    joints: rig.branch(joint).map((index) => rig.joints[index].name),
    postureAt: (time) => sampleClip(clip, time),
  };
}
