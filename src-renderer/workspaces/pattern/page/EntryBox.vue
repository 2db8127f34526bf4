<script setup lang="ts">
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue';
import { displayUnit } from '../../../../src-core/document/units';
import type { Point } from '../../../../src-core/pattern/curve';
import { useSettings } from '../../../stores/settings';
import { fieldText, readDimension, workOut } from '../formulas';
import FormulaInput from '../panels/FormulaInput.vue';
import { entry as open, type Entry } from './entry';
import { usePage } from './view';

const props = defineProps<{ entry: Entry; at?: Point }>();
const WIDTH = 270;

const [page, settings] = [usePage(), useSettings()];
const inputs = useTemplateRef('inputs');
const texts = ref(props.entry.fields.map((_, index) => (index ? '' : (props.entry.first ?? ''))));
const refused = ref(false);
const [x, y] = props.at ?? page.size.map((pixels) => pixels / 2);
const place = {
  width: `${WIDTH}px`,
  left: `${Math.max(0, Math.min(x + 18, page.size[0] - WIDTH - 8))}px`,
  top: `${Math.min(y + 18, page.size[1] - 120)}px`,
};

const values = computed(() =>
  props.entry.fields.map(({ quantity, value }, index) =>
    texts.value[index].replace('=', '').trim() ? readDimension(texts.value[index], quantity) : value,
  ),
);
const worked = computed(() => values.value.map(workOut));
const fault = computed(() => worked.value.find((each) => each.fault)?.fault);

function preview(): void {
  refused.value = false;
  if (!fault.value) props.entry.preview?.(values.value);
  page.events++;
}

function enter(): void {
  refused.value = fault.value !== undefined;
  if (refused.value) return;
  const [asked, given] = [props.entry, values.value];
  open.value = undefined;
  (document.activeElement as HTMLElement).blur();
  page.events++;
  asked.enter(given);
}

watch(values, preview);
onMounted(() => {
  inputs.value?.[0]?.focus();
  preview();
});
</script>

<template>
  <div
    class="floating entry"
    role="group"
    aria-label="Typed entry"
    :style="place"
    @keydown.enter.prevent="enter"
    @keydown.escape.stop="open = undefined"
  >
    <label v-for="({ label, quantity, value }, index) in entry.fields" :key="label" class="field">
      <span class="name">{{ label }}</span>
      <FormulaInput
        ref="inputs"
        v-model="texts[index]"
        :aria-label="label"
        :placeholder="fieldText(value, quantity)"
        @keydown.tab.prevent="inputs?.[(index + 1) % texts.length]?.focus()"
      />
      <span class="unit">{{
        typeof values[index] === 'number'
          ? displayUnit(quantity, settings.lengthUnit).symbol
          : worked[index].fault
            ? ''
            : `= ${settings.format(worked[index].value!, quantity)}`
      }}</span>
    </label>
    <p v-if="refused" class="note" role="alert">{{ fault }}</p>
  </div>
</template>

<style scoped>
.entry {
  position: absolute;
  z-index: 5;
  display: grid;
  gap: 3px;
  padding: 4px;
}

label {
  display: flex;
  align-items: center;
  gap: 6px;
}

label:focus-within {
  box-shadow: inset 0 0 0 1.5px var(--accent);
}

.name {
  flex: none;
  min-width: 44px;
  color: var(--text-soft);
}

.unit {
  color: var(--text-faint);
  font-size: 11px;
  white-space: nowrap;
}

.note {
  padding: 0 8px;
  color: var(--error);
}
</style>
