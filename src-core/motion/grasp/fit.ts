import { MathUtils, Vector3 } from 'three';
import { solveSymmetric } from '../../metaballs/least-squares';
import type { JointAngles } from '../anatomy';
import { fromRotationVector } from '../rotation-vector';
import { pointFrom, type Frame } from './frame';
import { digitNames, type Fingers, type Hand } from './hand';
import { patterns } from './patterns';
import type { Seat } from './seats';
import { tangentTo, union, type Solid } from './solid';

export interface HandPose {
  wrist: Frame;
  fingers: Fingers;
}

/** A hand's surroundings: what it takes, and what it must only keep out of. */
export interface Touchables {
  thing: Solid;
  obstacles: Solid;
  /** Each sensor's radius towards the thing. */
  radii: number[];
}

/** Errors that should all be zero, for poses near the one that it is first given. */
type Objective = (near: HandPose) => (pose: HandPose) => number[];

/** In metres, between skin and thing, and between a sensor and an obstacle. */
export const GAP = 0.0012;
const CLEARANCE = 0.002;
/** Per palm length or radian. */
const WEIGHTS = {
  place: 0.9,
  turn: 1,
  angle: 0.4,
  spread: 0.7,
  tendon: 0.6,
  solid: 30,
  tip: 16,
  mark: 3,
  pad: 0.5,
  enfold: 2,
};
/** A fingertip bends this share as far as the joint above it, since they share a tendon. */
const TENDON = 0.62;

export const touchingTips = ({ hand, pattern }: Seat): number[] =>
  digitNames.flatMap((digit) =>
    patterns[pattern].tips[digit] === undefined || hand.tipOf(digit) < 0 ? [] : hand.tipOf(digit),
  );

function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Levenberg and Marquardt's descent over the fingers' angles, within their limits, and over the wrist if that is free. */
function descend(
  hand: Hand,
  start: HandPose,
  objective: Objective,
  wristIsFree: boolean,
  rounds: number,
): HandPose & { cost: number } {
  const angles = hand.phalanges.flatMap(({ joint }, phalanx) =>
    hand.rig.anatomy
      .ranges(joint)
      .flatMap((range, axis) => (range[1] > range[0] ? { phalanx, axis, range } : [])),
  );
  const count = angles.length + (wristIsFree ? 6 : 0);
  const moved = ({ wrist, fingers }: HandPose, step: Float64Array): HandPose => {
    const next = fingers.map((each) => [...each] as JointAngles);
    angles.forEach(
      ({ phalanx, axis, range }, k) =>
        (next[phalanx][axis] = MathUtils.clamp(next[phalanx][axis] + step[k], ...range)),
    );
    if (!wristIsFree) return { wrist, fingers: next };
    const [slide, spin] = [0, 3].map((at) => new Vector3().fromArray(step, angles.length + at));
    const turn = fromRotationVector(spin);
    const position = wrist.position.clone().addScaledVector(slide, hand.size);
    return { wrist: { position, rotation: turn.multiply(wrist.rotation) }, fingers: next };
  };

  let [pose, errorsOf, damping] = [start, objective(start), 1];
  let errors = errorsOf(pose);
  for (let round = 0; round < rounds; round++) {
    const columns = Array.from({ length: count }, (_, k) => {
      const { phalanx, axis, range } = angles[k] ?? {};
      const value = range ? pose.fingers[phalanx][axis] : 0;
      const nudge = range && value > range[1] - 1e-3 ? -1e-4 : 1e-4;
      const column = errorsOf(moved(pose, new Float64Array(count).with(k, nudge))).map(
        (error, at) => (error - errors[at]) / nudge,
      );
      const isHeld = range && value === range[dot(column, errors) > 0 ? 0 : 1];
      return isHeld ? column.fill(0) : column;
    });
    const normal = new Float64Array(count * count);
    columns.forEach((column, i) =>
      columns.slice(0, i + 1).forEach((other, j) => (normal[i * count + j] = dot(column, other))),
    );
    const downhill = Float64Array.from(columns, (column) => -dot(column, errors));
    const before = dot(errors, errors);
    for (let trial = 0; trial < 6; trial++, damping *= 5) {
      const damped = normal.map((value, at) => (at % (count + 1) ? value : value + damping));
      const next = moved(pose, solveSymmetric(damped, downhill));
      const nextErrorsOf = objective(next);
      const nextErrors = nextErrorsOf(next);
      if (dot(nextErrors, nextErrors) >= before) continue;
      [pose, errorsOf, errors, damping] = [next, nextErrorsOf, nextErrors, Math.max(0.05, damping / 4)];
      break;
    }
    if (dot(errors, errors) > 0.997 * before) break;
  }
  return { ...pose, cost: dot(errors, errors) };
}

/** How far the fingers are from `wanted`, and from bending as tendons let them. */
function strain({ phalanges }: Hand, fingers: Fingers, wanted: Fingers): number[] {
  const errors: number[] = [];
  phalanges.forEach(({ level, digit }, index) => {
    const [[flexion, abduction, twist], own] = [fingers[index], wanted[index]];
    const spread = digit === 'Thumb' && !level ? WEIGHTS.angle : WEIGHTS.spread;
    errors.push(WEIGHTS.angle * (flexion - own[0]), spread * (abduction - own[1]), spread * (twist - own[2]));
    if (level === 2 && digit !== 'Thumb')
      errors.push(WEIGHTS.tendon * (flexion - TENDON * fingers[index - 1][0]));
  });
  return errors;
}

