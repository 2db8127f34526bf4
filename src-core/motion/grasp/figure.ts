import { MathUtils, Quaternion, Vector3 } from 'three';
import { solveIk } from '../ik/solve';
import { armOf, legOf, reachWithLimb } from '../limb';
import { armClearance, placeJoints, setDegrees, standingPosture, type Posture } from '../posture';
import { sides, type Rig } from '../rig';
import { compose, invert, within, type Frame } from './frame';
import type { Grip } from './grip';
import { reachStiffness, stoop, type Reach } from './stoop';

/** The share of the way to a prop that the head turns. The eyes would do the rest. */
const GLANCE = 0.55;

export const reachesFor = ({ holds }: Grip, prop: Frame): Reach[] =>
  holds.map(({ hand, wrist }) => ({ hand, wrist: compose(prop, wrist) }));

/** An arm with its shoulder girdle. */
export function armJoints({ rig, side }: Reach['hand']): number[] {
  return [...(rig.has(`${side}Shoulder`) ? [rig.index(`${side}Shoulder`)] : []), ...armOf(rig, side)];
}

/** How a figure bends to a prop: from `upright`, which is the motion beneath at that moment, to `bent`. */
export interface Bend {
  upright: Posture;
  bent: Posture;
  /** How far short the hands stay, in metres. */
  miss: number;
}

export function bendTo(rig: Rig, upright: Posture, grip: Grip, prop: Frame): Bend {
  const { posture: bent, misses } = stoop(rig, upright, reachesFor(grip, prop));
  const before = placeJoints(rig, upright);
  // An idle arm goes on hanging, and keeps level what it may be holding.
  for (const side of sides.filter((each) => grip.holds.every(({ hand }) => hand.side !== each))) {
    const [upper, lower] = armOf(rig, side);
    const above = placeJoints(rig, bent)[rig.joints[upper].parent].rotation;
    const [flexion, abduction, twist] = rig.anatomy.angles(
      upper,
      above.invert().multiply(before[upper].rotation),
    );
    // It swings out and bends as the figure sinks, to pass the knee and clear the floor.
    const sink = Math.max(0, upright.shift.y - bent.shift.y) / rig.hipHeight;
    bent.rotations[upper] = rig.anatomy.rotation(upper, [flexion, abduction + 0.35 * sink, twist]);
    const [elbow, , turn] = rig.anatomy.angles(lower, bent.rotations[lower]);
    bent.rotations[lower] = rig.anatomy.rotation(lower, [Math.max(elbow, 2 * sink), 0, turn]);
  }
  const looking = ['neck', 'head'].filter((name) => rig.has(name)).map((name) => rig.index(name));
  const head = placeJoints(rig, bent)[rig.index('head')];
  const way = within(head, prop).position.normalize();
  const glance = new Quaternion().slerp(
    new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), way),
    GLANCE / looking.length,
  );
  for (const joint of looking)
    bent.rotations[joint] = rig.anatomy.limit(joint, bent.rotations[joint].multiply(glance));
  return { upright, bent, miss: Math.max(...misses.slice(0, grip.holds.length)) };
}

/** Adds a share of a bend to a posture, whose feet stay as they were. The reaching arms are left alone. */
export function addBend(
  rig: Rig,
  posture: Posture,
  { upright, bent }: Bend,
  share: number,
  arms: readonly number[],
): void {
  const placed = placeJoints(rig, posture);
  posture.rotations.forEach((rotation, joint) => {
    if (arms.includes(joint)) return;
    const change = upright.rotations[joint].clone().invert().multiply(bent.rotations[joint]);
    rotation.multiply(new Quaternion().slerp(change, share));
  });
  posture.shift.addScaledVector(bent.shift.clone().sub(upright.shift), share);
  for (const leg of sides.map((side) => legOf(rig, side)))
    reachWithLimb(rig, posture, leg, placed[leg[2]].position, placed[leg[2]].rotation);
}

/** In mid-flight a hand gives way, where holding it to its path would jerk the arm at a joint's limit. */
const YIELDING = { position: 0.012, rotation: 0.003 };

/** Brings one hand to its place with the arm alone, from the arm that the posture has. Gives how far it misses. */
export function reachWithArm(rig: Rig, posture: Posture, { hand, wrist }: Reach, firmness = 1): number {
  const joints = armJoints(hand);
  const goals = (['position', 'rotation'] as const).map((part) => ({
    joint: hand.wrist,
    [part]: wrist[part],
    weight: YIELDING[part] ** (1 - firmness),
  }));
  const { posture: reached, misses } = solveIk(rig, posture, goals, {
    joints,
    stiffness: reachStiffness(rig),
    iterations: 20,
  });
  for (const joint of joints) posture.rotations[joint] = reached.rotations[joint];
  return Math.max(...misses);
}

/** How far the trunk stands out before the hips, at the heights where things are carried. */
function bellyDepth(rig: Rig): number {
  const { positions } = rig.rest;
  let front = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    const height = (positions[at + 1] - rig.floor) / rig.stature;
    if (height > 0.5 && height < 0.75 && Math.abs(positions[at]) < 0.08 * rig.stature)
      front = Math.max(front, positions[at + 2]);
  }
  return front;
}

/** A way to carry a prop, for a figure that stands at the origin facing +Z. */
export interface Carriage {
  posture: Posture;
  prop: Frame;
}

/** In metres: a prop is carried at least this far above where it stood, which clears its table. */
const ABOVE_TABLE = 0.06;

/**
 * Before the body, with the elbows bent, and as level as it stood. `facing` is the prop's turn as the figure saw it
 * when it took it, `radius` is how far it stands out towards the figure, and `height` is where it was.
 */
export function carriageFor(
  rig: Rig,
  grip: Grip,
  facing: Quaternion,
  radius: number,
  height: number,
): Carriage {
  const start = standingPosture(rig);
  const [{ hand, wrist }] = grip.holds;
  for (const { side } of grip.holds.map((hold) => hold.hand))
    setDegrees(rig, start, {
      [`${side}UpperArm`]: [2, armClearance(rig) + 2, -15],
      [`${side}LowerArm`]: [80, 0, -10],
      [`${side}Hand`]: [-8, 0, 0],
    });
  const placed = placeJoints(rig, start);
  const [shoulder, level] = [placed[armOf(rig, hand.side)[0]].position, placed[hand.wrist].position];
  const below = wrist.position.clone().applyQuaternion(facing).y;
  const position = new Vector3(
    grip.holds.length > 1 ? 0 : 0.9 * shoulder.x,
    MathUtils.clamp(height + ABOVE_TABLE, level.y - below - 0.02 * rig.stature, 0.7 * rig.stature),
    Math.max(bellyDepth(rig) + radius + 0.03, shoulder.z + 0.19 * rig.stature),
  );
  if (grip.holds.length > 1) {
    const prop = { position, rotation: facing };
    for (const reach of reachesFor(grip, prop)) reachWithArm(rig, start, reach);
    return { posture: start, prop };
  }
  const goal = {
    joint: hand.wrist,
    point: invert(wrist).position.add(rig.restPosition(`${hand.side}Hand`)),
    position,
    rotation: facing.clone().multiply(wrist.rotation),
    about: [new Vector3(1, 0, 0), new Vector3(0, 0, 1)],
  };
  const { posture } = solveIk(rig, start, [goal], {
    joints: armJoints(hand),
    stiffness: reachStiffness(rig),
  });
  return { posture, prop: compose(placeJoints(rig, posture)[hand.wrist], invert(wrist)) };
}
