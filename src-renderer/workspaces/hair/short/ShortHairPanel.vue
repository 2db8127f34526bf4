<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import {
  directionPatterns,
  lengthPatterns,
  stripParameters,
} from '../../../../src-core/hair/short/card-hair';
import type { Strips } from '../../../../src-core/hair/short/card-hair';
import { changeStrips } from '../../../../src-core/hair/short/commands';
import { shortStyles, stripsOf, type ShortStyleName } from '../../../../src-core/hair/short/short-styles';
import { capitalised } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { fillShell } from './actions';

const props = defineProps<{ id: string; strips: Strips }>();

const document = useDocument();
const change = (label: string, values: Partial<Strips>): Command =>
  changeStrips(`Change ${label.toLowerCase()}`, props.id, values);
const optionsOf = <Name extends string>(names: readonly Name[]) =>
  names.map((value) => ({ value, label: capitalised(value).replace('-', ' ') }));

const styles = Object.keys(shortStyles) as ShortStyleName[];
const settingsOf = (name: ShortStyleName): Strips => ({
  ...stripsOf(name),
  triangles: props.strips.triangles,
  seed: props.strips.seed,
});
const style = computed(() =>
  styles.find((name) =>
    Object.entries(settingsOf(name)).every(([key, value]) => props.strips[key as keyof Strips] === value),
  ),
);
const outsides = computed(() => [
  { value: 'scalp', label: 'Scalp, outward' },
  ...document.scene.meshes.map(({ id, name }) => ({ value: id, label: `${name}, inward` })),
]);
</script>

<template>
  <PanelSection title="Short hair">
    <SelectField
      label="Style"
      placeholder="Your own"
      :model-value="(style ?? '') as ShortStyleName"
      :options="optionsOf(styles)"
      :command="(name) => change('style', settingsOf(name))"
    />
    <SelectField
      label="Offsets from"
      help="A mesh that you have sculpted round the head can be the hair’s outside. Choose it again after you change it."
      placeholder="A shell, inward"
      :model-value="strips.shell ? '' : 'scalp'"
      :options="outsides"
      @update:model-value="fillShell($event === 'scalp' ? undefined : $event).catch(useNotices().report)"
    />
    <SelectField
      label="Directions"
      :model-value="strips.directions"
      :options="optionsOf(directionPatterns)"
      :command="(directions) => change('directions', { directions })"
    />
    <SelectField
      v-if="!strips.shell"
      label="Lengths"
      :model-value="strips.lengths"
      :options="optionsOf(lengthPatterns)"
      :command="(lengths) => change('lengths', { lengths })"
    />
    <ParameterSlider
      v-for="parameter in stripParameters"
      :key="parameter.name"
      :parameter
      :model-value="strips[parameter.name]"
      :disabled="parameter.name === 'length' && !!strips.shell"
      :command="
        (value) =>
          change(parameter.label, {
            [parameter.name]: parameter.quantity === 'count' ? Math.round(value) : value,
          })
      "
    />
  </PanelSection>
</template>
