<script setup lang="ts">
import { useElementBounding } from '@vueuse/core';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import { useSettings } from '../../../stores/settings';
import { namesOnOffer, quantityOf, workOut, type Offer } from '../formulas';

defineOptions({ inheritAttrs: false });
const text = defineModel<string>({ required: true });
const MOST_OFFERED = 8;
const ROW_PIXELS = 24;

const settings = useSettings();
const input = useTemplateRef('input');
const box = useElementBounding(input);
/** The name being typed, which ends at the caret. Empty after `=` or an operator. */
const stem = ref<string>();
const marked = ref(-1);

const offers = computed((): (Offer & { value: string })[] => {
  const wanted = stem.value?.toLowerCase();
  if (wanted === undefined) return [];
  const rank = ({ name, note }: Offer): number =>
    name.toLowerCase().startsWith(wanted) ? 0 : `${name} ${note}`.toLowerCase().includes(wanted) ? 1 : 2;
  return namesOnOffer()
    .filter((offer) => rank(offer) < 2)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_OFFERED)
    .map((offer) => {
      const { value } = workOut(offer.name);
      return { ...offer, value: value === undefined ? '' : settings.format(value, quantityOf(offer.name)) };
    });
});

const listPlace = computed(() => {
  const height = offers.value.length * ROW_PIXELS + 14;
  const top = box.bottom.value + height + 8 < innerHeight ? box.bottom.value + 6 : box.top.value - height;
  return { top: `${top}px`, left: `${Math.min(box.left.value - 8, innerWidth - 328)}px` };
});

function typed(): void {
  text.value = input.value!.value;
  const before = input.value!.value.slice(0, input.value!.selectionStart ?? undefined);
  stem.value = /(?:^|[^\w.])([A-Za-z_][\w.]*)$/.exec(before)?.[1] ?? (before.trim() === '=' ? '' : undefined);
  marked.value = -1;
  box.update();
}

async function take({ name }: Offer): Promise<void> {
  const caret = input.value!.selectionStart ?? text.value.length;
  const head = text.value.slice(0, caret - stem.value!.length) + name;
  text.value = head + text.value.slice(caret);
  stem.value = undefined;
  await nextTick();
  input.value?.setSelectionRange(head.length, head.length);
}

function key(event: KeyboardEvent): void {
  const count = offers.value.length;
  const whole = offers.value.some(({ name }) => name === stem.value);
  if (!count) return;
  if (event.key === 'ArrowDown') marked.value = (marked.value + 1) % count;
  else if (event.key === 'ArrowUp') marked.value = (Math.max(0, marked.value) + count - 1) % count;
  else if (marked.value >= 0 ? ['Enter', 'Tab'].includes(event.key) : event.key === 'Tab' && !whole)
    void take(offers.value[Math.max(0, marked.value)]);
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

defineExpose({
  focus(): void {
    input.value?.focus();
    if (text.value === '=') typed();
  },
});
</script>

<template>
  <input
    ref="input"
    :value="text"
    autocomplete="off"
    spellcheck="false"
    aria-autocomplete="list"
    v-bind="$attrs"
    @input="typed"
    @keydown.capture="key"
    @focusout="stem = undefined"
  />
  <Teleport v-if="offers.length" to="body">
    <ul class="floating offers" role="listbox" aria-label="Names" :style="listPlace">
      <li
        v-for="(offer, index) in offers"
        :key="offer.name"
        role="option"
        :aria-selected="index === marked"
        @pointerdown.prevent="take(offer)"
      >
        <span>{{ offer.name }}</span>
        <span class="clipped faint">{{ offer.note }}</span>
        <span class="value">{{ offer.value }}</span>
      </li>
    </ul>
  </Teleport>
</template>

<style scoped>
input {
  width: 100%;
  min-width: 0;
  outline: none;
  font-variant-numeric: tabular-nums;
}

.offers {
  position: fixed;
  z-index: 30;
  width: 320px;
  margin: 0;
  padding: 4px;
}

li {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 24px;
  padding: 0 6px;
  border-radius: 5px;
  white-space: nowrap;
}

li:hover,
li[aria-selected='true'] {
  background: var(--accent-soft);
}

.faint {
  flex: 1;
  color: var(--text-faint);
  font-size: 11px;
}

.value {
  color: var(--text-soft);
  font-variant-numeric: tabular-nums;
}
</style>
