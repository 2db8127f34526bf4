import { MathUtils, Quaternion, Vector3 } from 'three';
import { centreOfMass, pin, type Goal } from '../ik/goal';
import { solveIk, stiffnessOf, type IkResult } from '../ik/solve';
import { armOf, legOf, limbLength, reachWithLimb } from '../limb';
import { copyPosture, placeJoints, setDegrees, type Posture } from '../posture';
import { sides, type Rig, type Side } from '../rig';
import type { Frame } from './frame';
import type { Hand } from './hand';

/** Where a hand is to be, in the scene. */
export interface Reach {
  hand: Hand;
  wrist: Frame;
}

const goalOf = ({ hand, wrist }: Reach): Goal => ({ joint: hand.wrist, ...wrist });

/** A wrist is bent last, since a hand holds best in line with its forearm. */
export function reachStiffness(rig: Rig): number[] {
  const stiffness = stiffnessOf(rig);
  for (const side of sides) {
    const [upper, lower, wrist] = armOf(rig, side);
    [stiffness[upper], stiffness[lower], stiffness[wrist]] = [2, 1.5, 4];
    if (rig.has(`${side}Shoulder`)) stiffness[rig.index(`${side}Shoulder`)] = 30;
    // Nobody bends the knees for a thing on a table.
    for (const joint of legOf(rig, side).slice(1)) stiffness[joint] = 25;
  }
  return stiffness;
}

/** People squat for what is well below their hands, where the least change of angles would have them bow on straight legs. */
function crouched(rig: Rig, posture: Posture, height: number): Posture {
  const placed = placeJoints(rig, posture);
  const arm = armOf(rig, 'right');
  const drop = placed[arm[0]].position.y - limbLength(rig, arm) - height - 0.04 * rig.stature;
  const crouch = copyPosture(posture);
  if (drop <= 0) return crouch;
  const sink = Math.min(0.75 * drop, 0.55 * rig.hipHeight);
  crouch.shift.add(new Vector3(0, -sink, -0.3 * sink).applyQuaternion(placed[0].rotation));
  crouch.rotations[0].multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), sink / rig.hipHeight));
  for (const side of sides) {
    const leg = legOf(rig, side);
    // The knees part, to let the trunk down between them.
    const [flexion, abduction, twist] = rig.anatomy.angles(leg[0], crouch.rotations[leg[0]]);
    crouch.rotations[leg[0]] = rig.anatomy.rotation(leg[0], [
      flexion,
      abduction,
      twist + (0.7 * sink) / rig.hipHeight,
    ]);
    reachWithLimb(rig, crouch, leg, placed[leg[2]].position, placed[leg[2]].rotation);
    crouch.rotations[leg[2]] = rig.anatomy.limit(leg[2], crouch.rotations[leg[2]]);
  }
  return crouch;
}

/** The whole body's posture for a reach, balanced over feet that stay where they are. The hands' misses come first. */
export function stoop(rig: Rig, posture: Posture, reaches: readonly Reach[], iterations?: number): IkResult {
  const placed = placeJoints(rig, posture);
  const feet = sides.map((side) => pin(placed, rig.index(`${side}Foot`)));
  const reference = crouched(rig, posture, Math.min(...reaches.map(({ wrist }) => wrist.position.y)));
  // An elbow that stays bent leaves the arm room to steer.
  for (const { hand } of reaches) setDegrees(rig, reference, { [`${hand.side}LowerArm`]: [50, 0, -10] });
  // The weight may go forward as far as the balls of the feet.
  const centre = centreOfMass(rig, placed);
  const towards = reaches[0].wrist.position.clone().sub(centre).setY(0);
  const lean = MathUtils.clamp(0.15 * (towards.length() - 0.15 * rig.stature), 0, 0.04 * rig.stature);
  const balance = centre.add(towards.setLength(lean));
  return solveIk(rig, reference, [...reaches.map(goalOf), ...feet], {
    balance,
    iterations,
    stiffness: reachStiffness(rig),
  });
}

/** How hard a reach is with one arm: its wrist's bend, its elbow's lift, the trunk's lean, and most of all a miss. */
export function effortOf(rig: Rig, from: Posture, { posture, misses }: IkResult, side: Side): number {
  const [upper, , wrist] = armOf(rig, side);
  const turn = (joint: number): number => posture.rotations[joint].angleTo(from.rotations[joint]);
  const [, lift] = rig.anatomy.angles(upper, posture.rotations[upper]);
  return 2 * turn(wrist) ** 2 + 2 * lift ** 2 + 8 * turn(rig.index('spine')) ** 2 + 50 * misses[0];
}
