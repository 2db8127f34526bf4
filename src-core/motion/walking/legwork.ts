import { MathUtils, type Vector3 } from 'three';
import { valueAt } from '../keys/curve';
import { indexAt } from './course';
import type { Footstep, Pace } from './footsteps';
import { curveThrough, MEASURED } from './gait';
import type { Leg } from './leg';
import type { Bearing } from './pelvis';
import type { Style } from './schema';

const { degToRad, lerp, smoothstep } = MathUtils;

/** The phases at which the sole is down, the knee has taken the weight, the heel may rise, and the knee is straightest. */
const [FLAT, LOADED, HEEL_RISE, UPRIGHT] = [0.085, 0.13, 0.27, 0.41];
const TIPTOE = degToRad(52);
/** In degrees: a step on the spot lands on a knee that is bent so far. */
const SOFT_KNEE = 13;
/** The seconds over which a rate is taken. */
const MOMENT = 1e-3;

export interface FootState {
  ankle: Vector3;
  heading: number;
  pitch: number;
  toeLift: number;
}

interface Swing {
  start: number;
  at(time: number): FootState;
}

const landingKnee = ({ ahead }: Footstep): number =>
  lerp(SOFT_KNEE, MEASURED.kneeAtStrike, Math.min(1, ahead));

/** Where something that holds at first stops holding. */
function bisect(low: number, high: number, holds: (value: number) => boolean): number {
  for (let halving = 0; halving < 24; halving++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The cubic from one value and rate to another, over a span of time. */
function bridge(
  from: number,
  to: number,
  start: (time: number) => number,
  end: (time: number) => number,
): (time: number) => number {
  const keys = [
    { time: from, value: start(from), slope: (start(from) - start(from - MOMENT)) / MOMENT },
    { time: to, value: end(to), slope: (end(to + MOMENT) - end(to)) / MOMENT },
  ];
  return (time) => valueAt(keys, time);
}

/**
 * Makes the knees follow their measured curve while the feet stay planted. The leg that has just landed sets the
 * pelvis's height; the one behind lifts its heel as far as its knee needs; the one in the air hangs as low as its knee lets it.
 */
export class Legwork {
  private readonly heights: { time: number; at(time: number): number }[] = [];
  private readonly swings = new Map<Footstep, Swing>();

  /** @param standing The root's height at rest. */
  constructor(
    private readonly legs: Leg[],
    private readonly steps: Footstep[][],
    private readonly pace: Pace,
    private readonly style: Style,
    private readonly bearingAt: (time: number) => Bearing,
    standing: number,
    duration: number,
  ) {
    const landings = steps
      .flatMap((own, side) => own.slice(1).map((step) => ({ step, leg: legs[side] })))
      .sort((a, b) => a.step.time - b.step.time);
    let [since, before] = [Math.min(0, landings[0].step.time - 0.1), (_: number): number => standing];
    for (const { step, leg } of landings) {
      const carried = (time: number): number =>
        this.heightOver(leg, this.landingAnkle(leg, step, time), this.stanceKnee(step, time), time);
      // The pelvis has only begun to rise as the heel strikes, and the knee takes up the rest.
      const [loaded, lowest] = [
        step.time + (LOADED + 0.05) * pace.duration,
        (time: number): number => lerp(carried(step.time), carried(time), 0.3),
      ];
      this.heights.push(
        { time: since, at: bridge(since, step.time, before, lowest) },
        { time: step.time, at: bridge(step.time, loaded, lowest, carried) },
        { time: loaded, at: carried },
      );
      [since, before] = [step.time + HEEL_RISE * pace.duration, carried];
    }
    this.heights.push({
      time: since,
      at: bridge(since, Math.max(duration, since + 0.1), before, () => standing),
    });
  }

  /** The root's. */
  heightAt(time: number): number {
    return this.heights[indexAt(this.heights, time)].at(time);
  }

  footAt(side: number, time: number): FootState {
    const [leg, steps] = [this.legs[side], this.steps[side]];
    const index = indexAt(steps, time);
    const step = steps[index];
    if (!step.last && !this.swings.has(step)) this.swings.set(step, this.swing(leg, step, steps[index + 1]));
    const swing = this.swings.get(step);
    return swing && time > swing.start ? swing.at(time) : this.planted(leg, step, time);
  }

  /** A foot leaves at the end of its support, or sooner if a long stride has tipped it as far as toes bend. */
  private liftOff(leg: Leg, step: Footstep): number {
    const [earliest, latest] = [0.5, this.pace.support].map(
      (phase) => step.time + phase * this.pace.duration,
    );
    return bisect(earliest, latest, (time) => this.planted(leg, step, time).pitch > -TIPTOE);
  }

  private phaseOf(step: Footstep, time: number): number {
    return (time - step.time) / this.pace.duration;
  }

  private hipAt(leg: Leg, time: number, height: number): Vector3 {
    const { position, rotation } = this.bearingAt(time);
    return leg.hip.clone().applyQuaternion(rotation).add({ x: position.x, y: height, z: position.z });
  }

  /** How high the root is when a leg with that bend stands on `ankle`. */
  private heightOver(leg: Leg, ankle: Vector3, knee: number, time: number): number {
    const way = this.hipAt(leg, time, 0).sub(ankle);
    const span = leg.span(knee);
    return Math.sqrt(Math.max(span ** 2 - way.x ** 2 - way.z ** 2, span ** 2 / 4)) - way.y;
  }

  private kneeOf(degrees: number, time: number): number {
    return degToRad(degrees) + this.style.crouch * this.bearingAt(time).stepping;
  }

  private stanceKnee(step: Footstep, time: number): number {
    const { kneeLoaded, kneeUpright, kneeAtToeOff } = MEASURED;
    const { support } = this.pace;
    const loaded = lerp(SOFT_KNEE, kneeLoaded, this.style.spring * step.ahead ** 2);
    const atToeOff = step.last ? kneeUpright : lerp(20, kneeAtToeOff, Math.min(1, step.behind));
    // The last point only keeps the knee bending as the foot leaves.
    const curve = curveThrough([
      [0, landingKnee(step)],
      [LOADED, loaded],
      [UPRIGHT, kneeUpright],
      [support - 0.1, lerp(kneeUpright, atToeOff, 0.25)],
      [support, atToeOff],
      [support + 0.1, lerp(kneeUpright, atToeOff, 1.7)],
    ]);
    return this.kneeOf(curve(this.phaseOf(step, time)), time);
  }

  private landingPitch(step: Footstep, time: number): number {
    const left = Math.max(0, 1 - this.phaseOf(step, time) / FLAT);
    return step.first ? 0 : degToRad(MEASURED.pitchAtStrike) * step.ahead * left ** 2 * (2 - left);
  }

  private landingAnkle(leg: Leg, step: Footstep, time: number): Vector3 {
    return leg.ankleOn(step.print, this.landingPitch(step, time));
  }

  private planted(leg: Leg, step: Footstep, time: number): FootState {
    let pitch = this.landingPitch(step, time);
    if (this.phaseOf(step, time) > HEEL_RISE && !step.last) {
      const [hip, span] = [this.hipAt(leg, time, this.heightAt(time)), leg.span(this.stanceKnee(step, time))];
      const rise = bisect(0, TIPTOE + 0.1, (angle) => leg.ankleOn(step.print, -angle).distanceTo(hip) > span);
      pitch = -rise * (step.first ? smoothstep(time, 0, 0.2) : 1);
    }
    return {
      ankle: leg.ankleOn(step.print, pitch),
      heading: step.print.heading,
      pitch,
      toeLift: Math.max(0, -pitch),
    };
  }

  private swing(leg: Leg, from: Footstep, to: Footstep): Swing {
    const [start, end] = [this.liftOff(leg, from), to.time];
    const leaving = (time: number): FootState => this.planted(leg, from, time);
    const landing = (time: number): FootState => this.planted(leg, to, time);
    const across = (value: (foot: FootState, time: number) => number): ((time: number) => number) =>
      bridge(
        start,
        end,
        (time) => value(leaving(time), time),
        (time) => value(landing(time), time),
      );
    const [x, z, heading] = [
      across(({ ankle }) => ankle.x),
      across(({ ankle }) => ankle.z),
      across((foot) => foot.heading),
    ];

    const [first, last] = [leaving(start), landing(end)];
    const vigour = Math.min(1, (from.behind + to.ahead) / 1.5);
    const highest = lerp(38, MEASURED.kneeInSwing, vigour);
    const atToeOff = MathUtils.radToDeg(this.stanceKnee(from, start) - this.kneeOf(0, start));
    const knee = curveThrough([
      [-0.25, 0.3 * atToeOff],
      [0, atToeOff],
      [lerp(0.42, 0.32, vigour), highest],
      [lerp(0.72, 0.63, vigour), 0.62 * highest],
      [1, landingKnee(to)],
    ]);
    const pitch = curveThrough([
      [-0.1, 0.55 * first.pitch],
      [0, first.pitch],
      [0.15, 1.35 * first.pitch],
      [0.68, 0.06 * first.pitch],
      [0.92, last.pitch],
      [1, last.pitch],
    ]);
    const shareOf = (time: number): number => (time - start) / (end - start);
    const hanging = (time: number): number =>
      this.heightAt(time) -
      this.heightOver(
        leg,
        first.ankle.clone().set(x(time), 0, z(time)),
        this.kneeOf(knee(shareOf(time)), time),
        time,
      );
    const [missedFirst, missedLast] = [first.ankle.y - hanging(start), last.ankle.y - hanging(end)];

    const at = (time: number): FootState => {
      const share = shareOf(time);
      const foot = {
        heading: heading(time),
        pitch: pitch(share),
        toeLift: first.toeLift * (1 - smoothstep(share, 0, 0.55)),
      };
      const height = hanging(time) + lerp(missedFirst, missedLast, smoothstep(share, 0, 1));
      // A soft maximum keeps the toes clear of the floor, and closes up at both ends.
      const clearance = 0.012 * this.pace.hipHeight * Math.sin(Math.PI * share);
      const least = leg.leastHeight(foot.pitch, foot.toeLift) + clearance / 2;
      return {
        ...foot,
        ankle: first.ankle
          .clone()
          .set(x(time), (height + least + Math.hypot(height - least, clearance)) / 2, z(time)),
      };
    };
    return { start, at };
  }
}
