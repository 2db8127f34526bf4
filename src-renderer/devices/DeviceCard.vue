<script setup lang="ts">
import { Power, RotateCw, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { DeviceEntry } from '../../src-core/devices/contract';
import PushButton from '../controls/PushButton.vue';
import { host } from '../host/connection';
import AdviceNote from './AdviceNote.vue';
import { useLive } from './live';
import { useDevices } from './store';

const props = defineProps<{ device: DeviceEntry }>();

const STATES = {
  connecting: 'Connecting…',
  connected: 'Connected',
  unplugged: 'Waiting',
  failed: 'Failed',
  off: 'Off',
};

const battery = useLive(() => useDevices().reading(props.device.id)?.battery);
const place = computed(() =>
  /[/\\]emulators[/\\]| emulated /.test(props.device.address) ? 'emulator' : props.device.address,
);

function connect(): Promise<void> {
  const { protocol, address, options } = props.device;
  return host.connectDevice({ protocol, address, options });
}
</script>

<template>
  <div class="device" role="group" :aria-label="device.name" :data-state="device.state">
    <div class="head">
      <span class="light" />
      <div class="words">
        <div class="name clipped">{{ device.name }}</div>
        <div class="place clipped" :title="device.address">
          {{ STATES[device.state]
          }}<template v-if="battery !== undefined"> · {{ Math.round(battery * 100) }}%</template> ·
          {{ place }}
        </div>
      </div>
      <PushButton
        v-for="label in device.commands"
        :key="label"
        class="command"
        :label
        @click="host.commandDevice(device.id, label)"
      />
      <PushButton
        v-if="device.state === 'failed' || device.state === 'unplugged'"
        icon-only
        label="Try again"
        :icon="RotateCw"
        @click="connect"
      />
      <PushButton v-if="device.state === 'off'" icon-only label="Switch on" :icon="Power" @click="connect" />
      <PushButton
        v-else
        icon-only
        label="Switch off"
        :icon="Power"
        @click="host.disconnectDevice(device.id)"
      />
      <PushButton
        v-if="device.chosen"
        icon-only
        label="Remove"
        :icon="Trash2"
        @click="host.removeDevice(device.id)"
      />
    </div>
    <AdviceNote v-if="device.advice" :advice="device.advice" />
  </div>
</template>

<style scoped>
.device {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 7px 6px 7px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
}

.head {
  display: flex;
  align-items: center;
}

.light {
  flex: none;
  width: 7px;
  height: 7px;
  margin-right: 9px;
  border-radius: 50%;
  background: var(--text-faint);
}

[data-state='connected'] .light {
  background: var(--good);
}

[data-state='connecting'] .light {
  background: var(--warning);
}

[data-state='failed'] .light {
  background: var(--error);
}

.words {
  flex: 1;
  min-width: 0;
}

.name {
  font-weight: 500;
}

.place {
  color: var(--text-faint);
  font-size: 11.5px;
}

.head :deep(.command) {
  --control-height: 22px;
  margin: 0 2px 0 4px;
  padding: 0 7px;
  font-size: 11.5px;
}
</style>
