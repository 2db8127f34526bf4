<script setup lang="ts">
import HoverTip from './HoverTip.vue';

defineProps<{ label: string; help?: string }>();
</script>

<template>
  <div class="field-row">
    <HoverTip :label="help && label" :help side="left">
      <span class="field-label clipped">{{ label }}</span>
    </HoverTip>
    <slot />
  </div>
</template>

<style>
.field-row {
  display: flex;
  align-items: center;
  gap: 6px;
  min-height: var(--control-height);
}

.field-label {
  flex: 0 0 var(--label-width);
  color: var(--text-soft);
}
</style>
