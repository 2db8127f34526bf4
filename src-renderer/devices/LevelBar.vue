<script setup lang="ts">
import { computed } from 'vue';

/** From -1 to 1, filling from the middle; or if `oneSided`, from 0 to 1. */
const props = defineProps<{ label: string; value: number; oneSided?: boolean; deadZone?: number }>();

const fill = computed(() => {
  const value = Math.max(-1, Math.min(1, props.value));
  if (props.oneSided) return { left: 0, width: `${100 * value}%` };
  return { left: `${50 + 50 * Math.min(value, 0)}%`, width: `${50 * Math.abs(value)}%` };
});
</script>

<template>
  <div
    class="level"
    role="meter"
    :aria-label="label"
    :aria-valuemin="oneSided ? 0 : -1"
    aria-valuemax="1"
    :aria-valuenow="Number(value.toFixed(2))"
  >
    <span v-if="!oneSided" class="centre" :style="{ width: `max(1px, ${100 * (deadZone ?? 0)}%)` }" />
    <span class="fill" :class="{ dead: Math.abs(value) <= (deadZone ?? 0) }" :style="fill" />
  </div>
</template>

<style scoped>
.level {
  position: relative;
  flex: 1;
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  background: var(--field);
}

span {
  position: absolute;
  top: 0;
  bottom: 0;
}

.centre {
  left: 50%;
  translate: -50%;
  background: var(--line-strong);
}

.fill {
  background: var(--accent);
}

.fill.dead {
  background: var(--text-faint);
}
</style>
