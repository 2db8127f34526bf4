<script setup lang="ts">
import { Vector3 } from 'three/webgpu';
import { computed } from 'vue';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { useViewport } from '../../../viewport/use-viewport';
import { useCards } from './state';

const RIM_POINTS = 36;

const cards = useCards();
const viewport = useViewport();

const drawing = computed(() => {
  void viewport.viewRevision.value;
  const { left, top } = viewport.element.getBoundingClientRect();
  const placeOf = (point: Vector): number[] => {
    const { x, y } = viewport.project(point);
    return [x - left, y - top];
  };
  const pathOf = (points: Vector[]): string => (points.length ? `M${points.map(placeOf).join('L')}` : '');
  const { outline, cone } = cards;
  if (!cone) return { line: pathOf(outline?.line ?? []), corners: outline?.corners.map(placeOf) ?? [] };

  const axis = new Vector3(...cone.axis);
  const middle = new Vector3(...cone.apex).addScaledVector(axis, cone.reach);
  const spoke = new Vector3(0.01, 1, 0).cross(axis).setLength(cone.reach * Math.tan(cone.angle));
  const rim = Array.from({ length: RIM_POINTS + 1 }, (_, step) =>
    spoke
      .clone()
      .applyAxisAngle(axis, (2 * Math.PI * step) / RIM_POINTS)
      .add(middle)
      .toArray(),
  );
  const air = rim.filter((_, step) => cone.on && step % 6 === 1).map((point) => pathOf([cone.apex, point]));
  return { line: pathOf(rim), air: air.join(''), corners: cone.on ? [placeOf(cone.apex)] : [] };
});
</script>

<template>
  <svg v-if="drawing.line" class="marks">
    <path class="air" :d="drawing.air" />
    <path class="edge" :d="drawing.line" />
    <path :d="drawing.line" />
    <circle v-for="([x, y], index) in drawing.corners" :key="index" :cx="x" :cy="y" :r="index ? 3 : 4.5" />
  </svg>
</template>

<style scoped>
.marks {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: none;
  stroke: #fff;
  stroke-width: 1.5;
  stroke-linejoin: round;
  pointer-events: none;
}

.edge {
  stroke: #0008;
  stroke-width: 3;
}

.air {
  stroke-width: 1;
  stroke-dasharray: 3 5;
  opacity: 0.6;
}

circle {
  fill: var(--accent);
}
</style>
