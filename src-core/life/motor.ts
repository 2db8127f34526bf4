import { MathUtils } from 'three';
import type { Vector } from '../geometry/mesh';
import { wrapAngle } from '../geometry/wrap-angle';
import type { Footing } from '../motion/posture';
import type { Side } from '../motion/rig';
import { standingGait, stepGait } from './gait';
import { STAGE_REACH, type Actor } from './schema';
import type { Solid } from './solid';
import { BODY_RADIUS, distanceBetween, eyeOf, gestureSeconds, TICK, toActor } from './state';
import type { ActorState, Hand, Intention } from './state';

const { clamp, lerp } = MathUtils;

export const [FASTEST, ACCELERATION] = [3, 4];
const [FASTEST_TURN, TURN_ACCELERATION] = [2.6, 14];
/** How far the gaze turns to either side and up or down, and how fast. */
const [WIDEST_YAW, STEEPEST_PITCH, SACCADE] = [1.75, 1.35, 9];
/** How far from the body's axis a palm gets, in statures. */
export const ARM_REACH = 0.4;
/** What is lower than this is stepped over. */
export const STEP_HEIGHT = 0.06;

const leftwards = (side: Side): number => (side === 'left' ? 1 : -1);
const hanging = (side: Side, stature: number): Vector => [
  0.14 * stature * leftwards(side),
  0.46 * stature,
  0.05,
];
export const shoulderOf = (side: Side, stature: number): Vector => [
  0.105 * stature * leftwards(side),
  0.8 * stature,
  0,
];

export function standingActor(
  { id, name, character, x, z, heading, fieldOfView }: Actor,
  stature: number,
): ActorState {
  const hand = (side: Side): Hand => ({ at: hanging(side, stature), reach: 0, tool: 0 });
  return {
    id,
    name,
    character,
    stature,
    x,
    z,
    heading,
    velocity: [0, 0],
    turning: 0,
    gait: standingGait({ x, z, heading }),
    gaze: { yaw: 0, pitch: 0, fieldOfView },
    head: { yaw: 0, pitch: 0 },
    hands: { left: hand('left'), right: hand('right') },
  };
}

/** Where the legs would take it if nothing were in the way. */
function stride(actor: ActorState, { walk = [0, 0], face, place }: Intention): Footing {
  if (place) return { ...place, heading: actor.heading + wrapAngle(place.heading - actor.heading) };
  const speed = Math.hypot(...walk);
  const error = wrapAngle((face ?? (speed > 1e-3 ? Math.atan2(...walk) : actor.heading)) - actor.heading);
  const turn = clamp(5 * error, -FASTEST_TURN, FASTEST_TURN) - actor.turning;
  const heading =
    actor.heading + TICK * (actor.turning + clamp(turn, -TURN_ACCELERATION * TICK, TURN_ACCELERATION * TICK));
  const allowed = Math.min(speed, FASTEST);
  const forwards = allowed * Math.max(0, Math.cos(error)) ** 2;
  const wanted =
    face === undefined
      ? [forwards * Math.sin(heading), forwards * Math.cos(heading)]
      : walk.map((part) => (part * allowed) / (speed || 1));
  const change = wanted.map((part, axis) => part - actor.velocity[axis]);
  const share = Math.min(1, (ACCELERATION * TICK) / (Math.hypot(...change) || 1));
  const [x, z] = [actor.x, actor.z].map(
    (at, axis) => at + TICK * (actor.velocity[axis] + share * change[axis]),
  );
  return { x, z, heading };
}

/** Slides along what it meets, in steps too short to pass through a wall. */
function slide(actor: ActorState, to: Footing, barriers: readonly Solid[]): Footing {
  const [goalX, goalZ] = [to.x, to.z].map((at) => clamp(at, -STAGE_REACH, STAGE_REACH));
  const length = Math.hypot(goalX - actor.x, goalZ - actor.z);
  const near = barriers.filter(
    ({ label, centre, radius, top, bottom }) =>
      (centre[0] - actor.x) ** 2 + (centre[2] - actor.z) ** 2 < (radius + BODY_RADIUS + length) ** 2 &&
      label.id !== actor.id &&
      top > STEP_HEIGHT &&
      bottom < actor.stature,
  );
  const steps = Math.max(1, Math.ceil(length / (BODY_RADIUS / 2)));
  let { x, z } = actor;
  for (let step = 0; step < steps; step++) {
    x += (goalX - actor.x) / steps;
    z += (goalZ - actor.z) / steps;
    for (const solid of near) {
      const nearest = solid.nearestTo([x, clamp(solid.centre[1], 0, actor.stature), z]);
      const gap = Math.hypot(x - nearest[0], z - nearest[2]);
      // One that was put inside something may walk out of it.
      if (gap >= BODY_RADIUS || gap < 1e-9) continue;
      // Another person gives way by the other half.
      const push = ((BODY_RADIUS - gap) / gap) * (solid.label.role === 'actor' ? 0.5 : 1);
      [x, z] = [x + push * (x - nearest[0]), z + push * (z - nearest[2])];
    }
  }
  return { x, z, heading: to.heading };
}

