<script setup lang="ts">
import { Crosshair, OctagonX, Vibrate } from '@lucide/vue';
import { useIntervalFn } from '@vueuse/core';
import { computed, defineAsyncComponent, shallowRef, watch } from 'vue';
import { hapticParameters } from '../../src-core/haptics/settings';
import PanelSection from '../controls/PanelSection.vue';
import ParameterSlider from '../controls/ParameterSlider.vue';
import PushButton from '../controls/PushButton.vue';
import { useSettings } from '../stores/settings';
import { CLUTCH_KEY, START_KEY, STOP_KEY, useHaptics } from './haptics';
import TactileFields from './TactileFields.vue';

const TracePlot = defineAsyncComponent(() => import('./TracePlot.vue'));

const SECONDS = 5;
const REDRAW_MS = 100;

const [haptics, settings] = [useHaptics(), useSettings()];
const device = computed(() => haptics.status.device);

/** The sliders end at what the device can do. */
const parameters = computed(() =>
  hapticParameters.map((each) =>
    each.name === 'forceLimit' && device.value ? { ...each, maximum: device.value.limits.force } : each,
  ),
);

type Moment = Record<'time' | 'contact' | 'output' | 'mean' | 'longest', number>;
let moments: Moment[] = [];
const shown = shallowRef<Moment[]>([]);
watch(
  () => haptics.state,
  (state) => {
    if (!state) return;
    moments.push({
      time: performance.now() / 1000,
      contact: Math.hypot(...state.force),
      output: state.output,
      mean: 1000 * state.meanPeriod,
      longest: 1000 * state.longestPeriod,
    });
  },
);
useIntervalFn(() => {
  const now = performance.now() / 1000;
  moments = moments.filter(({ time }) => time > now - SECONDS);
  if (moments.length || shown.value.length)
    shown.value = moments.map((each) => ({ ...each, time: each.time - now }));
}, REDRAW_MS);

const rows = (...names: (keyof Moment)[]): number[][] =>
  names.map((name) => shown.value.map((each) => each[name]));
const rate = computed(() => {
  const [means] = rows('mean');
  return means.length
    ? `${Math.round((1000 * means.length) / means.reduce((sum, each) => sum + each))} Hz`
    : '';
});
</script>

<template>
  <PanelSection title="Haptics">
    <div v-if="device" class="buttons">
      <PushButton
        v-if="haptics.status.forceOn"
        label="Stop force"
        :icon="OctagonX"
        :shortcut="STOP_KEY"
        @click="haptics.setForce(false)"
      />
      <PushButton
        v-else
        primary
        label="Switch force on"
        :icon="Vibrate"
        :shortcut="START_KEY"
        help="Hold the handle first. Force comes in over a second."
        @click="haptics.setForce(true)"
      />
      <PushButton
        label="Recentre"
        :icon="Crosshair"
        :help="`Takes back what the clutch (${CLUTCH_KEY} or the second button) has shifted.`"
        @click="haptics.recentre"
      />
    </div>
    <p v-else class="note">Without a haptic device, the Touch tool (T) gives you an on-screen stylus.</p>
    <ParameterSlider
      v-for="parameter in parameters"
      :key="parameter.name"
      :parameter
      :model-value="Math.min(settings.haptics[parameter.name], parameter.maximum)"
      :disabled="parameter.name === 'reach' && !device"
      @update:model-value="settings.haptics = { ...settings.haptics, [parameter.name]: $event }"
    />
    <TactileFields />
    <template v-if="haptics.state">
      <TracePlot
        label="Force"
        :reading="`${(shown.at(-1)?.[device ? 'output' : 'contact'] ?? 0).toFixed(2)} N`"
        :rows="rows('time', 'contact', 'output')"
        :traces="[
          { label: 'contact', colour: '--text-faint' },
          { label: 'motors', colour: '--accent' },
        ]"
        :top="settings.haptics.forceLimit"
      />
      <TracePlot
        label="Period, ms"
        :reading="rate"
        :rows="rows('time', 'longest', 'mean')"
        :traces="[
          { label: 'longest', colour: '--warning' },
          { label: 'mean', colour: '--good' },
        ]"
        :top="2"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.buttons {
  display: flex;
  gap: 6px;
  margin-bottom: 4px;
}

.note {
  margin: 0 0 4px;
  color: var(--text-faint);
}
</style>
