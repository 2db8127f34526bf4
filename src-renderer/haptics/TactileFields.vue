<script setup lang="ts">
import { Download, Eraser, Search } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed } from 'vue';
import FieldRow from '../controls/FieldRow.vue';
import PushButton from '../controls/PushButton.vue';
import SelectField from '../controls/SelectField.vue';
import { DEFAULT_OUTPUT, OFF, useTactile } from './tactile';

const tactile = useTactile();
void tactile.listOutputs();
// Only while the list shows, since listening starts the browser's sound service.
useEventListener(navigator.mediaDevices, 'devicechange', tactile.listOutputs);
const options = computed(() => [
  { value: OFF, label: 'Off' },
  { value: DEFAULT_OUTPUT, label: 'Default output' },
  ...tactile.outputs,
]);
</script>

<template>
  <SelectField
    label="Tactile output"
    help="Plays the weave’s vibration on the audio output to which a tactile actuator is connected."
    :model-value="tactile.output"
    :options
    @update:model-value="tactile.choose"
  >
    <PushButton
      v-if="!tactile.outputs.length"
      label="Find other outputs"
      help="A browser names them only after you allow the microphone. Nothing is recorded from it."
      :icon="Search"
      icon-only
      @click="tactile.askForOutputs"
    />
  </SelectField>
  <FieldRow label="Vibration" help="The last minute of stroking and rubbing, without the pauses.">
    <span class="seconds" role="timer" aria-label="Recorded vibration"
      >{{ tactile.seconds.toFixed(1) }} s</span
    >
    <PushButton label="Save WAV" :icon="Download" :disabled="!tactile.seconds" @click="tactile.save" />
    <PushButton
      label="Clear the vibration"
      :icon="Eraser"
      icon-only
      :disabled="!tactile.seconds"
      @click="tactile.clear"
    />
  </FieldRow>
</template>

<style scoped>
.seconds {
  flex: 1;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
