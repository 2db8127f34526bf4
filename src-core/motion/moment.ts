import type { Character, Scene } from '../document/scene';
import { Rehearsal } from '../dressing/session/rehearsal';
import { InputError } from '../input-error';
import type { Platform } from '../platform';
import { acting } from '../speech/acting';
import { perform } from '../speech/performance';
import { Synthesiser } from '../speech/synthesiser';
import { clipDuration } from './clip';
import { animationsOf } from './playhead';

/** Seconds for which clothes are simulated before the moment, so that they are caught in their swing. */
const RUN_UP = 0.75;

/** The scene at a time of its timeline, with its clothes in motion and its faces as their scripts have them. */
export async function momentOf(
  scene: Scene,
  time: number,
  platform: Platform,
): Promise<{ scene: Scene; warnings: string[] }> {
  const animations = await animationsOf(scene, platform);
  let duration = Math.max(0, ...[...animations.values()].map(({ clip }) => clipDuration(clip)));
  const characters: Character[] = [];
  for (const character of scene.characters) {
    const { face, name } = character;
    const performance =
      face?.script && (await perform(face, `The script of ${name}`, new Synthesiser(platform)));
    const speaks = performance && time < performance.duration;
    characters.push(
      speaks ? { ...character, face: { ...face, expression: acting(performance, face)(time) } } : character,
    );
    if (performance) duration = Math.max(duration, performance.duration);
  }
  if (time > duration + 1e-3)
    throw new InputError(`The time ${time} s`, `the timeline ends at ${duration.toFixed(2)} s`);

  const faults = [...animations.values()].flatMap(({ strips }) =>
    Object.values(strips).flatMap(({ fault }) => fault ?? []),
  );
  const rehearsal = await Rehearsal.open({ ...scene, characters }, animations, platform);
  try {
    await rehearsal.seek(Math.max(0, time - RUN_UP));
    await rehearsal.playTo(time);
    return { scene: rehearsal.scene, warnings: [...faults, ...rehearsal.notices] };
  } finally {
    rehearsal.dispose();
  }
}
