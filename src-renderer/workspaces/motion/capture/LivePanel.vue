<script setup lang="ts">
import { Circle, Joystick, ListPlus, Radio, Square } from '@lucide/vue';
import { computed } from 'vue';
import { durationOf } from '../../../../src-core/devices/recording';
import { tracksOn } from '../../../../src-core/motion/capture/recorded';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useSensors } from '../../../devices/sensors';
import { useDevices } from '../../../devices/store';
import { targetLabel } from '../../../devices/target-label';
import { useDocument } from '../../../stores/document';
import { useMotionTab } from '../state';
import { addTake } from './live';

const [tab, sensors, devices, document] = [useMotionTab(), useSensors(), useDevices(), useDocument()];
const worn = computed(() =>
  document.scene.bindings
    .filter(({ target }) => 'character' in target && target.character === tab.id)
    .map(({ target }) => targetLabel(document.scene, target)),
);
const takes = computed(() => document.scene.recordings.filter((each) => tracksOn(each, tab.id).length));
</script>

<template>
  <PanelSection v-if="worn.length || takes.length || devices.panelOpen" title="Live capture">
    <template #actions>
      <PushButton
        icon-only
        label="Devices"
        :icon="Joystick"
        :pressed="devices.panelOpen"
        @click="devices.panelOpen = !devices.panelOpen"
      />
    </template>
    <p v-if="worn.length" class="note">{{ worn.join(', ') }}</p>
    <p v-else class="note">
      In the Devices panel, connect a tracker and bind its receivers to the head, hands, hips or feet, or a
      glove to the fingers.
    </p>
    <div class="row">
      <PushButton
        label="Follow"
        :icon="Radio"
        :pressed="sensors.live"
        :disabled="!sensors.ready"
        @click="sensors.setLive(!sensors.live)"
      />
      <PushButton
        :label="sensors.recording ? 'Stop recording' : 'Record a clip'"
        help="The clip goes onto the timeline, at the playhead."
        :icon="sensors.recording ? Square : Circle"
        :primary="sensors.recording"
        :disabled="!sensors.ready"
        @click="sensors.setRecording(!sensors.recording)"
      />
    </div>
    <FieldRow v-for="take in takes" :key="take.id" :label="take.name">
      <span class="note length">{{ durationOf(take).toFixed(1) }} s</span>
      <PushButton
        icon-only
        :label="`Add ${take.name} to the timeline`"
        :icon="ListPlus"
        @click="addTake(take)"
      />
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
.length {
  flex: 1;
}
</style>
