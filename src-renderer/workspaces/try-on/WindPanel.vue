<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import { command, type Command } from '../../../src-core/document/command';
import { parameter } from '../../../src-core/document/parameter';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import { useDocument } from '../../stores/document';

const speedParameter = parameter(
  'speed',
  'Wind speed',
  'speed',
  [0, 0, 12],
  'A gentle breeze is about 4 m/s.',
);
const bearingParameter = parameter(
  'bearing',
  'Blows from',
  'angle',
  [-Math.PI, 0, Math.PI],
  '0° is in the figure’s face, and 90° is from its left.',
);

const document = useDocument();
const speed = computed(() => Math.hypot(...document.scene.environment.wind));
/** Still air has no direction, so the last one is remembered here. */
const bearing = ref(0);
watchEffect(() => {
  const [x, , z] = document.scene.environment.wind;
  if (x || z) bearing.value = Math.atan2(-x, -z);
});

const blow = (strength: number, from: number): Command =>
  command('Change wind', ({ environment }) => {
    environment.wind = strength ? [-strength * Math.sin(from), 0, -strength * Math.cos(from)] : [0, 0, 0];
  });
</script>

<template>
  <PanelSection title="Wind">
    <ParameterSlider
      :parameter="speedParameter"
      :model-value="speed"
      :command="(value) => blow(value, bearing)"
    />
    <ParameterSlider
      :parameter="bearingParameter"
      :model-value="bearing"
      :disabled="!speed"
      :command="(value) => blow(speed, value)"
    />
  </PanelSection>
</template>
