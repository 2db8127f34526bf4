import { MathUtils, Vector3 } from 'three';
import { turnAboutVertical, type Footing } from '../posture';
import { WEIGHT_SHIFT, type Course } from './course';
import { toeOut } from './gait';
import type { Leg } from './leg';
import type { Style, Walk } from './schema';

/** The ankle passes under the hip at this phase. */
const UPRIGHT = 0.22;
/** A cycle's length at free speed, in hip heights. */
const FREE_STRIDE = 1.6;

/** One stay of a foot on the floor. */
export interface Footstep {
  /** When the heel strikes; for a foot that stands from the start, when it would have. */
  time: number;
  print: Footing;
  /** How far the foot lands ahead of the walker and is left behind, each against what it is at free speed. */
  ahead: number;
  behind: number;
  /** It is there from the start, or stays to the end. */
  first: boolean;
  last: boolean;
}

export interface Pace {
  hipHeight: number;
  duration: number;
  support: number;
}

/** For each leg, its footsteps in order. The legs take turns at an even pace, and each lands where the course will be. */
export function planFootsteps(
  legs: Leg[],
  course: Course,
  walk: Walk,
  style: Style,
  pace: Pace,
): Footstep[][] {
  const { hipHeight, duration, support } = pace;
  const printAt = ({ stance, side }: Leg, time: number): Footing => {
    const [{ x, z, heading }, velocity] = [course.at(time), course.speedAt(time) / hipHeight];
    const striding = MathUtils.smoothstep(velocity, 0, 0.6);
    const offset = new Vector3(
      stance.x * MathUtils.lerp(1, style.stepWidth, striding),
      0,
      stance.z,
    ).applyQuaternion(turnAboutVertical(heading));
    const turn = (side === 'left' ? 1 : -1) * (MathUtils.degToRad(toeOut(velocity)) + style.toeOut);
    return {
      x: x + offset.x,
      z: z + offset.z,
      heading: heading + MathUtils.lerp(stance.heading, turn, striding),
    };
  };
  const lead = (print: Footing, time: number): number => {
    const { x, z } = course.at(time);
    return (
      ((print.x - x) * Math.sin(print.heading) + (print.z - z) * Math.cos(print.heading)) /
      (FREE_STRIDE * hipHeight)
    );
  };

  // The foot on the inside of the first turn goes first.
  const leader = course.firstTurn < -0.1 ? 1 : 0;
  const firstStrike = walk.starts ? WEIGHT_SHIFT + (1 - support) * duration : -duration;
  return legs.map((leg, index) => {
    const steps: Footstep[] = [];
    for (
      let time = firstStrike - (index === leader ? 1 : 0.5) * duration;
      !steps.at(-1)?.last;
      time += duration
    ) {
      const first = steps.length === 0;
      const under = first && walk.starts ? -duration : time + UPRIGHT * duration;
      // So little of the way may be left that another step would be a shuffle.
      const last = !first && under > course.duration + (walk.stops ? -0.5 : 2 * duration);
      const print = printAt(leg, last && walk.stops ? course.duration + duration : under);
      const [ahead, behind] = [
        lead(print, time) / UPRIGHT,
        lead(print, time + support * duration) / (UPRIGHT - support),
      ];
      steps.push({
        time,
        print,
        first,
        last,
        ahead: MathUtils.clamp(ahead, 0, 1.3),
        behind: MathUtils.clamp(behind, 0, 1.3),
      });
    }
    return steps;
  });
}
