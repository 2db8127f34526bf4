import { Euler, Matrix4, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { GRAVITY } from '../gravity';
import type { Side } from '../motion/rig';
import { shoulderOf } from './motor';
import { Solid } from './solid';
import { fromActor, TICK, type ActorState, type ThingState } from './state';

/** What a ball keeps of its speed at a bounce: against the surface, and along it. */
export const [RESTITUTION, SKID] = [0.75, 0.8];
/** From a racket's grip to the middle of its head. */
export const RACKET_LENGTH = 0.42;
const SLOWEST_BOUNCE = 0.5;

/** The way that a racket points, in the actor's frame: away from a place below the shoulder. */
export function toolDirection({ hands, stature }: ActorState, side: Side): Vector3 {
  const [x, y, z] = shoulderOf(side, stature);
  return new Vector3(...hands[side].at).sub({ x, y: y - 0.25 * stature, z }).normalize();
}

export function inHand(thing: ThingState, actor: ActorState, side: Side): ThingState {
  const position = fromActor(actor, actor.hands[side].at);
  const velocity = position.map((at, axis) => (at - thing.position[axis]) / TICK) as Vector;
  if (thing.role !== 'racket') {
    const rotation: Vector = [thing.rotation[0], thing.rotation[1], thing.rotation[2]];
    if (!rotation[0] && !rotation[2]) rotation[1] += actor.turning * TICK;
    return { ...thing, position, velocity, rotation, holder: actor.id };
  }
  // The strings stand upright, and the shaft runs to the hand.
  const shaft = toolDirection(actor, side).applyAxisAngle(new Vector3(0, 1, 0), actor.heading);
  const face = new Vector3(shaft.z, 0, -shaft.x).normalize();
  const { x, y, z } = new Euler().setFromRotationMatrix(
    new Matrix4().makeBasis(shaft.clone().cross(face), shaft, face),
  );
  return { ...thing, position, velocity, rotation: [x, y, z], holder: actor.id };
}

/** It drops straight down, onto the floor or whatever stands beneath it. */
export function fall(thing: ThingState, own: Solid, barriers: readonly Solid[]): ThingState {
  const [x, y, z] = own.centre;
  const drop = Math.min(y, ...barriers.map((solid) => solid.along([x, y, z], [0, -1, 0]))) - (y - own.bottom);
  if (Math.abs(drop) < 1e-6 && !thing.velocity.some(Boolean)) return thing;
  const speed = Math.max(0, -thing.velocity[1]) + GRAVITY * TICK;
  const position: Vector = [...thing.position];
  position[1] -= Math.min(drop, speed * TICK);
  return { ...thing, position, velocity: [0, speed * TICK < drop ? -speed : 0, 0] };
}

/** A tick of a ball's flight, without drag or spin. `impact` is the speed of its hardest bounce. */
export function fly(
  ball: ThingState,
  radius: number,
  barriers: readonly Solid[],
): { ball: ThingState; impact: number } {
  const [position, velocity] = [new Vector3(...ball.position), new Vector3(...ball.velocity)];
  const near = barriers.filter(
    (solid) => position.distanceTo(new Vector3(...solid.centre)) < solid.radius + radius + 1,
  );
  const steps = Math.min(40, Math.max(4, Math.ceil((velocity.length() * TICK) / (0.8 * radius))));
  const seconds = TICK / steps;
  let impact = 0;
  const meet = (normal: Vector3, depth: number, restitution: number, skid: number): void => {
    position.addScaledVector(normal, depth);
    const closing = -velocity.dot(normal);
    if (closing <= 0) return;
    velocity.addScaledVector(normal, closing);
    if (closing < SLOWEST_BOUNCE) velocity.setLength(Math.max(0, velocity.length() - 0.8 * seconds));
    else {
      velocity.multiplyScalar(skid).addScaledVector(normal, restitution * closing);
      impact = Math.max(impact, closing);
    }
  };
  for (let step = 0; step < steps; step++) {
    position.addScaledVector(velocity, seconds).y -= (GRAVITY * seconds ** 2) / 2;
    velocity.y -= GRAVITY * seconds;
    if (position.y < radius) meet(new Vector3(0, 1, 0), radius - position.y, RESTITUTION, SKID);
    for (const solid of near) {
      const away = position.clone().sub(new Vector3(...solid.nearestTo(position.toArray())));
      const gap = away.length();
      if (gap < radius && gap > 1e-9) meet(away.normalize(), radius - gap, 0.3, 0.5);
    }
  }
  return { ball: { ...ball, position: position.toArray(), velocity: velocity.toArray() }, impact };
}
