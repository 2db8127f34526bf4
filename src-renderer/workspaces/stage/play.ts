import { defineStore } from 'pinia';
import { Vector3 } from 'three';
import { computed, ref, shallowRef, watch } from 'vue';
import { boundsOf } from '../../../src-core/body/vectors';
import { unusedName } from '../../../src-core/document/items';
import { newId } from '../../../src-core/document/schema';
import { stateBetween } from '../../../src-core/life/between';
import { builtInBehaviours } from '../../../src-core/life/behaviours';
import { addTake } from '../../../src-core/life/commands';
import { Recorder, Replay } from '../../../src-core/life/recording';
import { emptyStage, type Thing } from '../../../src-core/life/schema';
import { setupOf } from '../../../src-core/life/setup';
import type { Listener } from '../../../src-core/life/soundtrack';
import { TICK, type SoundEvent, type WorldState } from '../../../src-core/life/state';
import { World, type WorldSetup } from '../../../src-core/life/world';
import { sameItems } from '../../../src-core/same-items';
import { Loudspeaker } from '../../life/loudspeaker';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodies } from '../../viewport/bodies';
import { useTheatre } from './theatre';
import { speak } from './voices';

/** After a longer wait than this, in seconds, the play falls behind the clock in place of catching up. */
const LONGEST_FRAME = 0.3;

export const onStageTab = computed(() => useWorkspaces().active?.id === 'stage');

const isBuiltIn = (name: string): boolean => builtInBehaviours.some((each) => each.name === name);
/** The window runs no code from a project, so a module's behaviours are passed over. */
const playable = (setup: WorldSetup): WorldSetup => ({
  ...setup,
  actors: setup.actors.map((actor) => ({
    ...actor,
    tasks: actor.tasks.filter(({ behaviour }) => isBuiltIn(behaviour)),
  })),
});

