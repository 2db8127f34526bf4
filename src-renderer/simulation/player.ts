import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { revise } from '../../src-core/document/command';
import type { Animation } from '../../src-core/motion/animation';
import { clipDuration, sampleClip } from '../../src-core/motion/clip';
import { tracksOf } from '../../src-core/motion/commands';
import { poseOf } from '../../src-core/motion/posture';
import type { MotionFunctions } from '../../src-core/motion/worker';
import { connectWorker, type WorkerConnection } from '../../src-core/rpc';
import { platform } from '../platform';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';

let connection: WorkerConnection<MotionFunctions> | undefined;
export const motionWorker = (): WorkerConnection<MotionFunctions> =>
  (connection ??= connectWorker<MotionFunctions>(platform.spawnWorker('motion')));

/** Plays the timeline. The poses at the playhead are results, so they go into the document without being undo steps. */
export const useTimelinePlayer = defineStore('timeline player', () => {
  const document = useDocument();
  /** By character. They lag the document while `working`. */
  const animations = shallowRef<ReadonlyMap<string, Animation>>(new Map());
  const [working, playing, looping] = [ref(false), ref(false), ref(true)];
  const time = computed(() => document.scene.timeline.time ?? 0);
  const duration = computed(() =>
    Math.max(0, ...[...animations.value.values()].map(({ clip }) => clipDuration(clip))),
  );
  const causes = new Map<string, unknown[]>();

  function seek(to: number): void {
    document.amend((scene) =>
      revise(scene, (draft) => {
        draft.timeline.time = Math.max(0, to);
        for (const character of draft.characters) {
          const clip = animations.value.get(character.id)?.clip;
          if (clip) character.pose = poseOf(clip.joints, sampleClip(clip, to));
        }
      }),
    );
  }

  async function catchUp(): Promise<void> {
    if (working.value) return;
    for (;;) {
      const { scene } = document;
      const stale = scene.characters
        .map((character) => ({
          character,
          now: [character.body, scene.props, ...tracksOf(scene, character.id)],
        }))
        .find(
          ({ character: { id }, now }) =>
            (now.length > 2 || causes.has(id)) &&
            (causes.get(id)?.length !== now.length ||
              now.some((cause, index) => cause !== causes.get(id)![index])),
        );
      working.value = stale !== undefined;
      if (!stale) return;
      const { id, name, body } = stale.character;
      causes.set(id, stale.now);
      const tracks = tracksOf(scene, id);
      const animation = tracks.length
        ? await motionWorker().remote.animate({ name, body }, tracks, scene.props).catch(useNotices().report)
        : undefined;
      const next = new Map(animations.value);
      if (animation) next.set(id, animation);
      else next.delete(id);
      animations.value = next;
      seek(time.value);
    }
  }

  function setPlaying(play: boolean): void {
    if (play === playing.value) return;
    playing.value = play;
    if (play && time.value >= duration.value) seek(0);
    let last = performance.now();
    const tick = (): void => {
      if (!playing.value) return;
      const next = time.value + (performance.now() - last) / 1000;
      last = performance.now();
      if (next < duration.value) seek(next);
      else if (looping.value) seek(0);
      else [playing.value] = [false, seek(duration.value)];
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  function start(): void {
    document.onChange(({ cause }) => cause !== 'amend' && void catchUp());
    void catchUp();
  }

  return { animations, working, playing, looping, time, duration, seek, setPlaying, start };
});
