<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Quantity } from '../../../../src-core/document/parameter';
import { displayUnit } from '../../../../src-core/document/units';
import { offsetBy } from '../../../../src-core/pattern/editing/algebra';
import type { Dimension } from '../../../../src-core/pattern/pattern';
import FieldRow from '../../../controls/FieldRow.vue';
import { useSettings } from '../../../stores/settings';
import { fieldText, plainly, readDimension, workOut } from '../formulas';
import FormulaInput from './FormulaInput.vue';

const props = defineProps<{
  label: string;
  help?: string;
  modelValue: Dimension | undefined;
  quantity: Quantity;
  /** Shown while there is no value. With it, emptying the field takes the value away. */
  placeholder?: string;
  /** Leaves out the visible label. */
  bare?: boolean;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Dimension]; clear: [] }>();

const settings = useSettings();
/** What the user has typed and not yet entered. */
const typed = ref<string>();
const unit = computed(() => displayUnit(props.quantity, settings.lengthUnit));
const shown = computed(() =>
  typed.value === undefined
    ? props.modelValue && plainly(props.modelValue)
    : typed.value.trim()
      ? readDimension(typed.value, props.quantity)
      : undefined,
);
const worked = computed(() => (typeof shown.value === 'string' ? workOut(shown.value) : undefined));

function enter(): void {
  const [edited, value] = [typed.value !== undefined, shown.value];
  typed.value = undefined;
  if (edited && value !== undefined && value !== '') emit('update:modelValue', value);
  else if (edited && props.placeholder !== undefined) emit('clear');
}

function leave({ target }: Event, keep: boolean): void {
  if (!keep) typed.value = undefined;
  (target as HTMLElement).blur();
}

function nudge(way: number, { shiftKey }: KeyboardEvent): void {
  const value = shown.value ?? 0;
  if (typeof value === 'string' && props.quantity !== 'length') return;
  typed.value = undefined;
  emit(
    'update:modelValue',
    offsetBy(value, way * unit.value.scale * 10 ** -unit.value.decimals * (shiftKey ? 10 : 1)),
  );
}
</script>

<template>
  <div class="dimension">
    <component :is="bare ? 'div' : FieldRow" v-bind="bare ? { class: 'field-row' } : { label, help }">
      <label class="field box" :class="{ bad: worked?.fault && typed === undefined, formula: worked }">
        <FormulaInput
          :model-value="typed ?? (modelValue === undefined ? '' : fieldText(modelValue, quantity))"
          :aria-label="label"
          :aria-invalid="worked?.fault !== undefined"
          :title="worked && typed === undefined ? modelValue : undefined"
          :placeholder
          :data-untouched="typed === undefined || undefined"
          @update:model-value="typed = $event"
          @focus="$event.target.select()"
          @blur="enter"
          @keydown.enter="leave($event, true)"
          @keydown.escape.stop="leave($event, false)"
          @keydown.up.prevent="nudge(1, $event)"
          @keydown.down.prevent="nudge(-1, $event)"
        />
        <output v-if="worked?.value !== undefined" class="unit"
          >= {{ settings.format(worked.value, quantity) }}</output
        >
        <span v-else-if="!worked" class="unit">{{ unit.symbol }}</span>
      </label>
    </component>
    <p v-if="worked?.fault && typed === undefined" class="note fault" role="alert">{{ worked.fault }}</p>
  </div>
</template>

<style scoped>
.dimension {
  min-width: 0;
}

.box {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 4px;
  padding: 0 6px;
  cursor: text;
}

.box :deep(input) {
  text-align: right;
  text-overflow: ellipsis;
}

.formula :deep(input) {
  color: var(--guide);
  text-align: left;
}

/* A formula that is being typed takes the whole row. */
.dimension:has(.formula:focus-within) :deep(.field-label) {
  flex: 0 1 auto;
}

.box:focus-within {
  box-shadow: inset 0 0 0 1.5px var(--accent);
}

.bad,
.bad:hover {
  box-shadow: inset 0 0 0 1.5px var(--error);
}

.unit {
  color: var(--text-faint);
  font-size: 11px;
  white-space: nowrap;
}

.fault {
  color: var(--error);
}

.fault::first-letter {
  text-transform: uppercase;
}
</style>
