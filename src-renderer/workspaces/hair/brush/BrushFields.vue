<script setup lang="ts">
import { hapticParameters } from '../../../../src-core/haptics/settings';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useHaptics } from '../../../haptics/haptics';
import { useSettings } from '../../../stores/settings';
import { useHair } from '../state';
import { useHolding } from './holding';

const [{ options }, holding, haptics, settings] = [useHair(), useHolding(), useHaptics(), useSettings()];
const gain = hapticParameters.find(({ name }) => name === 'hairGain')!;
const shapes = [
  { value: 'round', label: 'Round', detail: 'Curls as it rolls' },
  { value: 'paddle', label: 'Paddle', detail: 'Smooths' },
] as const;
</script>

<template>
  <template v-if="holding.bed">
    <SelectField
      v-if="holding.bed === options.brush"
      v-model="options.brush"
      label="Shape"
      :options="shapes"
    />
    <SwitchField
      v-if="!haptics.status.device"
      v-model="holding.showForce"
      label="Show force"
      help="Works through the on-screen stylus, which shows what a haptic device would let you feel."
    />
    <ParameterSlider
      v-if="haptics.status.device || holding.showForce"
      v-model="settings.haptics.hairGain"
      :parameter="gain"
    />
  </template>
</template>
