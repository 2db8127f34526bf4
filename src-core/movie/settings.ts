import type { Scene } from '../document/scene';

export const movieFormats = ['mp4', 'webm'] as const;
export type MovieFormat = (typeof movieFormats)[number];

/** In seconds. A movie is held in memory until it is whole. */
export const LONGEST_MOVIE = 600;

/** The rate that both AAC and Opus take. */
export const MOVIE_SOUND_RATE = 48_000;

/** The stretch of the timeline that a movie shows. Without `seconds`, it runs to the end. */
export interface Stretch {
  from?: number;
  seconds?: number;
}

/** Whether anyone who shows moves or speaks. */
export function hasTimeline({ characters, timeline }: Scene): boolean {
  const moves = (id: string): boolean =>
    timeline.tracks.some(({ character, muted, strips }) => character === id && !muted && strips.length > 0);
  return characters.some(({ id, hidden, face }) => !hidden && (moves(id) || !!face?.script?.trim()));
}
