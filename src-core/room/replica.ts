import type { Pose } from '../body/body';
import { anglesOf, ROOT_SHIFT, rotationOf } from '../body/pose';
import { between } from '../body/vectors';
import { wrapAngle } from '../geometry/wrap-angle';
import { stateBetween } from '../life/between';
import { standingGait, stepGait } from '../life/gait';
import { FASTEST } from '../life/motor';
import type { Thing } from '../life/schema';
import { TICK, type ActorState, type ThingState, type WorldState } from '../life/state';
import { unpackPose } from './tracked-pose';
import type { Person, RoomView } from './view';

/** What is drawn lags the last state by this many seconds, so that there is always a next one to move towards. */
const DELAY = 0.07;
/** The share of the way that a tracked joint goes in a tick, which hides that poses come less often than ticks. */
const EASING = 0.6;

function eased(from: Pose | undefined, to: Pose): Pose {
  if (!from) return to;
  const ease = (name: string): Pose[string] =>
    name === ROOT_SHIFT
      ? between(from[name], to[name], EASING)
      : anglesOf(rotationOf(from, name).slerp(rotationOf(to, name), EASING));
  return Object.fromEntries(Object.keys(to).map((name) => [name, ease(name)]));
}

function actorOf(person: Person, before: ActorState | undefined, seconds: number): ActorState {
  const actor: ActorState = {
    ...person,
    heading: before ? before.heading + wrapAngle(person.heading - before.heading) : person.heading,
    velocity: [0, 0],
    turning: 0,
    gait: standingGait(person),
    gaze: { ...person.head, fieldOfView: 1 },
    tracked: person.pose.length ? eased(before?.tracked, unpackPose(person.pose)) : undefined,
  };
  const [east, south] = [actor.x - (before?.x ?? 0), actor.z - (before?.z ?? 0)];
  if (!before || seconds > 0.5 || Math.hypot(east, south) > 3 * FASTEST * seconds)
    return { ...actor, gait: standingGait(actor) };
  actor.velocity = [east / seconds, south / seconds];
  actor.turning = (actor.heading - before.heading) / seconds;
  return { ...actor, gait: stepGait(before.gait, actor, seconds) };
}

/** Makes a whole world again of what a room tells, smooth between its ticks, for the stage's own drawing. */
export class Replica {
  private states: WorldState[] = [];
  private readonly things: ThingState[];
  /** This clock less the room's. The state that came quickest tells it best. */
  private offset = Infinity;

  constructor(things: readonly Thing[]) {
    this.things = things.map((thing) => ({ ...thing, velocity: [0, 0, 0] }));
  }

  /** @param now In seconds. */
  add({ tick, people, things }: RoomView, now: number): void {
    const [last, time] = [this.states.at(-1), tick * TICK];
    if (last?.time === time) return;
    // A server that is behind drops ticks, and its clock slips.
    this.offset = Math.min(now - time, this.offset + 0.03 * TICK);
    if (now - time - this.offset > 1) this.offset = now - time;
    const seconds = last && time > last.time ? time - last.time : Infinity;
    const state: WorldState = {
      time,
      actors: people.map((each) =>
        actorOf(
          each,
          last?.actors.find(({ id }) => id === each.id),
          seconds,
        ),
      ),
      things: this.things.map((thing) => {
        const moved = things.find(({ id }) => id === thing.id);
        return moved ? { ...thing, ...moved } : thing;
      }),
      sounds: [],
    };
    this.states = [...(Number.isFinite(seconds) ? this.states.slice(-40) : []), state];
  }

  at(now: number): WorldState {
    const time = now - this.offset - DELAY;
    const next = this.states.findIndex((state) => state.time >= time);
    if (next <= 0) return this.states.at(next)!;
    const [a, b] = [this.states[next - 1], this.states[next]];
    return stateBetween(a, b, (time - a.time) / (b.time - a.time));
  }
}
