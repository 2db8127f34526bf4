<script setup lang="ts">
import {
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';

defineProps<{ title: string; message?: string; width?: number; bare?: boolean }>();
const emit = defineEmits<{ close: [] }>();

function focusFirst(event: Event): void {
  const first = (event.target as Element).querySelector<HTMLElement>('input, [data-first], .primary');
  if (!first) return;
  event.preventDefault();
  first.focus();
  if (first instanceof HTMLInputElement) first.select();
}
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="dialog-veil" />
      <DialogContent
        class="floating dialog"
        :class="{ bare }"
        :style="{ width: `${width ?? 420}px` }"
        @open-auto-focus="focusFirst"
      >
        <DialogTitle :hidden="bare">{{ title }}</DialogTitle>
        <DialogDescription :hidden="!message">{{ message }}</DialogDescription>
        <slot />
        <footer v-if="$slots.buttons"><slot name="buttons" /></footer>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.dialog-veil {
  position: fixed;
  inset: 0;
  z-index: 20;
  background: #0006;
}

.floating.dialog {
  --control-height: 30px;
  position: fixed;
  top: 16%;
  left: 50%;
  z-index: 20;
  display: flex;
  flex-direction: column;
  gap: 10px;
  max-width: calc(100% - 32px);
  max-height: 74%;
  padding: 20px;
  border-radius: 12px;
  background: var(--panel);
  overflow-wrap: anywhere;
  translate: -50%;
}

.floating.dialog.bare {
  gap: 0;
  padding: 0;
}

.dialog > h2 {
  margin: 0;
  font-size: 15px;
  font-weight: 600;
}

.dialog > p {
  margin: 0;
  color: var(--text-soft);
}

.dialog > footer {
  display: flex;
  justify-content: end;
  gap: 8px;
  margin-top: 8px;
}

.dialog .button:not(.icon-only) {
  padding: 0 14px;
}
</style>
