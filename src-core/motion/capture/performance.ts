import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../body/body';
import { ROOT_SHIFT, type PosedJoint } from '../../body/pose';
import { turnJoints, type Placed } from '../../devices/targets';
import { wrapAngle } from '../../geometry/wrap-angle';
import type { Goal } from '../ik/goal';
import { solveIk, withAncestors } from '../ik/solve';
import { legOf, reachWithLimb } from '../limb';
import {
  copyPosture,
  footingOf,
  movePosture,
  placeJoints,
  postureOf,
  type Footing,
  type Posture,
} from '../posture';
import { sides, type Rig } from '../rig';
import { Stepper } from './stepper';

/** With the pelvis untracked: how far in hip heights, and in radians, the head goes before the body comes after it. */
const [LEANING, LOOKING] = [0.25, 0.8];

/** Where goals conflict, the feet hold, and then the pelvis. */
const weightOf = (joint: string): number => (joint.endsWith('Foot') ? 10 : joint === 'hips' ? 5 : 1);

const placeOf = (drive: number[]): PosedJoint => ({
  rotation: new Quaternion().fromArray(drive).normalize(),
  position: new Vector3().fromArray(drive, 4),
});

/** A whole figure from a few sensors, moment after moment. What is not tracked is filled in. */
export class Performance {
  private readonly start: Pose;
  private readonly placed: PosedJoint[];
  private readonly origin: Footing;
  private readonly footing: Footing;
  private readonly stepper: Stepper;
  private readonly legs: number[];
  private last?: Posture;

  /** @param pose The figure's when the sensors took it over. */
  constructor(
    private readonly rig: Rig,
    pose: Pose,
  ) {
    rig.requireHumanoid('live capture');
    const posture = postureOf(rig, pose);
    this.start = { ...pose, [ROOT_SHIFT]: posture.shift.toArray() };
    this.placed = placeJoints(rig, posture);
    this.origin = footingOf(rig, posture);
    this.footing = { ...this.origin };
    this.legs = [0, ...sides.flatMap((side) => legOf(rig, side))];
    this.stepper = new Stepper(rig.hipHeight);
  }

  /** Brings the figure's place on the floor along with the best witness of it: the pelvis, both feet, or the head. */
  private follow(tracked: Map<string, PosedJoint>): void {
    const { rig, origin, footing } = this;
    const witnesses = [['hips'], ['leftFoot', 'rightFoot'], ['head']].find((names) =>
      names.every((name) => tracked.has(name)),
    );
    if (!witnesses) return;
    const way = new Vector3(origin.x - footing.x, 0, origin.z - footing.z);
    let turn = 0;
    for (const name of witnesses) {
      const [now, then] = [tracked.get(name)!, this.placed[rig.index(name)]];
      const { y, w } = now.rotation.clone().multiply(then.rotation.clone().invert());
      way.addScaledVector(now.position.clone().sub(then.position).setY(0), 1 / witnesses.length);
      turn += wrapAngle(origin.heading + 2 * Math.atan2(y, w) - footing.heading) / witnesses.length;
    }
    const slack = Number(witnesses[0] === 'head');
    way.sub(way.clone().clampLength(0, slack * LEANING * rig.hipHeight));
    footing.x += way.x;
    footing.z += way.z;
    footing.heading += turn - MathUtils.clamp(turn, -slack * LOOKING, slack * LOOKING);
  }

  /** Puts the pelvis where it is tracked, or else lowers it with the head, and bends the legs to the feet. */
  private stand(posture: Posture, tracked: Map<string, PosedJoint>): void {
    const { rig } = this;
    const [hips, head] = [tracked.get('hips'), tracked.get('head')];
    if (hips) {
      posture.shift.subVectors(hips.position, rig.restPosition('hips'));
      posture.rotations[0].copy(hips.rotation);
    } else if (head)
      posture.shift.y += 0.7 * Math.min(0, head.position.y - this.placed[rig.index('head')].position.y);
    for (const side of sides) {
      const { position, rotation } = tracked.get(`${side}Foot`)!;
      reachWithLimb(rig, posture, legOf(rig, side), position, rotation);
    }
  }

  /** @param placed The latest of each of this figure's targets. */
  next(placed: Placed[], time: number): Posture {
    const { rig } = this;
    const pose = { ...this.start };
    turnJoints(rig.joints, pose, placed);
    const posture = postureOf(rig, pose);
    const [tracked, goals] = [new Map<string, PosedJoint>(), [] as Goal[]];
    for (const { target, drive } of placed) {
      if (target.kind === 'tracked' && rig.has(target.joint)) tracked.set(target.joint, placeOf(drive));
      if (target.kind === 'joint' && rig.has(target.joint))
        goals.push({ joint: rig.index(target.joint), rotation: placeOf(drive).rotation });
    }
    if (!tracked.size) return posture;

    this.follow(tracked);
    const standing = placeJoints(rig, movePosture(rig, posture, this.origin, this.footing));
    const free = sides.map((side) => `${side}Foot`).filter((name) => !tracked.has(name));
    const feet = this.stepper.next(
      free.map((name) => standing[rig.index(name)]),
      time,
    );
    free.forEach((name, foot) => tracked.set(name, feet[foot]));
    this.stand(posture, tracked);
    for (const [name, place] of tracked)
      goals.push({ joint: rig.index(name), ...place, weight: weightOf(name) });
    // Trunk and arms go on from the last answer, so that an elbow does not flit between equal ones.
    const start = copyPosture(posture);
    for (const joint of withAncestors(
      rig,
      goals.map((goal) => goal.joint),
    ).filter((each) => !this.legs.includes(each)))
      start.rotations[joint].copy((this.last ?? posture).rotations[joint]);
    this.last = solveIk(rig, start, goals, { reference: posture, iterations: this.last ? 15 : 60 }).posture;
    return copyPosture(this.last);
  }
}
