<script setup lang="ts">
import type { Component } from 'vue';
import HoverTip from './HoverTip.vue';

defineOptions({ inheritAttrs: false });
const { pressed = undefined } = defineProps<{
  label: string;
  icon?: Component;
  /** Shows the label as a tooltip instead. */
  iconOnly?: boolean;
  primary?: boolean;
  /** Makes it a toggle. */
  pressed?: boolean;
  help?: string;
  shortcut?: string | string[];
  side?: 'top' | 'right' | 'bottom' | 'left';
}>();
</script>

<template>
  <HoverTip :label="iconOnly || shortcut ? label : undefined" :help :shortcut :side>
    <button
      type="button"
      class="button"
      :class="{ 'icon-only': iconOnly, primary }"
      :aria-label="label"
      :aria-pressed="pressed"
      v-bind="$attrs"
    >
      <component :is="icon" v-if="icon" :size="iconOnly ? 16 : 14" />
      <span v-if="!iconOnly" class="clipped">{{ label }}</span>
    </button>
  </HoverTip>
</template>

<style>
.button {
  display: inline-flex;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control-height);
  padding: 0 10px;
  border-radius: var(--radius);
  background-color: var(--field);
  font-weight: 500;
}

.button.icon-only {
  flex: none;
  width: var(--control-height);
  padding: 0;
  background-color: transparent;
  color: var(--text-soft);
}

.button:enabled:hover {
  background-image: linear-gradient(var(--hover) 0 0);
}

.button[aria-pressed='true'] {
  background-color: var(--accent-soft);
  color: var(--accent);
}

.button.primary {
  background-color: var(--accent);
  color: var(--on-accent);
  outline-offset: 1.5px;
}
</style>
