import { MathUtils } from 'three';
import type { JointAngles } from '../anatomy';
import type { HandPose, Touchables } from './fit';
import { mixFingers, type Fingers, type Hand } from './hand';
import { tangentTo, type Solid } from './solid';

/** A sensor is active once it is this near, in metres. */
const TOUCH = 0.0008;
/** In radians. */
const CURL = 0.12;
const STEPS = 40;
/** A joint that touches nothing stops at this many times its planned way. */
const FURTHEST = 1.6;

/** A hand's way from open to closed. */
export interface Closing {
  open: Fingers;
  planned: Fingers;
  /** For each phalanx, the share of the way from `open` to `planned` at which it stops. */
  stops: number[];
}

function fingersAt(hand: Hand, { open, planned, stops }: Closing, progress: number): Fingers {
  return mixFingers(open, planned, (phalanx) => Math.min(progress, stops[phalanx])).map((angles, phalanx) => {
    const ranges = hand.rig.anatomy.ranges(hand.phalanges[phalanx].joint);
    return angles.map((angle, axis) => MathUtils.clamp(angle, ...ranges[axis])) as JointAngles;
  });
}

/** At a share of the time that the closing takes. */
export const closedFingers = (hand: Hand, closing: Closing, share = 1): Fingers =>
  fingersAt(hand, closing, share * Math.max(1, ...closing.stops));

/**
 * The multi-sensor hand (Huang and others, 1995). All joints close together; an active sensor stops the joints above
 * it, while those further out go on. A digit that is not meant to touch goes no further than planned.
 */
export function closeHand(
  hand: Hand,
  open: Fingers,
  { wrist, fingers }: HandPose,
  { thing, radii }: Touchables,
  tips: number[],
): Closing {
  const { phalanges, sensors } = hand;
  const touching = tips.map((tip) => phalanges[sensors[tip].phalanx].digit);
  const stops = phalanges.map(({ digit }): number => (touching.includes(digit) ? FURTHEST : 1));
  const closing = { open, planned: fingers, stops };
  const gapsAt = (progress: number): number[] =>
    hand.centres(wrist, fingersAt(hand, closing, progress)).map((centre, sensor) => {
      const isMoving = stops[sensors[sensor].phalanx] >= progress - 1 / STEPS;
      return isMoving ? thing(centre) - radii[sensor] : Infinity;
    });
  let before = gapsAt(0);
  for (let step = 1; step <= FURTHEST * STEPS; step++) {
    const gaps = gapsAt(step / STEPS);
    sensors.forEach(({ phalanx }, sensor) => {
      if (gaps[sensor] >= TOUCH || gaps[sensor] >= before[sensor] - 1e-5) return;
      const within = MathUtils.clamp(MathUtils.inverseLerp(before[sensor], gaps[sensor], TOUCH), 0, 1);
      for (let above = phalanx - phalanges[phalanx].level; above <= phalanx; above++)
        stops[above] = Math.min(stops[above], (step - 1 + within) / STEPS);
    });
    before = gaps;
  }
  return closing;
}

/** A finger that is stopped early by a sensor near its root has further to curl than was planned, so its free joints are sent on. */
export function closeFully(
  hand: Hand,
  open: Fingers,
  planned: HandPose,
  around: Touchables,
  tips: number[],
): Closing {
  const pose = { wrist: planned.wrist, fingers: planned.fingers.map((angles): JointAngles => [...angles]) };
  for (let round = 0; ; round++) {
    const closing = closeHand(hand, open, pose, around, tips);
    const closed = { ...pose, fingers: closedFingers(hand, closing) };
    const [centres, radii] = [
      hand.centres(closed.wrist, closed.fingers),
      radiiAgainst(hand, closed, around.thing),
    ];
    const gaps = tips.map((tip) => around.thing(centres[tip]) - radii[tip]);
    if (round === 3 || gaps.every((gap) => gap > 0 && gap < 2 * TOUCH)) return closing;
    around = { ...around, radii };
    for (const tip of tips.filter((_, index) => gaps[index] >= 2 * TOUCH)) {
      const last = hand.sensors[tip].phalanx;
      for (const phalanx of [last - 1, last])
        if (closing.stops[phalanx] > closing.stops[last - 2]) pose.fingers[phalanx][0] += CURL;
    }
  }
}

/** Skin is no sphere. These are the radii at which each sensor is as far from the thing as its patch of skin is. */
export function radiiAgainst(hand: Hand, { wrist, fingers }: HandPose, thing: Solid): number[] {
  const [centres, skin] = [hand.centres(wrist, fingers), hand.skin(wrist, fingers)];
  return hand.sensors.map(({ radius, vertices, swell }, sensor) => {
    const distance = thing(centres[sensor]);
    if (distance > 2 * radius + 0.01) return radius;
    // Only the half that faces the thing can be nearest to it.
    const plane = tangentTo(thing, centres[sensor]);
    const facing = vertices.map((vertex) => skin[vertex]).filter((point) => plane(point) < distance);
    return distance - Math.min(distance, ...facing.map(thing)) + swell;
  });
}
