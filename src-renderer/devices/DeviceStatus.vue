<script setup lang="ts">
import { Joystick, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import HoverTip from '../controls/HoverTip.vue';
import { useNavigation } from './navigation';
import { useSensors } from './sensors';
import { useDevices } from './store';

const [devices, navigation, sensors] = [useDevices(), useNavigation(), useSensors()];
const names = computed(() => devices.connected.map(({ name }) => name));
const failed = computed(() => devices.devices.find(({ state }) => state === 'failed'));
const summary = computed(() => {
  const [first, ...others] = names.value;
  if (!first) return failed.value ? `${failed.value.name} needs attention` : 'Devices';
  return others.length ? `${first} + ${others.length}` : first;
});
const doing = computed(() => {
  if (sensors.recording) return 'Recording';
  if (sensors.live) return 'Following';
  return navigation.movesSelection ? 'Moves the selection' : undefined;
});
</script>

<template>
  <HoverTip label="Devices" shortcut="F4" :help="names.join(', ')" side="top">
    <button
      type="button"
      class="devices"
      aria-label="Devices"
      :aria-expanded="devices.panelOpen"
      :data-devices="names.join()"
      @click="devices.panelOpen = !devices.panelOpen"
    >
      <TriangleAlert v-if="failed" :size="13" class="failed" />
      <Joystick v-else :size="13" :class="{ connected: names.length }" />
      {{ summary }}
      <span v-if="doing" class="doing">{{ doing }}</span>
    </button>
  </HoverTip>
</template>

<style scoped>
.devices {
  display: flex;
  align-items: center;
  gap: 6px;
  height: 22px;
  margin: 0 -7px;
  padding: 0 7px;
  border-radius: var(--radius);
}

.devices:hover,
.devices[aria-expanded='true'] {
  background: var(--hover);
}

.connected {
  color: var(--good);
}

.failed {
  color: var(--warning);
}

.doing {
  color: var(--accent);
}
</style>
