<script setup lang="ts">
import { computed } from 'vue';
import { useDrag } from '../controls/edit';

const props = defineProps<{
  label: string;
  edge: 'left' | 'right' | 'top' | 'bottom';
  minimum: number;
  maximum: number;
}>();
/** The size in pixels of the panel whose edge this is. */
const size = defineModel<number>({ required: true });
const startDrag = useDrag();
const step = computed(() => (props.edge === 'right' || props.edge === 'top' ? -16 : 16));

function resize(to: number): void {
  size.value = Math.round(Math.min(props.maximum, Math.max(props.minimum, to)));
}

function press(down: PointerEvent): void {
  const start = size.value;
  startDrag(down, {
    move: ({ clientX, clientY }) =>
      resize(
        start +
          {
            left: down.clientX - clientX,
            right: clientX - down.clientX,
            top: down.clientY - clientY,
            bottom: clientY - down.clientY,
          }[props.edge],
      ),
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
    :aria-orientation="edge === 'top' || edge === 'bottom' ? 'horizontal' : 'vertical'"
    :aria-valuenow="size"
    @pointerdown.left.prevent="press"
    @keydown.left.down.prevent="resize(size + step)"
    @keydown.right.up.prevent="resize(size - step)"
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

.left,
.right {
  padding: 8px 2px;
  cursor: col-resize;
}

.top,
.bottom {
  padding: 2px 8px;
  cursor: row-resize;
}

.handle:is(:hover, :active, :focus-visible) {
  background-color: var(--accent);
}
</style>
