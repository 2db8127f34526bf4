<script setup lang="ts">
import { useDrag } from '../controls/edit';

const props = defineProps<{ label: string; edge: 'left' | 'bottom'; minimum: number; maximum: number }>();
/** The size in pixels of the panel whose edge this is. */
const size = defineModel<number>({ required: true });
const startDrag = useDrag();

function resize(to: number): void {
  size.value = Math.round(Math.min(props.maximum, Math.max(props.minimum, to)));
}

function press(down: PointerEvent): void {
  const start = size.value;
  startDrag(down, {
    move: ({ clientX, clientY }) =>
      resize(start + (props.edge === 'left' ? down.clientX - clientX : clientY - down.clientY)),
    commit() {},
    cancel: () => resize(start),
  });
}
</script>

<template>
  <div
    class="handle"
    :class="edge"
    role="separator"
    tabindex="0"
    :aria-label="label"
    :aria-orientation="edge === 'left' ? 'vertical' : 'horizontal'"
    :aria-valuenow="size"
    @pointerdown.left.prevent="press"
    @keydown.left.down.prevent="resize(size + 16)"
    @keydown.right.up.prevent="resize(size - 16)"
  />
</template>

<style scoped>
.handle {
  flex: 0 0 6px;
  outline: none;
  background-clip: content-box;
  touch-action: none;
  transition: background-color 0.1s 0.1s;
}

.left {
  padding: 8px 2px;
  cursor: col-resize;
}

.bottom {
  padding: 2px 8px;
  cursor: row-resize;
}

.handle:is(:hover, :active, :focus-visible) {
  background-color: var(--accent);
}
</style>
