<script setup lang="ts">
import { ref } from 'vue';
import type { Parameter } from '../../../../src-core/document/parameter';
import type { Voice } from '../../../../src-core/face/speech-schema';
import { USUAL_LIVELINESS } from '../../../../src-core/speech/acting';
import { headMovements } from '../../../../src-core/speech/gestures';
import { USUAL_VOICE } from '../../../../src-core/speech/performance';
import { quoted } from '../../../../src-core/speech/tokens';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { usePlayer } from './player';

const liveliness: Parameter = {
  name: 'liveliness',
  label: 'Liveliness',
  quantity: 'fraction',
  minimum: 0,
  maximum: 1,
  default: USUAL_LIVELINESS,
  help: 'How much the face glances and nods of itself. At 0 it does not blink either.',
};
const voices: { value: Voice; label: string; detail: string }[] = [
  { value: 'slt', label: 'Woman, American', detail: 'slt' },
  { value: 'rms', label: 'Man, American', detail: 'rms' },
  { value: 'awb', label: 'Man, Scottish', detail: 'awb' },
  { value: 'kal16', label: 'Man, brisk', detail: 'kal16' },
];
const movements = Object.keys(headMovements).map((value) => ({ value, label: value }));

const player = usePlayer();
const sentence = ref('');

async function say(): Promise<void> {
  const text = sentence.value.trim();
  sentence.value = '';
  if (text) await player.append('Add sentence', `say ${quoted(text)}`);
}
</script>

<template>
  <PanelSection title="Speech">
    <form class="row" @submit.prevent="say">
      <input
        v-model="sentence"
        class="field"
        aria-label="Sentence"
        placeholder="Type a sentence in English"
      />
      <PushButton label="Say it" primary :disabled="!sentence.trim()" @click="say" />
    </form>
    <SelectField
      label="Voice"
      :model-value="player.face.voice ?? USUAL_VOICE"
      :options="voices"
      :command="(voice) => player.edit('Change voice', (face) => (face.voice = voice))"
    />
    <ParameterSlider
      :parameter="liveliness"
      :model-value="player.face.liveliness ?? USUAL_LIVELINESS"
      :command="(value) => player.edit('Change liveliness', (face) => (face.liveliness = value))"
    />
    <SelectField
      label="Head movement"
      model-value=""
      :options="movements"
      placeholder="Add to the script…"
      @update:model-value="(name) => player.append('Add head movement', `head ${name}`)"
    />
  </PanelSection>
</template>

<style scoped>
.row > .field {
  min-width: 0;
  padding: 0 8px;
}

.row > :deep(:last-child) {
  flex: none;
}
</style>
