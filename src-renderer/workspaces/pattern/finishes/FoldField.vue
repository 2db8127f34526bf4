<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { parameter } from '../../../../src-core/document/parameter';
import type { Dimension } from '../../../../src-core/pattern/pattern';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import { valueOrZero } from './values';

const props = defineProps<{ angle?: Dimension; command: (angle: number | undefined) => Command }>();

const foldAngle = parameter(
  'foldAngle',
  'Fold angle',
  'angle',
  [0, Math.PI, Math.PI],
  '180° is pressed flat, as a pleat, a collar or a hem is.',
);
const options = [
  { value: 'none', label: 'None' },
  { value: 'ridge', label: 'Ridge', detail: 'wrong sides together' },
  { value: 'valley', label: 'Valley', detail: 'right sides together' },
];

const angle = computed(() => (props.angle === undefined ? undefined : valueOrZero(props.angle)));
const way = computed(() => (angle.value === undefined ? 'none' : angle.value < 0 ? 'valley' : 'ridge'));
/** A valley of no angle would turn into a ridge. */
const signed = (kind: string, size: number): Command =>
  props.command(kind === 'none' ? undefined : kind === 'ridge' ? size : -Math.max(size, 1e-6));
</script>

<template>
  <SelectField
    label="Fold"
    help="Presses the cloth along it. A ridge or a valley is as the right side shows it."
    :model-value="way"
    :options
    :command="(kind) => signed(kind, Math.abs(angle ?? Math.PI))"
  />
  <ParameterSlider
    v-if="angle !== undefined"
    :parameter="foldAngle"
    :model-value="Math.abs(angle)"
    :command="(size: number) => signed(way, size)"
  />
</template>
