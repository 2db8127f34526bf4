import { computed } from 'vue';
import { useSelection } from './selection';

/** The garment that panels and commands are about: the selected one, or else the outermost. */
export const currentGarment = computed(() => {
  const { garment, character } = useSelection();
  return garment ?? character?.garments.at(-1);
});
