<script setup lang="ts">
import type { Command } from '../../src-core/document/command';
import { useEdit } from './edit';
import FieldRow from './FieldRow.vue';

const props = defineProps<{
  label: string;
  help?: string;
  /** `#rrggbb`. */
  modelValue: string;
  swatches?: readonly string[];
  command?: (value: string) => Command;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: string] }>();
const edit = useEdit(props, (value: string) => emit('update:modelValue', value));
</script>

<template>
  <FieldRow :label :help>
    <input
      type="color"
      :aria-label="label"
      :value="modelValue"
      @input="edit.preview(($event.target as HTMLInputElement).value)"
      @change="edit.commit"
      @blur="edit.commit"
    />
    <button
      v-for="swatch in swatches"
      :key="swatch"
      type="button"
      class="swatch"
      :style="{ background: swatch }"
      :aria-label="`${label} ${swatch}`"
      :aria-pressed="swatch === modelValue"
      @click="edit.set(swatch)"
    />
  </FieldRow>
</template>

<style scoped>
input {
  flex: 1;
  min-width: 30px;
  height: 22px;
  border-radius: var(--radius);
}

input::-webkit-color-swatch-wrapper {
  padding: 0;
}

input::-webkit-color-swatch {
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
}

.swatch {
  flex: 0 1 16px;
  aspect-ratio: 1;
  border-radius: 50%;
  box-shadow: inset 0 0 0 1px var(--line-strong);
  outline-offset: 1.5px;
}

.swatch[aria-pressed='true'] {
  outline: 1.5px solid var(--text-soft);
}
</style>