/** Pairs of sensors, on the outer bones of different digits, that could run into each other. */
function neighbours({ sensors, phalanges }: Hand): [number, number][] {
  const outer = [...sensors.keys()].filter((sensor) => phalanges[sensors[sensor].phalanx]?.level > 0);
  const rank = (sensor: number): number => digitNames.indexOf(phalanges[sensors[sensor].phalanx].digit);
  return outer.flatMap((one) =>
    outer
      .filter((other) => rank(other) === rank(one) + 1 || (!rank(one) && rank(other) === 2))
      .map((other): [number, number] => [one, other]),
  );
}

/**
 * Settles a pattern on a thing: the pose nearest to it in which the chosen tips touch with their pads, and no sensor
 * is inside anything. `cost` says how much had to be given up.
 */
export function fitHand(
  seat: Seat,
  { thing, obstacles, radii }: Touchables,
  start: HandPose = seat,
  rounds = 16,
): HandPose & { cost: number } {
  const { hand, marks } = seat;
  const { sensors, size } = hand;
  const [tips, pairs, { enfolds, centre }] = [touchingTips(seat), neighbours(hand), patterns[seat.pattern]];
  const middle = hand.vector(centre).multiplyScalar(size);
  const pads = tips.map((tip) => {
    const { joint, offset } = hand.phalanges[sensors[tip].phalanx];
    return hand.rig.anatomy.axis(joint, 0).cross(offset).normalize().multiplyScalar(1e-3);
  });
  const objective: Objective = (near) => {
    const anchors = hand.centres(near.wrist, near.fingers);
    const [things, others] = [thing, obstacles].map((solid) =>
      anchors.map((anchor) => tangentTo(solid, anchor)),
    );
    return ({ wrist, fingers }) => {
      const frames = hand.place(wrist, fingers);
      const centres = hand.centres(wrist, fingers, frames);
      const slide = pointFrom(wrist, middle)
        .sub(pointFrom(seat.wrist, middle))
        .multiplyScalar(WEIGHTS.place / size);
      const { x, y, z } = seat.wrist.rotation.clone().invert().multiply(wrist.rotation);
      const errors = [
        ...slide,
        ...[x, y, z].map((half) => 2 * WEIGHTS.turn * half),
        ...strain(hand, fingers, seat.fingers),
      ];
      centres.forEach((at, sensor) => {
        const gap = (things[sensor](at) - radii[sensor] - GAP) / size;
        const isFinger = sensors[sensor].phalanx >= 0;
        const pull = tips.includes(sensor)
          ? WEIGHTS.tip
          : enfolds
            ? WEIGHTS.enfold * (isFinger ? 1 : 0.25)
            : 0;
        errors.push(gap * (gap < 0 ? WEIGHTS.solid : pull));
        errors.push(
          (WEIGHTS.solid * Math.min(0, others[sensor](at) - sensors[sensor].radius - CLEARANCE)) / size,
        );
      });
      for (const [one, other] of pairs) {
        const overlap =
          0.9 * (sensors[one].radius + sensors[other].radius) - centres[one].distanceTo(centres[other]);
        errors.push((WEIGHTS.tip * Math.max(0, overlap)) / size);
      }
      for (const [tip, { point, outward }] of marks)
        errors.push(
          ...point
            .clone()
            .addScaledVector(outward, radii[tip])
            .sub(centres[tip])
            .multiplyScalar(WEIGHTS.mark / size),
        );
      tips.forEach((tip, index) => {
        if (!enfolds && !marks.has(tip)) return;
        const ahead = pads[index]
          .clone()
          .applyQuaternion(frames[sensors[tip].phalanx].rotation)
          .add(centres[tip]);
        errors.push(WEIGHTS.pad * (1 + (things[tip](ahead) - things[tip](centres[tip])) / 1e-3));
      });
      return errors;
    };
  };
  return descend(hand, start, objective, true, rounds);
}

/** In palm lengths: how far the tips open, and from how far back the open hand must come in freely. */
const OPENING = 0.14;
const RUN_IN = [0, 0.15, 0.35, 0.6];

/** The fingers with which the hand can come in to its fitted place without touching anything. */
export function openHand(seat: Seat, { thing, obstacles }: Touchables, fitted: HandPose): Fingers {
  const { hand } = seat;
  const { sensors, size } = hand;
  const entry = hand
    .vector(patterns[seat.pattern].entry)
    .applyQuaternion(fitted.wrist.rotation)
    .setLength(size);
  const tips = touchingTips(seat);
  const swept = (solid: Solid): Solid =>
    union(RUN_IN.map((back) => (point) => solid(point.clone().addScaledVector(entry, -back))));
  const objective: Objective = (near) => {
    const anchors = hand.centres(near.wrist, near.fingers);
    const [things, others] = [swept(thing), obstacles].map((solid) =>
      anchors.map((anchor) => tangentTo(solid, anchor)),
    );
    return ({ wrist, fingers }) => [
      ...strain(hand, fingers, fitted.fingers),
      ...hand.centres(wrist, fingers).flatMap((at, sensor) => {
        const { radius, phalanx } = sensors[sensor];
        const room = tips.includes(sensor) ? OPENING : 0.02 * (hand.phalanges[phalanx]?.level ?? 0);
        return [
          WEIGHTS.tip * Math.min(0, (things[sensor](at) - radius) / size - room),
          (WEIGHTS.solid * Math.min(0, others[sensor](at) - radius - CLEARANCE)) / size,
        ];
      }),
    ];
  };
  // Fingers that are curled round the far side would be pushed further round, so the search starts with them straight.
  const straight = fitted.fingers.map(([flexion, ...rest]): JointAngles => [0.2 * flexion, ...rest]);
  const fingers = patterns[seat.pattern].enfolds ? straight : fitted.fingers;
  return descend(hand, { wrist: fitted.wrist, fingers }, objective, false, 15).fingers;
}