/** The stage as it plays, or a take of it. Neither is part of the document, and an edit starts the play again. */
export const usePlay = defineStore('stage play', () => {
  const document = useDocument();
  const loudspeaker = new Loudspeaker(speak);
  const stage = computed(() => document.scene.stage ?? emptyStage);
  const world = shallowRef(new World({ seed: 0, actors: [], things: [] }));
  /** What is on show, which may lie between two ticks. */
  const state = shallowRef<WorldState>(world.value.state);
  const [playing, muted] = [ref(false), ref(false)];
  const recorder = shallowRef<Recorder>();
  const takeId = ref<string>();
  /** The actor through whose eyes and ears. */
  const eyes = ref<string>();
  /** The actor that the view goes with. */
  const followed = ref<string>();
  const take = computed(() => stage.value.takes.find(({ id }) => id === takeId.value));
  const replay = shallowRef<Replay>();
  /** The characters that are on show. */
  const parts = computed<string[]>((last) => {
    const next = [...new Set(state.value.actors.map(({ character }) => character))];
    return last?.join() === next.join() ? last : next;
  });
  let things: readonly Thing[] = [];
  let [previous, owed, frame] = [state.value, 0, 0];

  function show(next: WorldState): void {
    state.value = next;
    if (!onStageTab.value) return;
    // A drag of the actor would run away with a view that went along.
    useTheatre().followed = document.openGesture() ? undefined : followed.value;
    useTheatre().show(next);
    void useTheatre().troupe.keepTime(next.time, playing.value);
  }

  function showMedia(): void {
    if (!onStageTab.value) return;
    const withMedia = (take.value?.things ?? things).filter(({ media }) => media);
    useTheatre().troupe.media = new Map(withMedia.map(({ id, media }) => [id, media!]));
  }

  /** The user's ears, and the way that they face. */
  function listening(): [Listener, number] {
    const { camera } = useTheatre();
    const { x, z } = camera.getWorldDirection(new Vector3());
    return [eyes.value ?? camera.position.toArray(), Math.atan2(x, z)];
  }

  function sound(events: readonly SoundEvent[], now: WorldState): void {
    for (const event of muted.value ? [] : events)
      loudspeaker.play(event, now, take.value?.things ?? things, ...listening()).catch(useNotices().report);
  }

  function tick(): void {
    previous = world.value.state;
    const next = world.value.tick();
    recorder.value?.add(next);
    if (playing.value) sound(next.sounds, next);
  }

  function advance(seconds: number): void {
    if (replay.value) {
      const [from, { sounds, duration }] = [state.value.time, replay.value];
      show(replay.value.stateAt(from + seconds));
      const now = state.value;
      if (playing.value)
        sound(
          sounds.filter(({ start }) => start > from && start <= now.time),
          now,
        );
      if (now.time >= duration) pause();
      return;
    }
    for (owed += seconds; owed >= TICK; owed -= TICK) tick();
    show(stateBetween(previous, world.value.state, owed / TICK));
    if (recorder.value?.full) stopRecording();
  }

  function play(): void {
    if (playing.value) return;
    if (replay.value && state.value.time >= replay.value.duration) seek(0);
    playing.value = true;
    const { time } = state.value;
    sound(
      replay.value?.sounds.filter(({ start, duration }) => start <= time && start + duration > time) ?? [],
      state.value,
    );
    let last = performance.now();
    const next = (): void => {
      frame = requestAnimationFrame(next);
      const now = performance.now();
      try {
        advance(Math.min(LONGEST_FRAME, (now - last) / 1000));
      } catch (error) {
        pause();
        useNotices().report(error);
      }
      last = now;
    };
    frame = requestAnimationFrame(next);
  }

  function pause(): void {
    if (!playing.value) return;
    playing.value = false;
    cancelAnimationFrame(frame);
    loudspeaker.silence();
    if (!replay.value) [previous, owed] = [world.value.state, TICK];
    show(replay.value ? state.value : world.value.state);
  }

  function seek(time: number): void {
    loudspeaker.silence();
    if (replay.value) show(replay.value.stateAt(time));
  }

  /** One tick on, or in a take one back. */
  function step(ticks: 1 | -1 = 1): void {
    pause();
    if (replay.value) return seek((Math.round(state.value.time / TICK) + ticks) * TICK);
    if (ticks < 0) return;
    tick();
    show(world.value.state);
  }

  function rebuild(): void {
    const statures = [...useBodies().bodies.value].map(([id, { rest }]) => {
      const { low, high } = boundsOf(rest.positions);
      return [id, high[1] - low[1]] as const;
    });
    const setup = playable(setupOf(document.scene, new Map(statures)));
    ({ things } = setup);
    world.value = new World(setup);
    [previous, owed] = [world.value.state, TICK];
    showMedia();
    show(replay.value ? state.value : previous);
  }

  function rewind(): void {
    if (replay.value) return seek(0);
    stopRecording();
    pause();
    rebuild();
  }

  function startRecording(): void {
    takeId.value = undefined;
    recorder.value = new Recorder(things);
    recorder.value.add(world.value.state);
    play();
  }

  function stopRecording(): void {
    const recorded = recorder.value;
    if (!recorded) return;
    pause();
    recorder.value = undefined;
    if (recorded.ticks < 2) return;
    const made = recorded.take(newId('take'), unusedName('Take', stage.value.takes));
    document.execute(addTake(made));
    takeId.value = made.id;
  }

  watch(
    take,
    (next, before) => {
      if (next?.frames === before?.frames) return;
      pause();
      try {
        replay.value = next && new Replay(next);
        show(replay.value?.stateAt(0) ?? world.value.state);
      } catch (error) {
        takeId.value = replay.value = undefined;
        useNotices().report(error);
      }
      showMedia();
    },
    { flush: 'sync' },
  );
  const causes = computed<unknown[]>((last) => {
    if (recorder.value && last) return last;
    const { actors, things, seed } = stage.value;
    const bodies = onStageTab.value ? [...useBodies().bodies.value.values()].map(({ rest }) => rest) : [];
    const next = [onStageTab.value, actors, things, seed, document.scene.props, ...bodies];
    return last && sameItems(next, last) ? last : next;
  });
  watch(causes, () => {
    if (!replay.value) pause();
    if (onStageTab.value) rebuild();
  });
  watch(onStageTab, () => (stopRecording(), pause()));
  // A take of the last project must not land in the next.
  document.onChange(({ cause }) => cause === 'load' && (recorder.value = undefined));
  watch(muted, () => loudspeaker.silence());

  return {
    ...{ stage, world, state, parts, playing, muted, eyes, followed, recorder, takeId, take, replay },
    ...{ play, pause, seek, step, rewind, startRecording, stopRecording, listening },
  };
});
