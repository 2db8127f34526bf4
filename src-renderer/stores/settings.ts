import { usePreferredDark } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, reactive, toRefs, watchEffect } from 'vue';
import type { Quantity } from '../../src-core/document/parameter';
import { settingsSchema } from '../../src-core/host/settings';
import { formatQuantity } from '../../src-core/document/units';

export const useSettings = defineStore('settings', () => {
  const settings = reactive(settingsSchema.parse({}));
  const systemIsDark = usePreferredDark();
  const dark = computed(() => (settings.theme === 'system' ? systemIsDark.value : settings.theme === 'dark'));

  // At once, so that whoever watches `dark` reads the new colours from the style sheet.
  watchEffect(() => (document.documentElement.dataset.theme = dark.value ? 'dark' : 'light'), {
    flush: 'sync',
  });

  return {
    ...toRefs(settings),
    dark,
    /** An SI value in the user's units: `98.0 cm`. */
    format: (value: number, quantity: Quantity) => formatQuantity(value, quantity, settings.lengthUnit),
  };
});
