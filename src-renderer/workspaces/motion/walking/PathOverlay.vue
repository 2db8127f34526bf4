<script setup lang="ts">
import { computed } from 'vue';
import type { Strip } from '../../../../src-core/motion/timeline';
import { pathLine } from '../../../../src-core/motion/walking/course';
import type { Walk } from '../../../../src-core/motion/walking/schema';
import { useViewport } from '../../../viewport/use-viewport';
import { useMotionTab } from '../state';
import { footingAt, pointed, selectedWalk, type FloorPoint } from './path';

const [tab, viewport] = [useMotionTab(), useViewport()];

/** In the overlay's own pixels. */
const project = computed(() => {
  void viewport.viewRevision.value;
  const [{ left, top }, floor] = [viewport.element.getBoundingClientRect(), tab.rig?.floor ?? 0];
  return ([x, z]: FloorPoint) => {
    const shown = viewport.project([x, floor, z]);
    return { ...shown, x: shown.x - left, y: shown.y - top };
  };
});

function outline(points: FloorPoint[]): string {
  const shown = points.map(project.value);
  return shown
    .map(({ x, y, inFront }, index) =>
      inFront ? `${shown[index - 1]?.inFront ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}` : '',
    )
    .join('');
}

const lines = computed(() =>
  (tab.rig ? tab.tracks : [])
    .flatMap(({ strips, muted }) => (muted ? [] : strips))
    .filter((strip): strip is Strip<Walk> => strip.source.kind === 'walk')
    .map(({ id, start, source }) => ({
      id,
      points: pathLine(footingAt(start), source.path).map(({ x, z }): FloorPoint => [x, z]),
    })),
);
const handles = computed(() =>
  (pointed.value ? (selectedWalk.value?.source.path ?? []) : []).map(project.value),
);
/** From where the walk would go on to the pointer. */
const reach = computed(() => {
  const { floor, index } = pointed.value ?? {};
  if (!floor || index !== undefined || !tab.rig) return '';
  const { x, z } = footingAt(tab.freeTime('Body'));
  return outline([selectedWalk.value?.source.path.at(-1) ?? [x, z], floor]);
});
</script>

<template>
  <svg class="paths">
    <path
      v-for="{ id, points } in lines"
      :key="id"
      :class="{ chosen: id === tab.stripId }"
      :d="outline(points)"
    />
    <path class="reach" :d="reach" />
    <circle
      v-for="({ x, y, inFront }, index) in handles"
      :key="index"
      :cx="x"
      :cy="y"
      :r="inFront ? (index === pointed?.index ? 7 : 5) : 0"
      role="img"
      :aria-label="`Path point ${index + 1}`"
    />
  </svg>
</template>

<style scoped>
.paths {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
}

path {
  fill: none;
  stroke: var(--guide);
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
  opacity: 0.4;
}

.chosen {
  stroke-width: 2.5;
  opacity: 0.9;
}

.reach {
  stroke-dasharray: 3 6;
  opacity: 0.8;
}

circle {
  fill: var(--text);
  stroke: var(--guide);
  stroke-width: 2.5;
}
</style>
