<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { COLUMN, fields, type FieldName } from '../../../../src-core/hair/database';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useHair } from '../state';

const { name, command = undefined } = defineProps<{
  name: FieldName;
  command?: (value: number) => Command;
}>();
const value = defineModel<number>({ required: true });
const hair = useHair();
const parameter = computed(() => fields[COLUMN[name]]);
const options = computed(() =>
  name === 'curve' || name === 'material'
    ? hair.groom![`${name}s`].map((entry, index) => ({ value: index, label: entry.name }))
    : undefined,
);
</script>

<template>
  <SelectField
    v-if="options"
    v-model="value"
    :label="parameter.label"
    :help="parameter.help"
    :options
    :command
  />
  <ParameterSlider v-else v-model="value" :parameter :command />
</template>
