import { MathUtils } from 'three';
import envelopes from '../../assets/face/envelopes.json';
import type { Intensities } from '../face/actions';
import type { Face } from '../face/face';
import type { Envelope } from '../face/speech-schema';

export function envelopeOf(emotion: string, face?: Face): Envelope {
  const builtIn = Object.hasOwn(envelopes, emotion)
    ? (envelopes as Record<string, Envelope>)[emotion]
    : envelopes.usual;
  return face?.envelopes?.find(({ name }) => name === emotion) ?? builtIn;
}

/** For an expression, a phoneme or an action that is simply held. */
export const HELD: Envelope = { duration: 1, attack: 0.15, decay: 0, sustain: 1, release: 0.15 };

/** From 0 to 1. A longer duration lengthens the sustain alone; one too short for the other stages shortens them all. */
export function levelOf(
  { attack, decay, sustain, release }: Envelope,
  time: number,
  duration: number,
): number {
  const pace = Math.min(1, duration / (attack + decay + release));
  const { smoothstep } = MathUtils;
  const rising = smoothstep(time, 0, pace * attack);
  const settling = 1 - (1 - sustain) * smoothstep(time, pace * attack, pace * (attack + decay) + 1e-9);
  return rising * settling * (1 - smoothstep(time, duration - pace * release, duration));
}

export interface Movement {
  duration: number;
  at(time: number, duration: number): Intensities;
}

function held(intensities: Intensities, attack: number): Movement {
  const envelope = { ...HELD, attack, release: 1.2 * attack };
  return {
    duration: 1.5,
    at: (time, duration) =>
      Object.fromEntries(
        Object.entries(intensities).map(([name, most]) => [name, most * levelOf(envelope, time, duration)]),
      ),
  };
}

/** A whole number of swings, of about this period, so that it ends where it began. */
const swings = (period: number, time: number, duration: number): number =>
  (2 * Math.PI * Math.max(1, Math.round(duration / period)) * time) / duration;

export const headMovements: Record<string, Movement> = {
  nod: {
    duration: 1.1,
    at: (time, duration) => ({
      nod_head: 0.25 * (1 - Math.cos(swings(0.55, time, duration))) * (1 - (0.4 * time) / duration),
    }),
  },
  shake: {
    duration: 1.3,
    at: (time, duration) => ({
      turn_head: 0.38 * Math.sin(swings(0.62, time, duration)) * Math.sin((Math.PI * time) / duration) ** 0.7,
    }),
  },
  tilt: held({ roll_head: 0.7 }, 0.45),
  left: held({ turn_head: 0.8 }, 0.45),
  right: held({ turn_head: -0.8 }, 0.45),
  up: held({ nod_head: -0.7 }, 0.45),
  down: held({ nod_head: 0.8 }, 0.45),
};

/** A saccade takes a twentieth of a second. */
export const looks: Record<string, Movement> = {
  left: held({ move_horizontal_eye: 0.7 }, 0.06),
  right: held({ move_horizontal_eye: -0.7 }, 0.06),
  up: held({ move_vertical_eye: 0.6 }, 0.06),
  down: held({ move_vertical_eye: -0.7 }, 0.06),
};

/** The lid falls twice as fast as it rises, and stays down for more than a frame of film. */
export const BLINK: Envelope = { duration: 0.3, attack: 0.08, decay: 0, sustain: 1, release: 0.17 };
