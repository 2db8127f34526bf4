<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import type { Command } from '../../src-core/document/command';
import type { Quantity } from '../../src-core/document/parameter';
import { displayUnit, formatNumber, parseQuantity } from '../../src-core/document/units';
import { useNotices } from '../stores/notices';
import { useSettings } from '../stores/settings';
import { useDrag, useEdit } from './edit';

const props = withDefaults(
  defineProps<{
    /** Names it to a screen reader and in messages; put it in a FieldRow to show one. */
    label: string;
    modelValue: number;
    quantity: Quantity;
    minimum?: number;
    maximum?: number;
    disabled?: boolean;
    command?: (value: number) => Command;
  }>(),
  { minimum: -Infinity, maximum: Infinity, command: undefined },
);
const emit = defineEmits<{ 'update:modelValue': [value: number] }>();

const DRAG_THRESHOLD_PIXELS = 3;

const settings = useSettings();
const edit = useEdit(props, (value: number) => emit('update:modelValue', value));
const startDrag = useDrag();
const input = useTemplateRef('input');
/** What the user has typed and not yet entered. */
const typed = ref<string>();

const unit = computed(() => displayUnit(props.quantity, settings.lengthUnit));
const step = computed(() => unit.value.scale * 10 ** -unit.value.decimals);
const clamp = (value: number): number => Math.min(props.maximum, Math.max(props.minimum, value));

function press(down: PointerEvent): void {
  if (down.button !== 0 || props.disabled || document.activeElement === input.value) return;
  down.preventDefault();
  let value = props.modelValue;
  let lastX: number | undefined;
  startDrag(down, {
    move({ clientX, shiftKey }) {
      if (lastX === undefined && Math.abs(clientX - down.clientX) < DRAG_THRESHOLD_PIXELS) return;
      const perPixel = props.quantity === 'length' ? 0.002 : step.value / 2;
      value = clamp(value + (clientX - (lastX ?? down.clientX)) * perPixel * (shiftKey ? 0.1 : 1));
      lastX = clientX;
      edit.preview(clamp(Math.round(value / step.value) * step.value));
    },
    commit: () => (lastX === undefined ? input.value?.focus() : edit.commit()),
    cancel: edit.cancel,
  });
}

function enter(): void {
  const text = typed.value;
  typed.value = undefined;
  if (!text?.trim()) return;
  const value = parseQuantity(text, props.quantity, { place: props.label, bareScale: unit.value.scale });
  const allowed = clamp(value);
  if (Math.abs(allowed - value) > step.value / 2) {
    const limit = settings.format(allowed, props.quantity);
    useNotices().inform(`${props.label} goes no ${value > allowed ? 'higher' : 'lower'} than ${limit}`);
  }
  edit.set(allowed);
}

function leave(keep: boolean): void {
  if (!keep) typed.value = undefined;
  input.value?.blur();
}

async function nudge(direction: number, event: KeyboardEvent): Promise<void> {
  enter();
  await nextTick();
  edit.preview(clamp(props.modelValue + direction * step.value * (event.shiftKey ? 10 : 1)));
}
</script>

<template>
  <div class="field number" :aria-disabled="disabled || undefined" @pointerdown="press">
    <input
      ref="input"
      :value="typed ?? formatNumber(modelValue, unit)"
      :aria-label="label"
      :disabled
      :data-untouched="typed === undefined || undefined"
      autocomplete="off"
      spellcheck="false"
      @input="typed = input?.value"
      @focus="input?.select()"
      @blur="(edit.commit(), enter())"
      @keydown.enter="leave(true)"
      @keydown.escape.stop="(edit.cancel(), leave(false))"
      @keydown.up.prevent="nudge(1, $event)"
      @keydown.down.prevent="nudge(-1, $event)"
      @keyup.up.down="edit.commit"
    />
    <span v-if="unit.symbol && typed === undefined" class="unit">{{ unit.symbol }}</span>
  </div>
</template>

<style scoped>
.number {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 3px;
  padding: 0 6px;
  cursor: ew-resize;
  touch-action: none;
}

.number:focus-within {
  box-shadow: inset 0 0 0 1.5px var(--accent);
  cursor: text;
}

input {
  width: 100%;
  min-width: 0;
  outline: none;
  cursor: inherit;
  font-variant-numeric: tabular-nums;
  text-align: right;
}

.unit {
  white-space: nowrap;
  color: var(--text-faint);
  font-size: 11px;
}
</style>
