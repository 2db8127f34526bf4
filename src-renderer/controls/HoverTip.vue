<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipRoot, TooltipTrigger } from 'reka-ui';
import { shortcutLabel } from '../shell/shortcuts';

defineOptions({ inheritAttrs: false });
defineProps<{
  label?: string;
  help?: string;
  shortcut?: string | string[];
  side?: 'top' | 'right' | 'bottom' | 'left';
}>();
</script>

<template>
  <TooltipRoot :disabled="!label && !help">
    <TooltipTrigger as-child v-bind="$attrs"><slot /></TooltipTrigger>
    <TooltipPortal>
      <TooltipContent class="floating tip" :side="side ?? 'bottom'" :side-offset="8" :collision-padding="8">
        <div v-if="label" class="tip-label">
          {{ label }} <kbd v-if="shortcut">{{ shortcutLabel(shortcut) }}</kbd>
        </div>
        <div v-if="help" class="tip-help">{{ help }}</div>
      </TooltipContent>
    </TooltipPortal>
  </TooltipRoot>
</template>

<style>
.floating.tip {
  z-index: 50;
  max-width: 260px;
  padding: 6px 9px;
  border-radius: var(--radius);
}

[data-reka-popper-content-wrapper]:has(> .tip) {
  pointer-events: none;
}

.tip-label {
  display: flex;
  justify-content: space-between;
  gap: 14px;
  font-weight: 500;
}

.tip-help {
  color: var(--text-soft);
}
</style>
