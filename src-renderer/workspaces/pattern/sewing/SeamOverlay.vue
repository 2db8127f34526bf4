<script setup lang="ts">
import { computed } from 'vue';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { pointAt } from '../../../../src-core/pattern/curve';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import type { Stretch } from '../../../../src-core/pattern/sewing/stretches';
import { placeInWorld } from '../../../simulation/on-cloth';
import { useSimulation } from '../../../simulation/session';
import { useViewport } from '../../../viewport/use-viewport';
import { usePatternEditor } from '../editor';
import { threadColour, useSewing } from './state';

const STEP = 0.02;

const [editor, sewing, simulation, viewport] = [
  usePatternEditor(),
  useSewing(),
  useSimulation(),
  useViewport(),
];

function inWorld({ range, edge, length }: Stretch): Vector[] {
  const count = Math.ceil(length / STEP) + 1;
  return Array.from(
    { length: count + 1 },
    (_, step) => range.from + ((range.to - range.from) * step) / count,
  ).flatMap((fraction) => {
    const place = {
      garment: editor.garment!.id,
      panel: range.panel,
      mirrored: !!range.mirrored,
      point: pointAt(edge.curve, fraction),
    };
    const found = placeInWorld(place);
    return found ? [found.position] : [];
  });
}

/** The seams in hand, drawn over the picture so that they show through the figure. */
const lines = computed(() => {
  const found = (sides: EdgeRange[][]): Stretch[] => sewing.stretches.side(sides.flat());
  const shown = [
    ...sewing.chosen.map((review) => ({
      stretches: review.sewn.flat(2),
      colour: threadColour(sewing.reviews.indexOf(review)),
    })),
    { stretches: found(sewing.pointedAt ?? []), colour: 'var(--text)' },
    { stretches: sewing.active ? found(sewing.pending) : [], colour: 'var(--accent)' },
  ].filter(({ stretches }) => stretches.length);
  if (shown.length) void [simulation.frames, viewport.viewRevision.value];
  const { left, top } = shown.length ? viewport.element.getBoundingClientRect() : { left: 0, top: 0 };
  return shown.flatMap(({ stretches, colour }) =>
    stretches.map((stretch) => ({
      colour,
      points: inWorld(stretch)
        .map((point) => viewport.project(point))
        .flatMap(({ x, y, inFront }) => (inFront ? { x: x - left, y: y - top } : [])),
    })),
  );
});
</script>

<template>
  <svg v-if="lines.length" class="seams" aria-label="Seams on the garment">
    <g v-for="({ colour, points }, index) in lines" :key="index" :style="{ color: colour }">
      <polyline :points="points.map(({ x, y }) => `${x},${y}`).join(' ')" />
      <circle v-if="points.length" :cx="points[0].x" :cy="points[0].y" r="4" />
    </g>
  </svg>
</template>

<style scoped>
.seams {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: currentColor;
  pointer-events: none;
}

polyline {
  fill: none;
  stroke: currentColor;
  stroke-width: 3;
  stroke-linecap: round;
  stroke-linejoin: round;
}

circle {
  fill: currentColor;
}
</style>
