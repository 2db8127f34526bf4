import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { Joint, TapeName } from '../../../src-core/body/body';
import { useSelection } from '../../stores/selection';
import { useBodies } from '../../viewport/bodies';

/** The character that the Body tab works on, and how the tab is being used. None of it is saved. */
export const useBodyTab = defineStore('body-tab', () => {
  const selection = useSelection();
  const { bodies } = useBodies();
  const id = computed(() => selection.character?.id ?? '');
  return {
    id,
    recipe: computed(() =>
      selection.character?.body.kind === 'mesh' ? undefined : selection.character?.body,
    ),
    pose: computed(() => selection.character?.pose ?? {}),
    built: computed(() => bodies.value.get(id.value)),
    hidden: computed(() => selection.character?.hidden ?? false),
    joint: computed(() => (selection.current?.kind === 'joint' ? selection.current.id : undefined)),
    /** The tape whose row is under the pointer. */
    pointedTape: ref<TapeName>(),
    pointedJoint: ref<string>(),
    /** Joints to draw and pick in place of the posed ones. */
    shownJoints: shallowRef<Joint[]>(),
    bothSides: ref(false),
  };
});
