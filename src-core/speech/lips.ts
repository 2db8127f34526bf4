import { MathUtils } from 'three';
import { mixIntensities, type Intensities } from '../face/actions';
import { visemesOfPhone } from '../face/snapshots';
import type { TimedPhone } from './performance';

export interface TimedViseme {
  viseme: string;
  start: number;
  end: number;
}

/** How strongly a viseme holds the mouth against its neighbours. What the tongue alone does holds it least. */
const DOMINANCE: Record<string, number> = {
  sil: 0.35,
  kk: 0.25,
  DD: 0.4,
  nn: 0.4,
  RR: 0.7,
  TH: 1.2,
  SS: 1.3,
  CH: 1.5,
  O: 1.3,
  U: 1.8,
};
/** Seconds in which a viseme's hold falls by e, before it and after it. Lips round long before the sound. */
const REACH = { before: 0.03, after: 0.028, rounding: 0.065 };
const ROUNDING = ['mouth_beak', 'protrude_lips'];
const NEAR = 0.4;
/** The lips must arrive for these, however short they are: for at least a frame of film, and after a ramp this long. */
const CLOSED = { visemes: ['PP', 'FF'], least: 0.036, ramp: 0.045 };

export function visemesOf(phones: TimedPhone[]): TimedViseme[] {
  return phones.flatMap(({ phone, start, end }, index) => {
    const [own, next] = [phone, phones[index + 1]?.phone].map((each) =>
      Object.hasOwn(visemesOfPhone, each) ? visemesOfPhone[each]! : ['sil'],
    );
    const parts = own.length ? own : next.slice(0, 1);
    const at = (part: number): number => MathUtils.lerp(start, end, part / parts.length);
    return parts.map((viseme, part) => ({ viseme, start: at(part), end: at(part + 1) }));
  });
}

export interface Mouth {
  intensities: Intensities;
  /** From 0 to 1: how far the face is speaking, and how far its lips are shut for a sound. */
  speaking: number;
  closure: number;
}

/** Co-articulation by dominance (Cohen and Massaro 1993): each action is the mean of its targets, weighted by their hold. */
export function mouthAt(
  visemes: TimedViseme[],
  shapes: ReadonlyMap<string, Intensities>,
  time: number,
): Mouth {
  const near = visemes.filter(({ start, end }) => time > start - NEAR && time < end + NEAR);
  const holdOf = ({ viseme, start, end }: TimedViseme, before: number): number => {
    const middle = (start + end) / 2;
    const outside = Math.max((start - time) / before, (time - end) / REACH.after, 0);
    return (
      (DOMINANCE[viseme] ?? 1) *
      Math.exp(-outside - (0.8 * Math.min(1, Math.abs(time - middle) / (middle - start || 1))) ** 2)
    );
  };
  // The mouth at rest always has a little hold, so that it closes where nothing is said.
  const [holds, roundingHolds] = [REACH.before, REACH.rounding].map((before) =>
    near.map((each) => holdOf(each, before)),
  );
  const mean = (weights: number[]): Intensities => {
    const total = weights.reduce((sum, weight) => sum + weight, 0.03);
    return mixIntensities(
      ...near.map(({ viseme }, index): [Intensities, number] => [
        shapes.get(viseme) ?? {},
        weights[index] / total,
      ]),
    );
  };
  const [blend, rounded] = [mean(holds), mean(roundingHolds)];

  let [closure, shut] = [0, {} as Intensities];
  for (const { viseme, start, end } of near.filter((each) => CLOSED.visemes.includes(each.viseme))) {
    const half = Math.max(CLOSED.least, 0.6 * (end - start)) / 2;
    const level = 1 - MathUtils.smoothstep(Math.abs(time - (start + end) / 2), half, half + CLOSED.ramp);
    // Where two overlap, P, B and M win.
    if (level > closure || (level === 1 && viseme === 'PP'))
      [closure, shut] = [level, shapes.get(viseme) ?? {}];
  }
  for (const name of ROUNDING) if (name in rounded) blend[name] = rounded[name];
  const speaking = Math.max(
    0,
    ...near.map(
      ({ viseme, start, end }) =>
        +(viseme !== 'sil') * (1 - MathUtils.smoothstep(Math.max(start - time, time - end), 0.05, NEAR)),
    ),
  );
  return { intensities: mixIntensities([blend, 1 - closure], [shut, closure]), speaking, closure };
}
