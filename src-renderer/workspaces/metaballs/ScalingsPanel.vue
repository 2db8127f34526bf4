<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import type { Command } from '../../../src-core/document/command';
import type { Parameter } from '../../../src-core/document/parameter';
import { scalingParameters, type Design, type ScalingName } from '../../../src-core/metaballs/design';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useMetaballTab } from './state';

defineProps<{ design: Design }>();
const tab = useMetaballTab();

const scale = ({ name, label }: Parameter, value: number): Command =>
  tab.edit(`Scale ${label.toLowerCase()}`, (design) => ({
    ...design,
    scalings: { ...design.scalings, [name]: value },
  }));
const reset = (): void =>
  useDocument().execute(tab.edit('Reset scalings', (design) => ({ ...design, scalings: {} })));
</script>

<template>
  <PanelSection title="Scalings">
    <template v-if="Object.values(design.scalings).some((value) => value !== 1)" #actions>
      <PushButton label="Reset scalings" :icon="RotateCcw" icon-only @click="reset" />
    </template>
    <ParameterSlider
      v-for="parameter in scalingParameters"
      :key="parameter.name"
      :parameter
      :model-value="design.scalings[parameter.name as ScalingName] ?? 1"
      :command="(value) => scale(parameter, value)"
    />
  </PanelSection>
</template>
