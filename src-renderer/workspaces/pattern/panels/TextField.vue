<script setup lang="ts">
import { useTemplateRef } from 'vue';
import FieldRow from '../../../controls/FieldRow.vue';

const props = defineProps<{
  label: string;
  help?: string;
  modelValue: string;
  placeholder?: string;
  bare?: boolean;
}>();
const emit = defineEmits<{ 'update:modelValue': [text: string] }>();

const field = useTemplateRef('field');
defineExpose({ focus: () => field.value?.focus() });

/** Only a field with a placeholder can be emptied. */
function leave(event: Event, keep: boolean): void {
  const input = event.target as HTMLInputElement;
  const typed = input.value.trim();
  input.value = props.modelValue;
  input.blur();
  if (keep && typed !== props.modelValue && (typed || props.placeholder)) emit('update:modelValue', typed);
}
</script>

<template>
  <component :is="bare ? 'div' : FieldRow" v-bind="bare ? { class: 'field-row' } : { label, help }">
    <input
      ref="field"
      v-memo="[modelValue, label, placeholder]"
      class="field"
      :aria-label="label"
      :value="modelValue"
      :placeholder
      maxlength="200"
      spellcheck="false"
      @focus="($event.target as HTMLInputElement).select()"
      @change="leave($event, true)"
      @keydown.enter="leave($event, true)"
      @keydown.escape.stop="leave($event, false)"
    />
  </component>
</template>

<style scoped>
input {
  flex: 1;
  width: 0;
  text-overflow: ellipsis;
}
</style>
