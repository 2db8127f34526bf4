<script setup lang="ts">
import type { Command } from '../../src-core/document/command';
import type { Quantity } from '../../src-core/document/parameter';
import type { Vector } from '../../src-core/geometry/mesh';
import FieldRow from './FieldRow.vue';
import NumberField from './NumberField.vue';

defineProps<{
  label: string;
  help?: string;
  modelValue: Vector;
  quantity: Quantity;
  minimum?: number;
  maximum?: number;
  command: (value: Vector) => Command;
}>();
</script>

<template>
  <FieldRow :label :help class="vector">
    <NumberField
      v-for="(name, axis) in ['X', 'Y', 'Z']"
      :key="name"
      :label="`${label} ${name}`"
      :model-value="modelValue[axis]"
      :quantity
      :minimum
      :maximum
      :command="(value) => command(modelValue.with(axis, value) as Vector)"
    />
  </FieldRow>
</template>

<style scoped>
.vector {
  --label-width: 64px;
}
</style>
