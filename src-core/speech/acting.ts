import { MathUtils } from 'three';
import { bareName, mixIntensities, type Intensities } from '../face/actions';
import type { Face } from '../face/face';
import { snapshotsOf } from '../face/snapshots';
import { random } from '../random';
import { BLINK, envelopeOf, headMovements, HELD, levelOf, looks } from './gestures';
import { mouthAt, visemesOf } from './lips';
import type { Performance } from './performance';
import type { Clip } from './schedule';

export const USUAL_LIVELINESS = 0.6;
/** What an emotion keeps of these while the face speaks; while the lips are shut, nothing. */
const OPENERS = [
  'openjaw',
  'raise_upperlips',
  'lower_lowerlips',
  'mouth_beak',
  'protrude_lips',
  'compress_lips',
  'stick_out_tongue',
];
const KEPT_WHILE_SPEAKING = 0.35;

/** People blink every few seconds, and mostly in a pause. */
function blinksOf({ duration, phones, clips }: Performance): number[] {
  const pauses = phones
    .filter(({ phone, index }) => phone === 'pau' && index)
    .map(({ start }) => start - 0.08);
  const scripted = clips.filter(({ verb }) => verb === 'blink').map(({ start }) => start);
  const blinks: number[] = [];
  for (
    let time = 0.4 + random(0, 0);
    time < duration;
    time += 2.2 + 2.2 * random(blinks.length, Math.round(time))
  ) {
    time = pauses.find((pause) => Math.abs(pause - time) < 0.9) ?? time;
    if (time + BLINK.duration <= duration && scripted.every((other) => Math.abs(other - time) > 1))
      blinks.push(time);
  }
  return blinks;
}

/** From -1 to 1. It moves to a new value once in each period, and takes this share of the period to get there. */
function wandering(seed: number, time: number, period: number, share: number): number {
  const step = Math.floor(time / period);
  return (
    2 *
      MathUtils.lerp(
        random(seed, step),
        random(seed, step + 1),
        MathUtils.smoothstep(time / period - step, 0, share),
      ) -
    1
  );
}

/** Gives the function from a time to all that the face does then, on top of its own expression. */
export function acting(performance: Performance, face: Face): (time: number) => Intensities {
  const { clips, duration } = performance;
  const { liveliness = USUAL_LIVELINESS } = face;
  const [expressions, phonemes] = (['expression', 'phoneme'] as const).map(
    (kind) => new Map(snapshotsOf(kind, face).map(({ name, intensities }) => [name, intensities])),
  );
  const visemes = visemesOf(performance.phones);
  const blinks = [
    ...clips.filter(({ verb }) => verb === 'blink'),
    ...(liveliness ? blinksOf(performance) : []).map((start) => ({ start, end: start + BLINK.duration })),
  ];

  function partOf({ verb, subject, intensity, start, end }: Clip, time: number): [Intensities, number] {
    if (verb === 'head' || verb === 'look')
      return [(verb === 'head' ? headMovements : looks)[subject].at(time - start, end - start), intensity];
    const shape =
      verb === 'mpa'
        ? { [subject]: 1 }
        : verb === 'phoneme'
          ? phonemes.get(subject)
          : /^e/.test(verb) && expressions.get(subject);
    return [
      shape || {},
      intensity * levelOf(verb === 'emotion' ? envelopeOf(subject, face) : HELD, time - start, end - start),
    ];
  }

  return (time) => {
    const { intensities: mouth, speaking, closure } = mouthAt(visemes, phonemes, time);
    const playing = clips.filter(({ start, end }) => time > start && time < end);
    const shown = mixIntensities([face.expression ?? {}, 1], ...playing.map((clip) => partOf(clip, time)));
    for (const name of Object.keys(shown).filter((each) => OPENERS.includes(bareName(each))))
      shown[name] *= (1 - closure) * MathUtils.lerp(1, KEPT_WHILE_SPEAKING, speaking);

    const life = {
      move_horizontal_eye: 0.14 * wandering(1, time, 1.3, 0.04),
      move_vertical_eye: 0.07 * wandering(2, time, 1.3, 0.04),
      turn_head: (0.04 + 0.08 * speaking) * wandering(3, time, 1.7, 1),
      nod_head: (0.04 + 0.14 * speaking) * wandering(4, time, 0.6, 1),
      roll_head: 0.1 * wandering(5, time, 2.3, 1),
      raise_eyebrows: 0.4 * speaking * Math.max(0, -wandering(4, time, 0.6, 1)),
    };
    const total = mixIntensities(
      [shown, 1],
      [mouth, 1],
      [life, liveliness * levelOf({ ...HELD, attack: 0.5, release: 0.5 }, time, duration)],
    );
    // A blink shuts the eye from wherever the lid is.
    const blink = Math.max(0, ...blinks.map(({ start, end }) => levelOf(BLINK, time - start, end - start)));
    for (const name of blink
      ? ['close_upper_eyelids', 'close_upper_eyelids_left', 'close_upper_eyelids_right']
      : [])
      total[name] = MathUtils.lerp(total[name] ?? 0, +(name === bareName(name)), blink);
    return Object.fromEntries(
      Object.entries(total).map(([name, value]) => [name, MathUtils.clamp(value, -1, 1)]),
    );
  };
}
