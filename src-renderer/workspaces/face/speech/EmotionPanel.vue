<script setup lang="ts">
import { ListPlus } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import { overlaid } from '../../../../src-core/face/face';
import { snapshotsOf } from '../../../../src-core/face/snapshots';
import type { Envelope } from '../../../../src-core/face/speech-schema';
import { envelopeOf, levelOf } from '../../../../src-core/speech/gestures';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { usePlayer } from './player';

const stages: [keyof Envelope, string, number, number, string][] = [
  ['duration', 'Duration', 0.1, 8, 'How long it lasts where the script gives no duration.'],
  ['attack', 'Attack', 0.02, 2, 'To its peak.'],
  ['decay', 'Decay', 0, 2, 'From the peak to the level at which it lasts.'],
  ['sustain', 'Sustain', 0, 1, 'That level.'],
  ['release', 'Release', 0.02, 2, 'Back to rest.'],
];

const player = usePlayer();
const emotion = ref('happiness');
const emotions = computed(() =>
  snapshotsOf('expression', player.face).map(({ name }) => ({ value: name, label: name })),
);
const envelope = computed(() => envelopeOf(emotion.value, player.face));
const parameters = computed(() =>
  stages.map(([name, label, minimum, maximum, help]): Parameter & { name: keyof Envelope } => ({
    name,
    label,
    quantity: name === 'sustain' ? 'fraction' : 'time',
    minimum,
    maximum,
    default: envelopeOf(emotion.value)[name],
    help,
  })),
);
const curve = computed(() =>
  Array.from(
    { length: 101 },
    (_, step) =>
      `${step},${22 - 20 * levelOf(envelope.value, (envelope.value.duration * step) / 100, envelope.value.duration)}`,
  ).join(' '),
);

function change(stage: keyof Envelope, value: number): Command {
  const envelopes = overlaid(player.face.envelopes ?? [], [
    { ...envelope.value, name: emotion.value, [stage]: value },
  ]);
  return player.edit('Change envelope', (face) => (face.envelopes = envelopes));
}
</script>

<template>
  <PanelSection title="Emotions">
    <SelectField
      v-model="emotion"
      label="Emotion"
      help="Any expression, with an envelope in time."
      :options="emotions"
    >
      <PushButton
        label="Add it to the script"
        :icon="ListPlus"
        icon-only
        @click="player.append('Add emotion', `emotion ${emotion}`)"
      />
    </SelectField>
    <svg viewBox="-3 0 106 24" role="img" aria-label="Envelope"><polyline :points="curve" /></svg>
    <ParameterSlider
      v-for="parameter in parameters"
      :key="parameter.name"
      :parameter
      :model-value="envelope[parameter.name]"
      :command="(value) => change(parameter.name, value)"
    />
  </PanelSection>
</template>

<style scoped>
svg[role='img'] {
  width: 100%;
  border-radius: var(--radius);
  background: var(--field);
}

polyline {
  fill: var(--accent-soft);
  stroke: var(--accent);
  stroke-width: 0.5;
}
</style>
