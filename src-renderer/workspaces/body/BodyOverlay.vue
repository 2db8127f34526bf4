<script setup lang="ts">
import { computed } from 'vue';
import { tapeNames, type TapeName } from '../../../src-core/body/body';
import { jointLabel } from '../../../src-core/body/pose';
import { tapeLabels } from '../../../src-core/body/tapes';
import type { Vector } from '../../../src-core/geometry/mesh';
import { useSettings } from '../../stores/settings';
import { useWorkspaces } from '../../stores/workspaces';
import { useViewport } from '../../viewport/use-viewport';
import { jointMarkers } from './pose-tool';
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

/** Drawn flat over the picture, so that tapes and joints stay sharp and show through clothes. */
const drawing = computed(() => {
  void viewport.viewRevision.value;
  const { left, top } = viewport.element.getBoundingClientRect();
  const markers = workspaces.tool?.id === 'pose' ? jointMarkers() : [];
  const joints = markers.map((marker) => ({
    ...marker,
    from: markers.find(({ name }) => name === tab.built?.joints[marker.parent]?.name) ?? marker,
  }));
  return { shift: `translate(${-left} ${-top})`, tapes: drawTapes(viewport, paths.value), joints };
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
      <line
        v-for="{ name, x, y, from } in drawing.joints"
        :key="name"
        class="bone"
        :x1="from.x"
        :y1="from.y"
        :x2="x"
        :y2="y"
      />
      <g v-for="{ name, label, x, y } in drawing.joints" :key="`joint ${name}`">
        <circle
          :class="{ chosen: name === tab.joint }"
          :data-joint="name"
          :cx="x"
          :cy="y"
          :r="name === tab.pointedJoint || name === tab.joint ? 5.5 : 3.5"
        />
        <text v-if="name === tab.pointedJoint" class="name" :x="x + 12" :y="y">
          {{ label ?? jointLabel(name) }}
        </text>
      </g>
    </g>
  </svg>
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

tspan,
.name {
  fill: var(--text);
  font-weight: 600;
}

.bone {
  stroke: #fff9;
  stroke-width: 1.5;
}

circle {
  fill: #fff;
  stroke: #0009;
}

.chosen {
  fill: #ffd466;
}
</style>
