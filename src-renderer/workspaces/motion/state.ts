import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { stripEnd } from '../../../src-core/motion/blend';
import { addStrip } from '../../../src-core/motion/commands';
import { Rig } from '../../../src-core/motion/rig';
import type { Strip } from '../../../src-core/motion/timeline';
import { useTimelinePlayer } from '../../simulation/player';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodies } from '../../viewport/bodies';

export const useMotionTab = defineStore('motion tab', () => {
  const [document, selection, player, { bodies }] = [
    useDocument(),
    useSelection(),
    useTimelinePlayer(),
    useBodies(),
  ];
  const id = computed(() => selection.character?.id ?? '');
  const name = computed(() => selection.character?.name);
  const body = computed(() => bodies.value.get(id.value)?.body);
  /** Absent for a plain mesh, and until the body is built. */
  const rig = computed(() => body.value?.skeleton && new Rig(body.value, name.value));
  const allTracks = computed(() => document.scene.timeline.tracks);
  const tracks = computed(() => allTracks.value.filter(({ character }) => character === id.value));
  const animation = computed(() => player.animations.get(id.value));
  const stripId = ref<string>();
  const strip = computed(() =>
    tracks.value.flatMap(({ strips }) => strips).find((each) => each.id === stripId.value),
  );

  const chosenTrack = ref<string>();
  /** The selected strip's, or else the one that was selected itself. */
  const track = computed(() =>
    tracks.value.find(({ id, strips }) =>
      strip.value ? strips.includes(strip.value) : id === chosenTrack.value,
    ),
  );

  /** Of a strip's source. It is a guess until the strip has been worked out. */
  const durationOf = ({ id, to }: Strip): number => animation.value?.strips[id]?.duration ?? to ?? 1;
  const endOf = (each: Strip): number => stripEnd(each, durationOf(each));

  /** Where a new strip of that track should start: at the playhead, or after what is in the way there. */
  function freeTime(trackName: string): number {
    const strips = tracks.value.find((each) => each.name === trackName)?.strips ?? [];
    const blocked = strips.some((each) => endOf(each) > player.time + 0.01);
    return blocked ? Math.max(...strips.map(endOf)) : player.time;
  }

  /** Adds a strip, as one undo step, and selects it. */
  function add(trackName: string, added: Strip): void {
    document.execute(addStrip(id.value, trackName, added));
    stripId.value = added.id;
    useWorkspaces().open('motion');
  }

  return { id, rig, tracks, animation, stripId, strip, chosenTrack, track, durationOf, endOf, freeTime, add };
});
