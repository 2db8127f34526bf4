import { MathUtils } from 'three';
import { valueAt } from '../keys/curve';

/**
 * The walking model of Boulic, Magnenat-Thalmann and Thalmann (1990). Its argument is the relative velocity, which is
 * speed over hip height. A phase is the share of a cycle since a heel struck. Angles are in degrees.
 */

type Points = [phase: number, value: number][];

const sine = (turns: number): number => Math.sin(2 * Math.PI * turns);
const cosine = (turns: number): number => Math.cos(2 * Math.PI * turns);

export function curveThrough(points: Points): (phase: number) => number {
  const keys = points.map(([time, value]) => ({ time, value }));
  return (phase) => valueAt(keys, phase);
}

function periodic(points: Points, phase: number): number {
  const rounds = [-1, 0, 1].flatMap((round): Points => points.map(([at, value]) => [at + round, value]));
  return curveThrough(rounds)(MathUtils.euclideanModulo(phase, 1));
}

/** The first level: the seconds that two steps take, and the share of them for which a foot is down. */
export function cycleOf(velocity: number, stride = 1): { duration: number; support: number } {
  const duration = (stride * 1.346) / Math.sqrt(MathUtils.clamp(velocity, 0.4, 3));
  return { duration, support: Math.max(0.55, 0.752 - 0.143 / duration) };
}

export const toeOut = (velocity: number): number => 8.5 - 1.4 * velocity;

/** The second level, for the left leg's phase. Offsets are in hip heights; sideways, roll and yaw are towards the left. */
export function trunkAt(
  velocity: number,
  phase: number,
  support: number,
): Record<'sideways' | 'forward' | 'pitch' | 'roll' | 'yaw' | 'thorax', number> {
  const started = velocity < 0.5 ? 4 * velocity * (1 - velocity) : 1;
  const half = MathUtils.euclideanModulo(phase, 0.5);
  const drop = half < 0.15 ? cosine(half / 0.3) - 1 : -1 - cosine((half - 0.15) / 0.7);
  const [ahead, behind] = [(4 * velocity) / 3, 1.5 * velocity];
  return {
    sideways: 0.032 * sine(phase - 0.1),
    forward: -0.021 * started * sine(2 * phase + 2 * (0.625 - support)),
    pitch: 2 * started * (1 - sine(2 * phase - 0.1)),
    roll: 1.66 * velocity * (MathUtils.euclideanModulo(phase, 1) < 0.5 ? drop : -drop),
    yaw: -4 * velocity * cosine(phase),
    thorax: periodic(
      [
        [0.1, ahead],
        [0.4, -behind],
        [0.6, -ahead],
        [0.9, behind],
      ],
      phase,
    ),
  };
}

function elbowPoints(velocity: number): Points {
  const [b, c] = [(velocity - 0.5) / 0.8, (velocity - 1.3) / 1.7];
  if (b < 0)
    return [
      [0.05, 3 + 6 * velocity],
      [0.5, 3 + 34 * velocity],
      [0.9, 3 + 10 * velocity],
    ];
  if (c < 0)
    return [
      [0.05, 6 + 8 * b],
      [0.5 + 0.01 * b, 20 + 24 * b],
      [0.9, 8 + 9 * b],
    ];
  return [
    [0.05, 14 - 6 * c],
    [0.51 + 0.04 * c, 44 + 26 * c],
    [0.9 - 0.1 * c, 17 - 6 * c],
  ];
}

/** For the phase of the leg on the same side. */
export function armAt(velocity: number, phase: number): { shoulder: number; elbow: number } {
  return {
    shoulder: 3 - 4.94 * velocity - 9.88 * velocity * cosine(phase),
    elbow: periodic(elbowPoints(velocity), phase),
  };
}

/**
 * The model's knee is straight in stance and too bent in swing. These are its turning points as Schwartz, Rozumalski
 * and Trost (2008) measured them at free speed, with the foot's pitch that their angles give.
 */
export const MEASURED = {
  kneeAtStrike: 6,
  kneeLoaded: 19,
  kneeUpright: 7,
  kneeAtToeOff: 40,
  kneeInSwing: 59,
  pitchAtStrike: 17,
};
