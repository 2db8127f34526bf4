import { computed, ref, type WritableComputedRef } from 'vue';

/** An index that stays within a list which may get shorter. */
export function useChosenEntry(length: () => number): WritableComputedRef<number> {
  const wanted = ref(0);
  return computed({
    get: () => Math.max(0, Math.min(wanted.value, length() - 1)),
    set: (index) => (wanted.value = index),
  });
}
