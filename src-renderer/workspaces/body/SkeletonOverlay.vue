<script setup lang="ts">
import { computed } from 'vue';
import { inWords } from '../../../src-core/wording';
import { useViewport } from '../../viewport/use-viewport';
import { boneOutline } from './bone-outline';
import { jointMarkers } from './pose-tool';
import { useBodyTab } from './state';

const { pinned = [] } = defineProps<{ pinned?: readonly string[] }>();
const tab = useBodyTab();
const viewport = useViewport();

/** Drawn flat over the picture, so that it stays sharp and shows through clothes. */
const drawing = computed(() => {
  void viewport.viewRevision.value;
  const { left, top } = viewport.element.getBoundingClientRect();
  const joints = jointMarkers();
  const bones = joints.flatMap((joint) => {
    const from = joints.find(({ name }) => name === tab.built?.joints[joint.parent]?.name);
    return from ? { name: joint.name, owner: from.name, points: boneOutline(from, joint) } : [];
  });
  return { shift: `translate(${-left} ${-top})`, joints, bones };
});
</script>

<template>
  <svg class="skeleton">
    <g :transform="drawing.shift">
      <polygon
        v-for="{ name, owner, points } in drawing.bones"
        :key="name"
        :class="{ chosen: owner === tab.joint }"
        :points
      />
      <g v-for="{ name, label, x, y } in drawing.joints" :key="`joint ${name}`">
        <rect
          v-if="pinned.includes(name)"
          :data-pin="name"
          :x="x - 7"
          :y="y - 7"
          width="14"
          height="14"
          rx="3.5"
        />
        <circle
          :class="{ chosen: name === tab.joint }"
          :data-joint="name"
          :cx="x"
          :cy="y"
          :r="name === tab.pointedJoint || name === tab.joint ? 5.5 : 3.5"
        />
        <text v-if="name === tab.pointedJoint" :x="x + 12" :y="y">{{ label ?? inWords(name) }}</text>
      </g>
    </g>
  </svg>
</template>

<style scoped>
.skeleton {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  pointer-events: none;
  stroke-linejoin: round;
}

polygon {
  fill: #ffffff70;
  stroke: #0005;
  stroke-width: 0.75;
}

circle {
  fill: #fff;
  stroke: #0009;
}

rect {
  fill: #f0595e;
  stroke: #0009;
}

.chosen {
  fill: #ffd466;
}

text {
  fill: var(--text);
  font-size: 11.5px;
  font-weight: 600;
  dominant-baseline: central;
  stroke: var(--viewport);
  stroke-opacity: 0.7;
  stroke-width: 3;
  paint-order: stroke;
}
</style>
