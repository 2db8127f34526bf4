import { computed, shallowReactive, watch, type Ref } from 'vue';
import type { Intensities } from '../../src-core/face/actions';
import type { Face } from '../../src-core/face/face';
import { acting } from '../../src-core/speech/acting';
import type { Performance } from '../../src-core/speech/performance';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { showPassing } from '../viewport/passing-faces';
import { speak, speechWorker, type Voice } from './voice';

interface Speaker {
  performance: Performance;
  faceAt(time: number): Intensities;
  voice?: Voice;
}

/** Seconds. A voice that is further than this from the playhead starts again there. */
const MOST_DRIFT = 0.2;

/**
 * Plays the characters' scripts on the timeline's clock, and gives the length of the longest.
 * @param shown Whether the timeline has the faces.
 * @param audible Whether it is playing as fast as life.
 */
export function timelineSpeech(time: Ref<number>, shown: Ref<boolean>, audible: Ref<boolean>): Ref<number> {
  const document = useDocument();
  const speakers = shallowReactive(new Map<string, Speaker>());
  const asked = new Map<string, Face>();

  function dismiss(id: string): void {
    asked.delete(id);
    speakers.get(id)?.voice?.stop();
    if (speakers.delete(id) && shown.value) showPassing(id);
  }

  async function perform(id: string, name: string, face: Face): Promise<void> {
    asked.set(id, face);
    const result = await speechWorker().perform({ ...face, regions: undefined });
    if (asked.get(id) !== face) return;
    if ('fault' in result)
      useNotices().warn(`The script of ${name} has a fault, and is not played`, 'The Face tab shows where.');
    else speakers.set(id, { performance: result.performance, faceAt: acting(result.performance, face) });
  }

  watch([shown, () => document.scene.characters], ([isShown, characters]) => {
    const scripted = characters.filter(({ face, hidden }) => face?.script && !hidden);
    for (const [id, face] of asked) if (scripted.find((each) => each.id === id)?.face !== face) dismiss(id);
    for (const { id, name, face } of isShown ? scripted : [])
      if (!asked.has(id)) perform(id, name, face!).catch(useNotices().report);
  });

  watch([time, shown, audible, () => [...speakers]], ([now, isShown, isAudible], [, wasShown]) => {
    for (const [id, speaker] of speakers) {
      const { duration, sound } = speaker.performance;
      if (isShown || wasShown)
        showPassing(id, isShown && now > 0 && now < duration ? speaker.faceAt(now) : undefined);
      const sounds = isAudible && now < sound.samples.length / sound.rate;
      if (sounds && speaker.voice && Math.abs(speaker.voice.now() - now) < MOST_DRIFT) continue;
      speaker.voice?.stop();
      speaker.voice = sounds ? speak(sound, now) : undefined;
    }
  });

  return computed(() =>
    Math.max(0, ...[...speakers.values()].map(({ performance }) => performance.duration)),
  );
}
