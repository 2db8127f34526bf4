<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { changeSource } from '../../../../src-core/motion/commands';
import {
  gestureKinds,
  gestureParameters,
  gestureValues,
  type Gesture,
} from '../../../../src-core/motion/gestures/schema';
import type { Strip } from '../../../../src-core/motion/timeline';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useDocument } from '../../../stores/document';

const SIDES = [
  { value: 'right', label: 'Right' },
  { value: 'left', label: 'Left' },
] as const;

const props = defineProps<{ strip: Strip<Gesture> }>();
const document = useDocument();
const gesture = computed(() => props.strip.source);
const kind = computed(() => gestureKinds[gesture.value.name]);
/** A target leaves a bearing and an elevation nothing to say. */
const parameters = computed(() =>
  kind.value.parameters
    .map((name) => gestureParameters[name])
    .filter(({ quantity }) => !gesture.value.target || quantity !== 'angle'),
);
const targets = computed(() => [
  { value: 'none', label: 'A direction' },
  ...document.scene.props.map(({ id, name }) => ({ value: id, label: name })),
]);
const change = (label: string, values: Partial<Gesture>): Command => changeSource(label, props.strip, values);
</script>

<template>
  <PanelSection :title="kind.label">
    <SelectField
      v-if="kind.sided"
      label="Hand"
      :model-value="gesture.side"
      :options="SIDES"
      :command="(side) => change('Change hand', { side })"
    />
    <SelectField
      v-if="gesture.name === 'point'"
      label="At"
      placeholder="Deleted"
      :model-value="gesture.target ?? 'none'"
      :options="targets"
      :command="(id) => change('Change target', { target: id === 'none' ? undefined : id })"
    />
    <ParameterSlider
      v-for="parameter in parameters"
      :key="parameter.name"
      :parameter
      :model-value="gestureValues(gesture)[parameter.name]"
      :command="
        (value) =>
          change(`Change ${kind.label.toLowerCase()}`, {
            values: { ...gesture.values, [parameter.name]: value },
          })
      "
    />
    <SwitchField
      v-if="gesture.name === 'sit'"
      label="Turn round first"
      :model-value="!!gesture.turns"
      :command="(turns) => change('Change sit', { turns })"
    />
    <SwitchField
      v-if="gesture.name === 'sit'"
      label="Get up again"
      :model-value="!!gesture.rises"
      :command="(rises) => change('Change sit', { rises })"
    />
  </PanelSection>
</template>
