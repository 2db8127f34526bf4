<script setup lang="ts">
import { computed } from 'vue';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import { seamName, useSewing } from './state';

const props = defineProps<{
  sides: EdgeRange[][];
  colour: string;
  seam?: string;
  number?: number;
  selected?: boolean;
}>();
const emit = defineEmits<{ choose: [event: MouseEvent] }>();
const sewing = useSewing();
const name = computed(() =>
  seamName(
    props.sides.map((side) => sewing.stretches.side(side)),
    props.seam,
  ),
);
</script>

<template>
  <li
    :class="{ selected }"
    @pointerenter="sewing.pointedAt = sides"
    @pointerleave="sewing.pointedAt = undefined"
  >
    <button type="button" class="name" :aria-pressed="selected" @click="emit('choose', $event)">
      <span class="thread" :style="{ background: colour }">{{ number }}</span>
      <span class="clipped">{{ name }}</span>
    </button>
    <slot />
  </li>
</template>

<style scoped>
li {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 26px;
  padding: 0 4px 0 6px;
  border-radius: var(--radius);
}

li:hover {
  background: var(--hover);
}

li.selected {
  background: var(--accent-soft);
}

.name {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 8px;
  min-width: 0;
  height: 100%;
  text-align: left;
}

.thread {
  flex: none;
  min-width: 10px;
  min-height: 10px;
  border-radius: 5px;
  color: #fff;
  font-size: 10px;
  font-weight: 600;
  text-align: center;
}

.thread:not(:empty) {
  width: 18px;
}
</style>
