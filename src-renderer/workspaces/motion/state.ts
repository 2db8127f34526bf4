import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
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

  /** Adds a strip, as one undo step, and selects it. */
  function add(trackName: string, added: Strip): void {
    document.execute(addStrip(id.value, trackName, added));
    stripId.value = added.id;
    useWorkspaces().open('motion');
  }

  return { id, rig, tracks, animation, stripId, strip, add };
});
