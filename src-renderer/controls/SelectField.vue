<script setup lang="ts" generic="Value extends string | number">
import { Check, ChevronDown } from '@lucide/vue';
import { SelectContent, SelectItem, SelectItemText, SelectPortal, SelectRoot, SelectTrigger } from 'reka-ui';
import type { Command } from '../../src-core/document/command';
import { useEdit } from './edit';
import FieldRow from './FieldRow.vue';

const props = defineProps<{
  label: string;
  help?: string;
  modelValue: Value;
  options: readonly { value: Value; label: string; detail?: string }[];
  /** Shown when the value is none of the options. */
  placeholder?: string;
  command?: (value: Value) => Command;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value] }>();
const edit = useEdit(props, (value: Value) => emit('update:modelValue', value));
</script>

<template>
  <FieldRow :label :help>
    <SelectRoot :model-value @update:model-value="edit.set($event as Value)">
      <SelectTrigger class="field select" :aria-label="label">
        <span class="clipped">{{
          options.find(({ value }) => value === modelValue)?.label ?? placeholder
        }}</span>
        <ChevronDown :size="13" />
      </SelectTrigger>
      <SelectPortal>
        <SelectContent
          class="floating menu"
          position="popper"
          align="end"
          :side-offset="4"
          :collision-padding="8"
        >
          <SelectItem v-for="option in options" :key="option.value" class="menu-item" :value="option.value">
            <span class="menu-icon"><Check v-if="option.value === modelValue" :size="14" /></span>
            <SelectItemText class="clipped">{{ option.label }}</SelectItemText>
            <span v-if="option.detail" class="menu-end">{{ option.detail }}</span>
          </SelectItem>
        </SelectContent>
      </SelectPortal>
    </SelectRoot>
    <slot />
  </FieldRow>
</template>

<style>
.field.select {
  display: flex;
  flex: 1;
  align-items: center;
  justify-content: space-between;
}
</style>
