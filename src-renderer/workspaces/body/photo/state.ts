import { useObjectUrl } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, type Ref } from 'vue';
import { photoOf } from '../../../../src-core/body/recipe';
import { useBodyTab } from '../state';

/** An address for a PNG file, for as long as it is wanted. */
export function usePictureAddress(
  bytes: Readonly<Ref<Uint8Array | undefined>>,
): Readonly<Ref<string | undefined>> {
  return useObjectUrl(
    computed(() => bytes.value && new Blob([bytes.value as Uint8Array<ArrayBuffer>], { type: 'image/png' })),
  );
}

export const usePhoto = defineStore('photo', () => {
  const tab = useBodyTab();
  const photo = computed(() => photoOf(tab.recipe));
  return {
    photo,
    address: usePictureAddress(computed(() => photo.value?.picture)),
    /** Whether the landmarks are open for correcting. */
    editing: ref(false),
    neighboursFollow: ref(true),
  };
});
