<script setup lang="ts">
import { Volume2, VolumeX } from '@lucide/vue';
import { computed } from 'vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { isEnabled, runAction } from '../../shell/actions';
import { transportActions } from './actions';
import { usePlay } from './play';

const play = usePlay();
const actions = computed(transportActions);
const shows = computed(() => [
  { value: 'live', label: 'Live' },
  ...play.stage.takes.map(({ id, name }) => ({ value: id, label: name })),
]);

function choose(id: string): void {
  play.stopRecording();
  play.takeId = id;
}
</script>

<template>
  <section class="transport" aria-label="Play">
    <PushButton
      v-for="(action, index) in actions"
      :key="index"
      icon-only
      side="top"
      :class="{ record: index === 4, recording: index === 4 && play.recorder }"
      :label="action.label"
      :icon="action.icon"
      :shortcut="action.shortcut"
      :disabled="!isEnabled(action)"
      @click="runAction(action)"
    />
    <output aria-label="Stage time" aria-live="off">{{ play.state.time.toFixed(2) }} s</output>
    <input
      v-if="play.replay"
      type="range"
      aria-label="Time in the take"
      min="0"
      step="any"
      :max="play.replay.duration"
      :value="play.state.time"
      @input="play.seek(Number(($event.target as HTMLInputElement).value))"
      @pointerup="($event.target as HTMLInputElement).blur()"
    />
    <span v-else class="note clipped">{{
      play.recorder ? 'Recording' : 'Record a take to scrub through it and to export it'
    }}</span>
    <SelectField
      label="Show"
      :model-value="play.take?.id ?? 'live'"
      :options="shows"
      @update:model-value="choose"
    />
    <PushButton
      icon-only
      side="top"
      label="Mute"
      :icon="play.muted ? VolumeX : Volume2"
      :pressed="play.muted"
      @click="play.muted = !play.muted"
    />
  </section>
</template>

<style scoped>
.transport {
  --label-width: 36px;
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  margin-top: 6px;
  padding: 6px 8px;
  border-radius: 9px;
  background: var(--panel);
}

output {
  width: 66px;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

input,
.note {
  flex: 1;
  min-width: 0;
  margin: 0 12px;
  accent-color: var(--accent);
}

.transport > :deep(.field-row) {
  width: 170px;
}

.transport :deep(.record svg) {
  color: var(--error);
}

.transport :deep(.recording svg) {
  fill: currentColor;
}
</style>