function turnGaze(actor: ActorState, { look, fieldOfView }: Intention, widest: number): ActorState['gaze'] {
  let [yaw, pitch] = [0, -0.12];
  if (look) {
    const [left, up, ahead] = toActor(actor, look);
    [yaw, pitch] = [Math.atan2(left, ahead), Math.atan2(up - eyeOf(actor)[1], Math.hypot(left, ahead))];
  }
  const towards = (from: number, to: number, limit: number): number =>
    from + clamp(clamp(to, -limit, limit) - from, -SACCADE * TICK, SACCADE * TICK);
  return {
    yaw: towards(actor.gaze.yaw, yaw, WIDEST_YAW),
    pitch: towards(actor.gaze.pitch, pitch, STEEPEST_PITCH),
    fieldOfView: clamp(fieldOfView ?? widest, 0.02, widest),
  };
}

function moveHand(actor: ActorState, side: Side, target?: Readonly<Vector>): Hand {
  const { stature } = actor;
  const hand = actor.hands[side];
  if (!target && !hand.holds && !hand.reach) return hand;
  const carrying: Vector = hand.tool
    ? [0.12 * stature * leftwards(side), 0.66 * stature, 0.2 * stature + 0.8 * hand.tool]
    : [0.11 * stature * leftwards(side), 0.6 * stature, 0.2 * stature];
  // What is carried goes down with the body when the other hand does.
  const other = actor.hands[side === 'left' ? 'right' : 'left'];
  carrying[1] -= 0.75 * Math.max(0, 0.46 * stature - other.at[1]);
  const goal = target ? toActor(actor, target) : hand.holds ? carrying : hanging(side, stature);
  const within = Math.min(1, (ARM_REACH * stature + hand.tool) / Math.hypot(goal[0], goal[2]));
  [goal[0], goal[1], goal[2]] = [
    goal[0] * within,
    clamp(goal[1], 0.03, 1.15 * stature + hand.tool),
    goal[2] * within,
  ];
  const gap = distanceBetween(goal, hand.at);
  const share = hand.tool ? Math.min(0.7, (7 * TICK) / gap) : Math.min(0.25, (1.3 * TICK) / gap);
  const busy = target || hand.holds || gap > 0.15;
  return {
    ...hand,
    at: hand.at.map((from, axis) => lerp(from, goal[axis], share)) as Vector,
    reach: clamp(hand.reach + (busy ? 5 : -3) * TICK, 0, 1),
  };
}

/** About what the synthesiser takes. */
export const secondsToSay = (text: string): number => 0.45 + 0.062 * text.length;

/** The body's part of a tick: what becomes of an intention, within a person's limits. */
export function moveActor(
  before: ActorState,
  intention: Intention,
  barriers: readonly Solid[],
  widestView: number,
  time: number,
): ActorState {
  const { x, z, heading } = slide(before, stride(before, intention), barriers);
  const actor: ActorState = { ...before, x, z, heading };
  actor.velocity = [(x - before.x) / TICK, (z - before.z) / TICK];
  actor.turning = (heading - before.heading) / TICK;
  if (Math.hypot(...actor.velocity) > 3 * FASTEST) {
    // No legs cover that in a tick: it has been put down somewhere else.
    Object.assign(actor, { velocity: [0, 0], turning: 0, gait: standingGait(actor) });
  } else actor.gait = stepGait(before.gait, actor, TICK);
  actor.gaze = turnGaze(actor, intention, widestView);
  actor.head = {
    yaw: lerp(before.head.yaw, actor.gaze.yaw, 0.22),
    pitch: lerp(before.head.pitch, actor.gaze.pitch, 0.22),
  };
  actor.hands = {
    left: moveHand(actor, 'left', intention.reach?.left),
    right: moveHand(actor, 'right', intention.reach?.right),
  };
  const { gesture, speech } = before;
  if (gesture && time >= gesture.start + gestureSeconds[gesture.name]) delete actor.gesture;
  if (speech && time >= speech.start + speech.duration) delete actor.speech;
  if (intention.gesture && !actor.gesture) actor.gesture = { name: intention.gesture, start: time };
  if (intention.say)
    actor.speech = { text: intention.say, start: time, duration: secondsToSay(intention.say) };
  return actor;
}
