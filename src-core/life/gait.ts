import { MathUtils } from 'three';
import { wrapAngle } from '../geometry/wrap-angle';
import type { Footing } from '../motion/posture';
import { cycleOf } from '../motion/walking/gait';
import { toActor, type ActorState, type Foot, type Gait, type Print } from './state';

const { clamp, smoothstep } = MathUtils;

/** The share of a cycle for which a foot is down, and the phase at which it is under the hip. */
export const [SUPPORT, UPRIGHT] = [0.6, 0.225];
const HIP_SHARE = 0.52;
/** The longest cycle, in statures: forwards, and to the side. A faster walker takes quicker steps. */
const [LONGEST_STRIDE, WIDEST_STRIDE] = [0.82, 0.33];

export type Walker = Pick<ActorState, 'x' | 'z' | 'heading' | 'velocity' | 'turning' | 'stature'>;

export const phaseOfFoot = (phase: number, foot: number): number => (phase + foot / 2) % 1;

export function standingGait({ x, z, heading }: Footing): Gait {
  const print = { x, z, heading, striding: 0 };
  const foot = { from: print, to: print, push: 0, strike: 0 };
  return { phase: 0.08, stepping: 0, feet: [foot, foot] };
}

/** The velocity to the walker's left, and ahead. */
export function ownVelocity({ heading, velocity }: Walker): [number, number] {
  const [left, , ahead] = toActor({ x: 0, z: 0, heading }, [velocity[0], 0, velocity[1]]);
  return [left, ahead];
}

function cycleSeconds(walker: Walker): number {
  const [left, ahead] = ownVelocity(walker);
  const { stature, turning } = walker;
  return Math.min(
    cycleOf(Math.hypot(left, ahead) / (HIP_SHARE * stature)).duration,
    1.06 - 0.13 * Math.min(2.5, Math.abs(turning)),
    1 / Math.hypot(ahead / (LONGEST_STRIDE * stature), left / (WIDEST_STRIDE * stature)),
  );
}

function printAfter(walker: Walker, seconds: number): Print {
  const { x, z, heading, velocity, turning } = walker;
  return {
    x: x + velocity[0] * seconds,
    z: z + velocity[1] * seconds,
    heading: heading + clamp(turning * seconds, -0.6, 0.6),
    striding: smoothstep(ownVelocity(walker)[1], 0.1, 0.7),
  };
}

/**
 * The gait after a walker has come to where it now is. A foot that is down stays on its print; one in the air aims at
 * where the walker will be. Stepping ends when both feet are beneath a walker who stands still.
 */
export function stepGait(gait: Gait, walker: Walker, seconds: number): Gait {
  const still = Math.hypot(...walker.velocity) < 0.03 && Math.abs(walker.turning) < 0.3;
  const beneath = ({ to }: Foot): boolean =>
    Math.hypot(to.x - walker.x, to.z - walker.z) < 0.06 &&
    Math.abs(wrapAngle(to.heading - walker.heading)) < 0.3;
  const resting = still && gait.phase % 0.5 < SUPPORT - 0.5 && gait.feet.every(beneath);
  const stepping = clamp(gait.stepping + (resting ? -3 : 4) * seconds, 0, 1);
  if (resting && !gait.stepping) return gait;

  const cycle = Math.max(0.3, cycleSeconds(walker));
  const phase = resting ? gait.phase : (gait.phase + seconds / cycle) % 1;
  const feet = gait.feet.map((foot, index): Foot => {
    const [before, now] = [phaseOfFoot(gait.phase, index), phaseOfFoot(phase, index)];
    const [aside, , lead] = toActor({ ...walker, heading: foot.to.heading }, [foot.to.x, 0, foot.to.z]);
    if (now < SUPPORT)
      return {
        ...foot,
        push: Math.min(1, Math.hypot(aside, Math.min(0, lead)) / (0.26 * walker.stature)),
        strike: resting ? foot.strike * stepping : foot.strike,
      };
    return {
      from: before < SUPPORT ? foot.to : foot.from,
      to: printAfter(walker, (1 - now + UPRIGHT) * cycle),
      push: foot.push,
      strike: clamp(ownVelocity(walker)[1] / 1.2, 0, 1),
    };
  });
  return { phase, stepping, feet: feet as Gait['feet'] };
}
