<script setup lang="ts">
import type { Command } from '../../src-core/document/command';
import { useEdit } from './edit';
import FieldRow from './FieldRow.vue';

const props = defineProps<{
  label: string;
  help?: string;
  modelValue: boolean;
  command?: (value: boolean) => Command;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: boolean] }>();
const edit = useEdit(props, (value: boolean) => emit('update:modelValue', value));
</script>

<template>
  <FieldRow :label :help>
    <button
      type="button"
      role="switch"
      :aria-label="label"
      :aria-checked="modelValue"
      @click="edit.set(!modelValue)"
    />
  </FieldRow>
</template>

<style scoped>
button {
  width: 28px;
  height: 16px;
  padding: 2px;
  border-radius: 8px;
  outline-offset: 1.5px;
  background: var(--line-strong);
}

button::before {
  content: '';
  display: block;
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: #fff;
  transition: translate 0.12s;
}

button[aria-checked='true'] {
  background: var(--accent);
}

button[aria-checked='true']::before {
  translate: 12px;
}
</style>
