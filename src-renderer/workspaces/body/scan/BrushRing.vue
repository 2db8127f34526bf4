<script setup lang="ts">
import { computed } from 'vue';
import { useViewport } from '../../../viewport/use-viewport';
import { useScanTab } from './state';

const [scan, viewport] = [useScanTab(), useViewport()];
const ring = computed(() => {
  void viewport.viewRevision.value;
  if (!scan.brushPlace) return undefined;
  const { left, top } = viewport.element.getBoundingClientRect();
  const { x, y } = viewport.project(scan.brushPlace);
  return { cx: x - left, cy: y - top, r: scan.brush.radius / viewport.pixelSize(scan.brushPlace) };
});
</script>

<template>
  <svg v-if="ring">
    <circle v-bind="ring" stroke="#0008" stroke-width="3" />
    <circle v-bind="ring" stroke="#fff" stroke-width="1.25" />
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
  fill: none;
}
</style>
