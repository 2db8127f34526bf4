<script setup lang="ts">
import { Play, Square, Trash2 } from '@lucide/vue';
import { reactive } from 'vue';
import { removeRecording, renameRecording } from '../../src-core/devices/commands';
import { durationOf } from '../../src-core/devices/recording';
import type { Recording } from '../../src-core/devices/sensor-schema';
import type { Parameter } from '../../src-core/document/parameter';
import PanelSection from '../controls/PanelSection.vue';
import ParameterSlider from '../controls/ParameterSlider.vue';
import PushButton from '../controls/PushButton.vue';
import { useDocument } from '../stores/document';
import NameField from '../controls/NameField.vue';
import { useSensors } from './sensors';

const [sensors, document] = [useSensors(), useDocument()];
/** Where each was last scrubbed to. */
const times = reactive<Record<string, number>>({});

const timeOf = (recording: Recording): Parameter => ({
  name: 'time',
  label: 'Time',
  quantity: 'time',
  minimum: 0,
  maximum: Math.max(durationOf(recording), 0.01),
  default: 0,
  help: 'Drag to take the pose of that moment.',
});

function poseAt(recording: Recording, time: number) {
  sensors.setLive(false);
  sensors.stopPlaying();
  return sensors.poseAt(recording, time);
}
</script>

<template>
  <PanelSection title="Recordings">
    <div
      v-for="recording in document.scene.recordings"
      :key="recording.id"
      class="recording"
      role="group"
      :aria-label="recording.name"
    >
      <div class="head">
        <PushButton
          v-if="sensors.playing?.id === recording.id"
          icon-only
          label="Stop"
          :icon="Square"
          @click="sensors.stopPlaying"
        />
        <PushButton v-else icon-only label="Replay" :icon="Play" @click="sensors.play(recording)" />
        <NameField
          label="Name of the recording"
          :name="recording.name"
          @rename="document.execute(renameRecording(recording.id, $event))"
        />
        <span class="note">{{ durationOf(recording).toFixed(1) }} s</span>
        <PushButton
          icon-only
          label="Delete"
          :icon="Trash2"
          @click="document.execute(removeRecording(recording.id))"
        />
      </div>
      <ParameterSlider
        :parameter="timeOf(recording)"
        :model-value="
          sensors.playing?.id === recording.id ? sensors.playing.time : (times[recording.id] ?? 0)
        "
        :command="(time) => poseAt(recording, time)"
        @update:model-value="times[recording.id] = $event"
      />
    </div>
  </PanelSection>
</template>

<style scoped>
.recording {
  --label-width: 66px;
  display: flex;
  flex-direction: column;
  gap: 4px;
}

.recording + .recording {
  margin-top: 6px;
}

.head {
  display: flex;
  align-items: center;
  gap: 6px;
}

.note {
  white-space: nowrap;
}
</style>
