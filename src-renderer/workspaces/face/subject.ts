import { defineStore } from 'pinia';
import { computed } from 'vue';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';

/** Whose face is being worked on: the selected free mesh, or else the character. */
export const useFaceSubject = defineStore('face-subject', () => {
  const [selection, workspaces] = [useSelection(), useWorkspaces()];
  const owner = computed(() => selection.mesh ?? selection.character);
  return {
    open: computed(() => workspaces.active?.id === 'face'),
    owner,
    id: computed(() => owner.value?.id ?? ''),
    face: computed(() => owner.value?.face),
  };
});
