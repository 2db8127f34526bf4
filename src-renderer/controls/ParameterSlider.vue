<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../src-core/document/command';
import type { Parameter } from '../../src-core/document/parameter';
import { useSettings } from '../stores/settings';
import { useDrag, useEdit } from './edit';
import FieldRow from './FieldRow.vue';
import NumberField from './NumberField.vue';

const props = defineProps<{
  parameter: Parameter;
  modelValue: number;
  disabled?: boolean;
  command?: (value: number) => Command;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: number] }>();

const settings = useSettings();
const edit = useEdit(props, (value: number) => emit('update:modelValue', value));
const startDrag = useDrag();

const unit = (fraction: number): number => Math.min(1, Math.max(0, fraction));
const range = computed(() => props.parameter.maximum - props.parameter.minimum);
const fractionOf = (value: number): number => unit((value - props.parameter.minimum) / range.value);
const valueAt = (fraction: number): number =>
  Math.min(props.parameter.maximum, props.parameter.minimum + unit(fraction) * range.value);

/** The fill grows from zero, so a two-sided slider fills from its middle. */
const style = computed(() => {
  const [origin, at] = [fractionOf(0), fractionOf(props.modelValue)];
  return { '--at': at, '--from': Math.min(origin, at), '--to': Math.max(origin, at) };
});

function press(down: PointerEvent): void {
  if (down.button !== 0 || props.disabled) return;
  const { left, width } = (down.currentTarget as Element).firstElementChild!.getBoundingClientRect();
  // Taking hold of the thumb must not move it.
  const onThumb = (down.target as Element).classList.contains('thumb');
  let fraction = onThumb ? fractionOf(props.modelValue) : (down.clientX - left) / width;
  let lastX = down.clientX;
  if (!onThumb) edit.preview(valueAt(fraction));
  startDrag(down, {
    move({ clientX, shiftKey }) {
      if (clientX === lastX) return;
      fraction += ((clientX - lastX) / width) * (shiftKey ? 0.1 : 1);
      lastX = clientX;
      edit.preview(valueAt(fraction));
    },
    commit: edit.commit,
    cancel: edit.cancel,
  });
}

const keySteps: Record<string, number> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

function key(event: KeyboardEvent): void {
  if (props.disabled || !keySteps[event.key]) return;
  event.preventDefault();
  edit.preview(valueAt(fractionOf(props.modelValue) + keySteps[event.key] * (event.shiftKey ? 10 : 1)));
}
</script>

<template>
  <FieldRow :label="parameter.label" :help="parameter.help">
    <div
      class="slider"
      role="slider"
      :tabindex="disabled ? -1 : 0"
      :aria-label="parameter.label"
      :aria-disabled="disabled || undefined"
      :aria-valuemin="parameter.minimum"
      :aria-valuemax="parameter.maximum"
      :aria-valuenow="modelValue"
      :aria-valuetext="settings.format(modelValue, parameter.quantity)"
      :style
      @pointerdown="press"
      @dblclick="disabled || edit.set(parameter.default)"
      @keydown="key"
      @keyup="keySteps[$event.key] && edit.commit()"
      @blur="edit.commit"
    >
      <div class="track"><span class="fill" /><span class="thumb" /></div>
      <div v-if="parameter.ends" class="ends">
        <span v-for="end in parameter.ends" :key="end">{{ end }}</span>
      </div>
    </div>
    <NumberField
      class="value"
      :label="parameter.label"
      :quantity="parameter.quantity"
      :minimum="parameter.minimum"
      :maximum="parameter.maximum"
      :model-value
      :disabled
      :command
      @update:model-value="emit('update:modelValue', $event)"
    />
    <slot />
  </FieldRow>
</template>

<style scoped>
.slider {
  position: relative;
  display: flex;
  flex: 1;
  align-items: center;
  min-width: 0;
  height: var(--control-height);
  padding: 0 7px;
  border-radius: var(--radius);
  touch-action: none;
}

.slider:has(.ends) {
  padding-bottom: 12px;
}

.ends {
  position: absolute;
  inset: auto 1px -1px;
  display: flex;
  justify-content: space-between;
  color: var(--text-soft);
  font-size: 10px;
  line-height: 12px;
}

.track {
  position: relative;
  flex: 1;
  height: 3px;
  border-radius: 2px;
  background: var(--line-strong);
}

.fill {
  position: absolute;
  inset: 0 calc((1 - var(--to)) * 100%) 0 calc(var(--from) * 100%);
  border-radius: inherit;
  background: var(--accent);
}

.thumb {
  position: absolute;
  top: 50%;
  left: calc(var(--at) * 100%);
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: #fff;
  box-shadow:
    0 0 0 1px #0003,
    0 1px 2px #0004;
  translate: -50% -50%;
}

.slider:hover .thumb {
  box-shadow:
    0 0 0 1px #0003,
    0 0 0 5px var(--accent-soft);
}

.field-row > .value {
  flex: 0 0 68px;
}
</style>
