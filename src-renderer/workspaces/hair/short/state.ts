import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef } from 'vue';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { defaultsOf } from '../../../../src-core/hair/groom';
import { budgetParameter } from '../../../../src-core/hair/short/card-hair';
import { dryerParameters, type Cone } from '../../../../src-core/hair/short/dryer';
import { useSelection } from '../../../stores/selection';

export const useCards = defineStore('cards', () => {
  const selection = useSelection();
  /** The selected card hair, or else the character's last that shows. */
  const hair = computed(() => {
    const all = selection.character?.cardHair ?? [];
    return all.find(({ id }) => id === selection.current?.id) ?? all.findLast(({ hidden }) => !hidden);
  });
  const strips = computed(() => (hair.value?.source.kind === 'strips' ? hair.value.source : undefined));
  return {
    hair,
    strips,
    budget: ref<number>(budgetParameter.default),
    dryer: reactive(defaultsOf(dryerParameters)),
    /** What the tools draw over the viewport, in the scene's frame. */
    outline: shallowRef<{ corners: Vector[]; line: Vector[] }>(),
    cone: shallowRef<Cone & { reach: number; on: boolean }>(),
  };
});
