<script setup lang="ts">
import { RefreshCw, X } from '@lucide/vue';
import { computed } from 'vue';
import PanelSection from '../controls/PanelSection.vue';
import PushButton from '../controls/PushButton.vue';
import HapticsSection from '../haptics/HapticsSection.vue';
import { host } from '../host/connection';
import { useDocument } from '../stores/document';
import AddDevice from './AddDevice.vue';
import AxesSection from './AxesSection.vue';
import ButtonsSection from './ButtonsSection.vue';
import DeviceCard from './DeviceCard.vue';
import NavigationSection from './NavigationSection.vue';
import RecordingsSection from './RecordingsSection.vue';
import SensorsSection from './SensorsSection.vue';
import { kindOf, useDevices } from './store';

const devices = useDevices();
const document = useDocument();
const hasHaptics = computed(() => devices.devices.some((device) => kindOf(device) === 'haptic'));
const hadDevices = devices.devices.length > 0;
const hasSensors = computed(
  () => devices.devices.some((device) => kindOf(device) === 'sensor') || document.scene.bindings.length > 0,
);
</script>

<template>
  <aside class="devices" aria-label="Devices">
    <header>
      <h2>Devices</h2>
      <PushButton icon-only label="Look again" :icon="RefreshCw" @click="host.scanDevices()" />
      <PushButton icon-only label="Close" shortcut="F4" :icon="X" @click="devices.panelOpen = false" />
    </header>
    <div class="scroll">
      <div class="list">
        <DeviceCard v-for="device in devices.devices" :key="device.id" :device />
        <p v-if="!devices.devices.length" class="note">
          A USB SpaceMouse works as soon as it is plugged in. Add a serial device, or an emulator, below.
        </p>
      </div>
      <PanelSection title="Add a device" :collapsed="hadDevices"><AddDevice /></PanelSection>
      <HapticsSection v-if="hasHaptics" />
      <SensorsSection v-if="hasSensors" />
      <RecordingsSection v-if="document.scene.recordings.length" />
      <AxesSection />
      <NavigationSection />
      <ButtonsSection />
    </div>
  </aside>
</template>

<style scoped>
.devices {
  --label-width: 96px;
  display: flex;
  flex: none;
  flex-direction: column;
  width: 316px;
  margin-left: 6px;
  overflow: hidden;
  border-radius: 9px;
  background: var(--panel);
}

header {
  display: flex;
  flex: none;
  align-items: center;
  height: 36px;
  padding: 0 6px 0 12px;
  border-bottom: 1px solid var(--line);
}

h2 {
  flex: 1;
  margin: 0;
  font: inherit;
  font-weight: 600;
}

.scroll {
  overflow: hidden auto;
}

.list {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 10px 12px;
  border-bottom: 1px solid var(--line);
}
</style>
