<script setup lang="ts">
import { computed } from 'vue';
import { tapeNames, type TapeName } from '../../../src-core/body/body';
import { tapeLabels } from '../../../src-core/body/tapes';
import type { Vector } from '../../../src-core/geometry/mesh';
import { useSettings } from '../../stores/settings';
import { useWorkspaces } from '../../stores/workspaces';
import { useViewport } from '../../viewport/use-viewport';
import LandmarkEditor from './photo/LandmarkEditor.vue';
import BrushRing from './scan/BrushRing.vue';
import SkeletonOverlay from './SkeletonOverlay.vue';
import { useBodyTab } from './state';
import { drawTapes, posedPath } from './tape-drawing';

const tab = useBodyTab();
const viewport = useViewport();
const workspaces = useWorkspaces();
const { format } = useSettings();

const paths = computed(() => {
  const { built, hidden, pointedTape } = tab;
  const names = tapeNames.filter((name) => workspaces.tool?.id === 'measure' || name === pointedTape);
  return built && !hidden ? names.map((name): [TapeName, Vector[]] => [name, posedPath(built, name)]) : [];
});

/** Drawn flat over the picture, so that tapes stay sharp and show through clothes. */
const drawing = computed(() => {
  void viewport.viewRevision.value;
  const { left, top } = viewport.element.getBoundingClientRect();
  return { shift: `translate(${-left} ${-top})`, tapes: drawTapes(viewport, paths.value) };
});
</script>

<template>
  <svg class="overlay">
    <g :transform="drawing.shift">
      <g
        v-for="{ name, near, far, anchor, label } in drawing.tapes"
        :key="name"
        class="tape"
        :class="{ dimmed: tab.pointedTape && tab.pointedTape !== name }"
        :data-tape="name"
      >
        <path class="far" :d="far" />
        <path class="edge" :d="near" />
        <path class="near" :d="near" />
        <line class="leader" :x1="anchor.x" :y1="anchor.y" :x2="label.x" :y2="label.y" />
        <text
          :x="label.x + (label.toRight ? 6 : -6)"
          :y="label.y"
          :text-anchor="label.toRight ? 'start' : 'end'"
        >
          {{ tapeLabels[name] }}
          <tspan>{{ format(tab.built?.body.tapes?.[name]?.value ?? 0, 'length') }}</tspan>
        </text>
      </g>
    </g>
  </svg>
  <SkeletonOverlay v-if="workspaces.tool?.id === 'pose' || tab.shownJoints" />
  <BrushRing />
  <LandmarkEditor />
</template>

<style scoped>
.overlay {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
  fill: none;
  stroke-linecap: round;
}

.dimmed {
  opacity: 0.35;
}

.near {
  stroke: #ffd466;
  stroke-width: 2;
}

.edge {
  stroke: #3a2c0a;
  stroke-width: 3.2;
}

.far {
  stroke: #ffd466;
  opacity: 0.35;
}

.leader {
  stroke: var(--text-faint);
  stroke-dasharray: 1 3;
}

text {
  fill: var(--text-soft);
  font-size: 11.5px;
  font-variant-numeric: tabular-nums;
  dominant-baseline: central;
  stroke: var(--viewport);
  stroke-opacity: 0.7;
  stroke-width: 3;
  stroke-linejoin: round;
  paint-order: stroke;
}

tspan {
  fill: var(--text);
  font-weight: 600;
}
</style>
