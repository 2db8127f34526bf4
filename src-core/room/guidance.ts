import { wrapAngle } from '../geometry/wrap-angle';
import { fromActor, toActor, type ActorState, type Intention } from '../life/state';
import type { Footing } from '../motion/posture';
import type { Role, Steering } from './protocol';

/** Steering lapses, so that an actor whose guest has stalled does not walk on. */
const LAPSE_TICKS = 30;
/** At full drive: metres a second to the side, ahead and back, and how far ahead of the heading a turn aims. */
const [SIDEWAYS, AHEAD, BACK, TURN] = [0.7, 1.5, 0.7, 0.4];

/** Turns what a guest's page and devices last sent into an intention for each tick. */
export class Guidance {
  /** A participant's, while trackers move it. */
  pose: number[] = [];
  private readonly latest = new Map<Role, { steering: Steering; tick: number }>();
  private lastFooting?: Footing;

  note(role: Role, steering: Steering, tick: number): void {
    this.latest.set(role, { steering, tick });
  }

  forget(role: Role): void {
    this.latest.delete(role);
  }

  intend(actor: ActorState, now: number): Intention {
    const fresh = [...this.latest.values()].filter(({ tick }) => now - tick < LAPSE_TICKS);
    const given = fresh.flatMap(({ steering }) =>
      Object.entries(steering).filter(([, value]) => value !== undefined),
    );
    const { drive, walk, face, look, reach, hand, tracked }: Steering = Object.fromEntries(given);
    const intention: Intention = {
      walk,
      face,
      look,
      reach: { right: hand ? fromActor(actor, hand) : reach },
    };
    const [last, driven] = [this.lastFooting, drive?.some(Boolean)];
    [this.lastFooting, this.pose] = [tracked?.footing, []];
    if (drive && driven) {
      const [left, ahead, turn] = drive;
      const way = [SIDEWAYS * left, 0, (ahead > 0 ? AHEAD : BACK) * ahead] as const;
      const [x, , z] = fromActor({ x: 0, z: 0, heading: actor.heading }, way);
      return { ...intention, walk: [x, z], face: actor.heading + TURN * turn };
    }
    if (!tracked || walk) return intention;

    // Only the trackers' moves count, so a participant can also be walked beyond their range.
    const [{ footing, left, right }, from] = [tracked, last ?? tracked.footing];
    const [x, , z] = fromActor(actor, toActor(from, [footing.x, 0, footing.z]));
    const place = { x, z, heading: actor.heading + wrapAngle(footing.heading - from.heading) };
    this.pose = tracked.pose;
    return { place, reach: { left: fromActor(place, left), right: fromActor(place, right) } };
  }
}
