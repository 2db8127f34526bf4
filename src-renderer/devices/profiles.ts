import { watchDebounced } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import {
  createProfile,
  defaultProfiles,
  profilesSchema,
  type Profiles,
} from '../../src-core/devices/profile';
import { unusedName } from '../../src-core/document/items';
import { host, windowFunctions } from '../host/connection';

/** The user's six-axis profiles. They are preferences, kept by the host and not by the document. */
export const useProfiles = defineStore('profiles', () => {
  const saved = ref(defaultProfiles());
  const profile = computed(() => saved.value.profiles[saved.value.active]);
  let known = '';

  function adopt(profiles: Profiles): void {
    saved.value = profiles;
    known = JSON.stringify(profiles);
  }

  async function load(): Promise<void> {
    windowFunctions.profilesChanged = adopt;
    adopt(await host.readProfiles());
    watchDebounced(
      () => JSON.stringify(saved.value),
      (text) => text !== known && host.saveProfiles(JSON.parse((known = text))),
      { debounce: 300 },
    );
  }

  function duplicate(): void {
    const { profiles } = profilesSchema.parse(saved.value);
    const copy = { ...profiles[saved.value.active], name: unusedName('Profile', profiles) };
    saved.value.active = saved.value.profiles.push(copy) - 1;
  }

  function remove(): void {
    const profiles = saved.value.profiles.filter((each) => each !== profile.value);
    if (profiles.length) saved.value = { active: 0, profiles };
  }

  const reset = (): void => void Object.assign(profile.value, createProfile(profile.value.name));

  return { saved, profile, load, duplicate, remove, reset };
});
