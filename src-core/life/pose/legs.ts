import { MathUtils, type Vector3 } from 'three';
import { wrapAngle } from '../../geometry/wrap-angle';
import type { Footing } from '../../motion/posture';
import { MEASURED, toeOut } from '../../motion/walking/gait';
import type { Leg } from '../../motion/walking/leg';
import type { FootState } from '../../motion/walking/legwork';
import { phaseOfFoot, SUPPORT } from '../gait';
import { fromActor, type Gait, type Print } from '../state';

const { degToRad, lerp, smoothstep } = MathUtils;

/** The phases by which the sole is down, and at which the heel may rise. */
const [FLAT, HEEL_RISE] = [0.085, 0.3];
const [TIPTOE, LANDING] = [degToRad(56), degToRad(MEASURED.pitchAtStrike)];
const STEP_WIDTH = 0.65;

/** `lift` is how far its swing has raised it. The pelvis takes no account of that, or it would spring up as a foot leaves. */
export type PlacedFoot = FootState & { lift: number };

function printOf({ stance, side }: Leg, print: Print): Footing {
  const [x, , z] = fromActor(print, [stance.x * lerp(1, STEP_WIDTH, print.striding), 0, stance.z]);
  const turn = (side === 'left' ? 1 : -1) * degToRad(toeOut(1.3));
  return { x, z, heading: print.heading + lerp(stance.heading, turn, print.striding) };
}

/** A foot that is down rocks on its print from heel to ball; one in the air arcs to the next, clear of the floor. */
export function footOf(leg: Leg, gait: Gait, index: number, hipHeight: number): PlacedFoot {
  const [{ from, to, push, strike }, phase] = [gait.feet[index], phaseOfFoot(gait.phase, index)];
  const print = printOf(leg, to);
  if (phase < SUPPORT) {
    const [landing, leaving] = [
      Math.max(0, 1 - phase / FLAT),
      Math.max(0, phase - HEEL_RISE) / (SUPPORT - HEEL_RISE),
    ];
    const pitch = LANDING * strike * landing ** 2 * (2 - landing) - TIPTOE * push * leaving ** 1.7;
    return {
      ankle: leg.ankleOn(print, pitch),
      heading: print.heading,
      pitch,
      toeLift: Math.max(0, -pitch),
      lift: 0,
    };
  }
  const [share, left] = [(phase - SUPPORT) / (1 - SUPPORT), printOf(leg, from)];
  const [first, last] = [-TIPTOE * push, LANDING * strike];
  const [start, end] = [leg.ankleOn(left, first), leg.ankleOn(print, last)];
  const pitch =
    lerp(first, last, smoothstep(share, 0.1, 0.95)) +
    0.3 * first * Math.sin(Math.PI * Math.min(1, share / 0.4));
  const toeLift = -first * (1 - smoothstep(share, 0, 0.55));
  // The ankle is already moving as the toes leave, so the way does not start from rest.
  const ankle = start
    .clone()
    .lerp(end, smoothstep(share ** 1.15, 0, 1) + 0.9 * push * share * (1 - share) ** 3);
  const lift = 0.44 * hipHeight * share * (1 - share) ** 2;
  ankle.y = Math.max(
    lerp(start.y, end.y, smoothstep(share, 0.1, 0.8)) + lift,
    leg.leastHeight(pitch, toeLift) + 0.012 * hipHeight * Math.sin(Math.PI * share),
  );
  const heading = left.heading + smoothstep(share, 0, 1) * wrapAngle(print.heading - left.heading);
  return { ankle, heading, pitch, toeLift, lift };
}

/** The highest that the root may be for both legs to reach their feet, rounded off where one leg takes over from the other. */
export function rootHeight(
  legs: Leg[],
  feet: PlacedFoot[],
  hips: Vector3[],
  knee: number,
  highest: number,
): number {
  const heights = legs.map((leg, index) => {
    const [way, span] = [hips[index].clone().sub(feet[index].ankle), leg.span(knee)];
    return Math.sqrt(Math.max(span ** 2 - way.x ** 2 - way.z ** 2, span ** 2 / 4)) - way.y - feet[index].lift;
  });
  const softness = 0.004;
  return (
    highest -
    softness * Math.log(heights.reduce((sum, each) => sum + Math.exp((highest - each) / softness), 1))
  );
}
