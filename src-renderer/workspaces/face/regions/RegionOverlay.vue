<script setup lang="ts">
import { useElementBounding } from '@vueuse/core';
import { computed } from 'vue';
import { vertexAt } from '../../../../src-core/body/vectors';
import { landmarkLabels } from '../../../../src-core/face/head';
import { useWorkspaces } from '../../../stores/workspaces';
import { useViewport } from '../../../viewport/use-viewport';
import { useHead } from '../head';
import { shownPoints } from './lattice-tool';
import { useRegionEditor } from './state';

const [editor, head, viewport, workspaces] = [useRegionEditor(), useHead(), useViewport(), useWorkspaces()];
const { left, top } = useElementBounding(viewport.element);
const inUse = (tool: string): boolean => workspaces.tool?.id === tool && viewport.viewRevision.value >= 0;

const points = computed(() => (inUse('lattice') ? shownPoints() : []));
const bars = computed(() => {
  const counts = editor.region?.points ?? [0, 0, 0];
  const byIndex = new Map(points.value.map((point) => [point.index, point]));
  return points.value
    .flatMap(({ index, x, y }) =>
      [1, counts[0], counts[0] * counts[1]].map((stride, axis) => {
        const before = Math.floor(index / stride) % counts[axis] ? byIndex.get(index - stride) : undefined;
        return before ? `M${x} ${y}L${before.x} ${before.y}` : '';
      }),
    )
    .join('');
});
const marks = computed(() => {
  const { surface, landmarks } = editor;
  return surface && inUse('landmarks')
    ? landmarks.map((vertex) => viewport.project(vertexAt(surface.positions, vertex)))
    : [];
});
const wanted = computed(
  () =>
    inUse('landmarks') && !head.placed?.builtIn && Object.values(landmarkLabels).at(editor.landmarks.length),
);
</script>

<template>
  <svg class="lattice" aria-label="Lattice">
    <g :transform="`translate(${-left} ${-top})`">
      <path :d="bars" />
      <circle
        v-for="({ index, x, y, weight }, order) in points"
        :key="index"
        :class="{ selected: editor.points.includes(index) }"
        :cx="x"
        :cy="y"
        :r="4 * weight ** 0.25"
        :opacity="0.45 + (0.55 * (order + 1)) / points.length"
      />
      <circle
        v-for="({ x, y }, order) in marks"
        :key="`mark ${order}`"
        class="selected"
        :cx="x"
        :cy="y"
        r="4"
      />
      <polygon :points="editor.outline.map(({ x, y }) => `${x},${y}`).join(' ')" />
    </g>
  </svg>
  <p v-if="wanted" class="floating prompt" role="status">Click the {{ wanted }}</p>
</template>

<style scoped>
.lattice {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
}

path {
  stroke: rgb(255 255 255 / 45%);
}

circle {
  fill: white;
  stroke: #222;
}

.selected {
  fill: var(--accent);
  stroke: white;
  opacity: 1;
}

polygon {
  fill: rgb(255 255 255 / 8%);
  stroke: white;
}

.prompt {
  position: absolute;
  bottom: 12px;
  left: 50%;
  padding: 6px 12px;
  translate: -50%;
  pointer-events: none;
}
</style>
