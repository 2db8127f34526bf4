import { MathUtils, Vector3 } from 'three';
import { armOf, legOf, limbLength, reachWithLimb } from '../limb';
import {
  copyPosture,
  footingOf,
  mixPostures,
  movePosture,
  placeJoints,
  poseOf,
  setDegrees,
  standingPosture,
  type Posture,
} from '../posture';
import { sides, type Rig } from '../rig';
import type { Setting, Take } from '../take';
import { createWalk } from '../walking/schema';
import { walkFrom } from '../walking/take';
import { addDegrees, keepFeet } from './moves';
import { gestureValues, type Gesture } from './schema';

const { degToRad, smootherstep } = MathUtils;

/** The seconds that it takes to sit down, or to get up. */
const LOWERING = 2;
/** Flesh gives this many metres under a sitter. */
const GIVE = 0.008;
const ACROSS = new Vector3(1, 0, 0);

/** @param seated From 0, standing, to 1. */
function lowered(rig: Rig, shift: Vector3, seated: number): Posture {
  const posture = standingPosture(rig);
  const standing = placeJoints(rig, posture);
  // The trunk leans out over the feet until the seat has the weight, and then comes up.
  const down = smootherstep(seated, 0, 0.78);
  const lean = 38 * smootherstep(seated, 0, 0.55) * (1 - smootherstep(seated, 0.55, 1));
  posture.shift.set(0, shift.y * down ** 1.3, shift.z * down);
  posture.rotations[0].setFromAxisAngle(ACROSS, degToRad(0.75 * lean - 14 * down));
  addDegrees(rig, posture, {
    spine: [0.15 * lean + 11 * down, 0, 0],
    chest: [0.1 * lean + 5 * down, 0, 0],
    neck: [-0.3 * lean, 0, 0],
    head: [-0.25 * lean - 2 * down, 0, 0],
  });
  keepFeet(rig, posture, standing);
  return posture;
}

/** The root's move that puts the buttocks on the seat, with the knees a little ahead of the ankles. */
export function seatedShift(rig: Rig, seatHeight: number): Vector3 {
  const [hip, knee] = legOf(rig, 'left').map((joint) => new Vector3(...rig.joints[joint].position));
  const [thigh, names] = [hip.distanceTo(knee), rig.joints.map(({ name }) => name)];
  const shift = new Vector3(0, seatHeight + 0.1 - hip.y, 0);
  for (let pass = 0; pass < 2; pass++) {
    shift.z =
      0.12 * thigh - Math.sqrt(Math.max(0.1 * thigh ** 2, thigh ** 2 - (hip.y + shift.y - knee.y) ** 2));
    const points = rig.body.surface(poseOf(names, restHands(rig, lowered(rig, shift, 1)))).positions;
    let lowest = Infinity;
    for (let at = 0; at < points.length; at += 3)
      if (points[at + 2] < hip.z + shift.z + 0.2 * thigh) lowest = Math.min(lowest, points[at + 1]);
    shift.y += rig.floor + seatHeight - GIVE - lowest;
  }
  return shift;
}

/** Lays each hand on its thigh. */
function restHands(rig: Rig, posture: Posture): Posture {
  const thickness = (rig.body.tapes?.thigh?.value ?? 0.33 * rig.stature) / (2 * Math.PI);
  for (const side of sides) {
    setDegrees(rig, posture, {
      [`${side}UpperArm`]: [10, 22, -25],
      [`${side}LowerArm`]: [60, 0, -62],
      [`${side}Hand`]: [-8, 0, 0],
    });
    const [placed, [hip, knee], arm] = [placeJoints(rig, posture), legOf(rig, side), armOf(rig, side)];
    const along = placed[knee].position.clone().sub(placed[hip].position);
    const above = along
      .clone()
      .cross(ACROSS)
      .setLength(thickness + 0.022 * rig.stature);
    const wrist = posture.rotations[arm[2]];
    const way = above.addScaledVector(along, 0.42).add(placed[hip].position).sub(placed[arm[0]].position);
    // A soft minimum, so that the elbow does not snap as the thigh comes within reach.
    way.setLength((way.length() ** -16 + limbLength(rig, arm) ** -16) ** (-1 / 16));
    reachWithLimb(rig, posture, arm, way.add(placed[arm[0]].position), undefined, placed);
    posture.rotations[arm[2]] = wrist;
    // The palm lies along the thigh, and does not point into it.
    const forearm = placeJoints(rig, posture);
    const slope = forearm[arm[2]].position.sub(forearm[arm[1]].position).angleTo(along);
    setDegrees(rig, posture, { [`${side}Hand`]: [-0.8 * MathUtils.radToDeg(slope), 0, 0] });
  }
  return posture;
}

export function sitTake(gesture: Gesture, { rig }: Setting): Take {
  const { seconds, seatHeight } = gestureValues(gesture);
  const [shift, start] = [seatedShift(rig, seatHeight), footingOf(rig, standingPosture(rig))];
  const turn = gesture.turns ? walkFrom(rig, start, { ...createWalk([]), facing: Math.PI }) : undefined;
  const [turning, footing] = [turn?.duration ?? 0, { ...start, heading: turn ? Math.PI : 0 }];
  const duration = turning + seconds + LOWERING * (gesture.rises ? 2 : 1);
  return {
    duration,
    movable: true,
    postureAt(time) {
      if (turn && time < turning) return turn.postureAt(time);
      const seated = Math.min(
        1,
        (time - turning) / LOWERING,
        gesture.rises ? (duration - time) / LOWERING : 1,
      );
      const posture = lowered(rig, shift, seated);
      mixPostures(posture, restHands(rig, copyPosture(posture)), smootherstep(seated, 0.05, 0.6));
      return movePosture(rig, posture, start, footing);
    },
  };
}
