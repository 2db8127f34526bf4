import { Line3, MathUtils, Vector3, type Box3 } from 'three';
import { legOf } from '../limb';
import { carriedPoint, footingOf, placeJoints, turnAboutVertical, type Posture } from '../posture';
import { sides, type Rig } from '../rig';
import type { Setting } from '../take';
import { closedFingers } from './closing';
import { addBend, armJoints, bendTo, reachWithArm, type Bend, type Carriage } from './figure';
import type { HandPose } from './fit';
import { compose, invert, pointFrom, type Frame } from './frame';
import type { Grip, Hold } from './grip';
import { approach, clearest, detourFor, ease, lifting, LIFTS, SHARES, type Detour, type Lift } from './path';
import { placedSolid, type Form, type Solid } from './solid';

/** All that is settled for a strip before it moves. */
export interface Errand extends Pick<Setting, 'rig' | 'beneath'> {
  form: Form;
  obstacles: Solid;
  grip: Grip;
  carriage: Carriage;
}

/** When the hand is empty, at the prop and open, closed on it, and carrying it. They fall, for setting it down. */
export type Stages = [empty: number, open: number, closed: number, carrying: number];

/** The hand's call at a place, to take the prop from it or, backwards, to leave it there. */
export interface Visit {
  prop: Frame;
  times: Stages;
  bend: Bend;
  detours: Detour[];
  lift: Lift;
}

/** In statures. */
const LEG_RADIUS = 0.045;

const handIn = ({ hand }: Hold, posture: Posture): HandPose => ({
  wrist: placeJoints(hand.rig, posture)[hand.wrist],
  fingers: hand.fingersIn(posture),
});

const propIn = (hold: Hold, posture: Posture): Frame =>
  compose(handIn(hold, posture).wrist, invert(hold.wrist));

/** It goes with the pelvis, but turns only about the vertical, so that a cup does not spill. */
function carriedAt({ rig, carriage }: Errand, posture: Posture): Frame {
  return {
    position: carriedPoint(rig, placeJoints(rig, posture), 0, carriage.prop.position),
    rotation: turnAboutVertical(footingOf(rig, posture).heading).multiply(carriage.prop.rotation),
  };
}

const sharesAt = (times: Stages, time: number): number[] =>
  [0, 1, 2].map((stage) =>
    MathUtils.clamp(MathUtils.inverseLerp(times[stage], times[stage + 1], time), 0, 1),
  );

/** The joints blended towards the bend and on to the carriage. Its hands' arcs are always in reach, so the true paths start from them. */
function sketch({ rig, beneath, grip, carriage }: Errand, bend: Bend, times: Stages, time: number): Posture {
  const [reach, , lift] = sharesAt(times, time);
  const [posture, arms] = [beneath(time), grip.holds.flatMap(({ hand }) => armJoints(hand))];
  const [there, away] = [ease(reach, 0, 0.92), ease(lift)];
  if (lift < 1) addBend(rig, posture, bend, there * (1 - away), arms);
  for (const joint of arms)
    posture.rotations[joint]
      .slerp(bend.bent.rotations[joint], there)
      .slerp(carriage.posture.rotations[joint], away);
  return posture;
}

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );
}

function thighsOf(rig: Rig, posture: Posture): Line3[] {
  const placed = placeJoints(rig, posture);
  return sides.map(
    (side) =>
      new Line3(
        ...legOf(rig, side)
          .slice(0, 2)
          .map((joint) => placed[joint].position),
      ),
  );
}

/** The least swerve by which the prop passes the obstacles and the figure's own knees. */
function liftFor(errand: Errand, prop: Frame, postures: Posture[]): Lift {
  const { rig, grip, form, obstacles } = errand;
  const corners = cornersOf(form.bounds);
  const depthAmong = (frame: Frame): number =>
    Math.max(0, ...corners.map((corner) => -obstacles(pointFrom(frame, corner))));
  const steps = postures.map((posture) => ({
    sketched: propIn(grip.holds[0], posture),
    carried: carriedAt(errand, posture),
    legs: thighsOf(rig, posture).flatMap((thigh) =>
      [0.3, 0.65, 1].map((along) => thigh.at(along, new Vector3())),
    ),
    heading: footingOf(rig, posture).heading,
  }));
  const atEnds = Math.max(depthAmong(prop), depthAmong(steps.at(-1)!.carried)) + 1e-3;
  return clearest(LIFTS, (lift, step) => {
    const { sketched, carried, legs, heading } = steps[step];
    const frame = lifting(prop, sketched, carried, heading, lift, SHARES[step]);
    const inLegs = legs.map(
      (point) => LEG_RADIUS * rig.stature - form.bounds.distanceToPoint(pointFrom(invert(frame), point)),
    );
    return Math.max(0, depthAmong(frame) - atEnds, ...inLegs);
  });
}

export function planVisit(errand: Errand, prop: Frame, times: Stages): Visit {
  const { rig, beneath, grip, form, obstacles } = errand;
  const bend = bendTo(rig, beneath((times[1] + times[2]) / 2), grip, prop);
  const [reaching, lifted] = [0, 2].map((stage) =>
    SHARES.map((share) => sketch(errand, bend, times, MathUtils.lerp(times[stage], times[stage + 1], share))),
  );
  const thing = placedSolid(form.solid, prop);
  const detours = grip.holds.map((hold) =>
    detourFor(
      reaching.map((posture) => handIn(hold, posture)),
      hold,
      prop,
      thing,
      obstacles,
    ),
  );
  return { prop, times, bend, detours, lift: liftFor(errand, prop, lifted) };
}

/** The posture at a time within a visit or past its carrying end, and how far the hands miss their places. */
export function during(errand: Errand, visit: Visit, time: number): { posture: Posture; miss: number } {
  const [{ rig, beneath, grip }, { prop, bend, times }] = [errand, visit];
  const [reach, close, lift] = sharesAt(times, time);
  if (reach === 0) return { posture: beneath(time), miss: 0 };
  const posture = sketch(errand, bend, times, time);
  const { heading } = footingOf(rig, posture);
  let held = lifting(
    prop,
    propIn(grip.holds[0], posture),
    carriedAt(errand, posture),
    heading,
    visit.lift,
    lift,
  );
  const firmness = ease(reach, 0.6, 1) - ease(lift, 0, 0.25);
  const misses = grip.holds.map((hold, index) => {
    const { hand } = hold;
    const { wrist, fingers } =
      reach < 1
        ? approach(handIn(hold, posture), hold, prop, visit.detours[index], reach)
        : { wrist: compose(held, hold.wrist), fingers: closedFingers(hand, hold.closing, ease(close)) };
    hand.setFingers(posture, fingers);
    const miss = reachWithArm(rig, posture, { hand, wrist }, index && reach === 1 ? 1 : firmness);
    // The prop goes with the first hand, so the second follows where that has really got to.
    if (!index) held = propIn(hold, posture);
    return miss;
  });
  return { posture, miss: Math.max(...misses) };
}
