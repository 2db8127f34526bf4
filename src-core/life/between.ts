import { Euler, MathUtils } from 'three';
import type { Vector } from '../geometry/mesh';
import { orientationOf } from '../geometry/placement';
import { wrapAngle } from '../geometry/wrap-angle';
import { phaseOfFoot, SUPPORT } from './gait';
import type { ActorState, Foot, Gait, Hand, ThingState, WorldState } from './state';

const { lerp } = MathUtils;

const mix = <Values extends number[]>(a: Values, b: Values, share: number): Values =>
  a.map((value, axis) => lerp(value, b[axis], share)) as Values;

function gaitBetween(a: Gait, b: Gait, share: number): Gait {
  const phase = (a.phase + share * MathUtils.euclideanModulo(b.phase - a.phase, 1)) % 1;
  const feet = b.feet.map((foot, index): Foot => {
    const [was, now, will] = [a.phase, phase, b.phase].map((each) => phaseOfFoot(each, index) < SUPPORT);
    const before = a.feet[index];
    if (was !== will) return now === was ? before : foot;
    const [x, z] = mix([before.to.x, before.to.z], [foot.to.x, foot.to.z], share);
    return { ...foot, to: { ...foot.to, x, z }, push: lerp(before.push, foot.push, share) };
  });
  return { phase, stepping: lerp(a.stepping, b.stepping, share), feet: feet as Gait['feet'] };
}

export function actorBetween(a: ActorState, b: ActorState, share: number): ActorState {
  const hand = (from: Hand, to: Hand): Hand => ({
    ...to,
    at: mix(from.at, to.at, share),
    reach: lerp(from.reach, to.reach, share),
  });
  return {
    ...b,
    x: lerp(a.x, b.x, share),
    z: lerp(a.z, b.z, share),
    heading: a.heading + share * wrapAngle(b.heading - a.heading),
    velocity: mix(a.velocity, b.velocity, share),
    gait: gaitBetween(a.gait, b.gait, share),
    head: { yaw: lerp(a.head.yaw, b.head.yaw, share), pitch: lerp(a.head.pitch, b.head.pitch, share) },
    hands: { left: hand(a.hands.left, b.hands.left), right: hand(a.hands.right, b.hands.right) },
  };
}

export function thingBetween(a: ThingState, b: ThingState, share: number): ThingState {
  if (a === b) return b;
  const [from, to] = [a, b].map(orientationOf);
  const { x, y, z } = new Euler().setFromQuaternion(from.slerp(to, share));
  return { ...b, position: mix<Vector>(a.position, b.position, share), rotation: [x, y, z] };
}

/** For drawing between two ticks. Whatever is not in both is as the later one has it. */
export function stateBetween(a: WorldState, b: WorldState, share: number): WorldState {
  if (share >= 1 || a === b) return b;
  const each = <Item extends { id: string }>(
    from: Item[],
    to: Item[],
    between: (a: Item, b: Item, share: number) => Item,
  ): Item[] => {
    const earlier = new Map(from.map((item) => [item.id, item]));
    return to.map((item) => between(earlier.get(item.id) ?? item, item, share));
  };
  return {
    time: lerp(a.time, b.time, share),
    actors: each(a.actors, b.actors, actorBetween),
    things: each(a.things, b.things, thingBetween),
    sounds: b.sounds,
  };
}
