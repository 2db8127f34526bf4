<script setup lang="ts">
import { computed } from 'vue';
import { bounds, type Point } from '../../../../src-core/pattern/curve';

import type { Sheet } from '../../../../src-core/pattern/production/marker';
import { annotate, sewingPolygon, thinnedRing } from '../../../../src-core/pattern/production/marks';
import { sizeOf } from '../../../../src-core/pattern/polylines';

const { sheet, pages = [] } = defineProps<{ sheet: Sheet; pages?: Point[][] }>();

const path = (polygons: Point[][], end = 'Z'): string =>
  polygons
    .map((points) => `M${points.map(([x, y]) => `${x.toFixed(4)} ${(-y).toFixed(4)}`).join('L')}${end}`)
    .join('');

const frame = computed(() => {
  const { low, high } = bounds([[0, 0], sheet.size, ...pages.flat()]);
  const [width, height] = sizeOf([low, high]);
  const margin = 0.02 * Math.max(width, height);
  return {
    box: [low[0] - margin, -high[1] - margin, width + 2 * margin, height + 2 * margin].join(' '),
    letter: Math.max(width / 42, height / 32),
  };
});

const pieces = computed(() =>
  sheet.pieces.map((piece) => {
    const { grain, captions } = annotate(piece, [piece.name]);
    const [
      {
        at: [x, y],
        angle,
        height,
      },
    ] = captions;
    const room = Math.max(...sizeOf(piece.cut)) / (0.8 * piece.name.length);
    return {
      name: piece.name,
      cut: path([thinnedRing(piece.cut), ...piece.holes]),
      inner:
        path([sewingPolygon(piece), ...(piece.nest ?? []).map(({ cut }) => thinnedRing(cut))]) +
        path([grain], ''),
      place: `translate(${x} ${-y}) rotate(${(-angle * 180) / Math.PI}) scale(${Math.min(frame.value.letter, room, 3 * height) / 12})`,
    };
  }),
);
</script>

<template>
  <svg :viewBox="frame.box" role="img" :aria-label="sheet.title">
    <path v-if="pages.length" class="page" :d="path(pages)" />
    <rect
      v-else-if="sheet.bordered"
      class="page"
      :y="-sheet.size[1]"
      :width="sheet.size[0]"
      :height="sheet.size[1]"
    />
    <g v-for="(piece, index) in pieces" :key="index">
      <path class="cut" :d="piece.cut" />
      <path class="inner" :d="piece.inner" />
      <text :transform="piece.place">{{ piece.name }}</text>
    </g>
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  height: 100%;
}

path,
rect {
  vector-effect: non-scaling-stroke;
  stroke-linejoin: round;
}

.page {
  fill: var(--raised);
  stroke: var(--line-strong);
}

.cut {
  fill: var(--accent-soft);
  fill-rule: evenodd;
  stroke: var(--text);
}

.inner {
  fill: none;
  stroke: var(--text-faint);
  stroke-width: 0.6;
}

text {
  fill: var(--text-soft);
  font-size: 12px;
}
</style>
