<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { Vector3 } from 'three';
import { computed } from 'vue';
import { hasNoSize } from '../../../src-core/metaballs/design';
import type { Ellipsoid } from '../../../src-core/metaballs/ellipsoids';
import { oppositeJoint } from '../../../src-core/body/pose';
import PushButton from '../../controls/PushButton.vue';
import { useWorkspaces } from '../../stores/workspaces';
import { useViewport } from '../../viewport/use-viewport';
import BodyOverlay from '../body/BodyOverlay.vue';
import { boneOutline } from '../body/bone-outline';
import { useFaults } from './faults';
import { FAULT_COLOUR, SELECTED_COLOUR } from './looks';
import MetaballBar from './MetaballBar.vue';
import { jointMarks, shownEllipsoids } from './picking';
import { useMetaballTab } from './state';

const [tab, viewport, workspaces, faults] = [useMetaballTab(), useViewport(), useWorkspaces(), useFaults()];
const posing = computed(() => workspaces.tool?.id === 'pose');
const MOST_FAULTS = 4;
const STEPS = 48;

/** The ellipsoid's outline from where the camera is. */
function outline({ centre, axes }: Ellipsoid): string {
  const sight = viewport.camera.position.clone().sub(centre).applyMatrix3(axes.clone().invert()).normalize();
  const across = new Vector3(sight.y, -sight.x, 0.01).cross(sight).normalize();
  return Array.from({ length: STEPS }, (_, step) => {
    const point = across.clone().applyAxisAngle(sight, (2 * Math.PI * step) / STEPS);
    const { x, y } = viewport.project(point.applyMatrix3(axes).add(centre).toArray());
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  }).join(' ');
}

/** Drawn flat over the picture, so that it shows through whatever lies in front. */
const drawing = computed(() => {
  void viewport.viewRevision.value;
  const { left, top } = viewport.element.getBoundingClientRect();
  const joints = tab.onSkeleton ? jointMarks() : [];
  const bones = joints.flatMap((joint) => {
    const parent = joints.find(({ id }) => id === joint.parent);
    return parent
      ? [{ id: joint.id, chosen: parent.id === tab.jointId, points: boneOutline(parent, joint) }]
      : [];
  });
  const twin = tab.mirror && oppositeJoint(tab.metaballId ?? '');
  const metaballs = (tab.onSkeleton || posing.value ? [] : shownEllipsoids()).flatMap((ellipsoid) => {
    const { id, name } = ellipsoid.metaball;
    const role =
      id === tab.metaballId ? 'chosen' : id === tab.pointed ? 'pointed' : id === twin ? 'twin' : undefined;
    const empty = hasNoSize(ellipsoid.metaball);
    const spot = (role || empty) && viewport.project(ellipsoid.centre.toArray());
    return spot && spot.inFront
      ? [{ id, name, role, ...spot, points: empty ? undefined : outline(ellipsoid) }]
      : [];
  });
  const pointed = [...joints, ...metaballs].find(({ id }) => id === tab.pointed);
  return { shift: `translate(${-left} ${-top})`, joints, bones, metaballs, pointed };
});

function show(metaball: string): void {
  workspaces.useTool('translate');
  tab.metaballId = metaball;
}
</script>

<template>
  <BodyOverlay v-if="posing" />
  <template v-if="tab.shown">
    <svg class="anatomy" :style="{ '--chosen': SELECTED_COLOUR, '--fault': FAULT_COLOUR }">
      <g :transform="drawing.shift">
        <polygon
          v-for="{ id, chosen, points } in drawing.bones"
          :key="id"
          class="bone"
          :class="{ chosen }"
          :points
        />
        <circle
          v-for="{ id, x, y } in drawing.joints"
          :key="`joint ${id}`"
          class="joint"
          :class="{ chosen: id === tab.jointId }"
          :data-joint="id"
          :cx="x"
          :cy="y"
          :r="id === tab.pointed || id === tab.jointId ? 6 : 4"
        />
        <g
          v-for="{ id, role, points, x, y } in drawing.metaballs"
          :key="`metaball ${id}`"
          :data-metaball="id"
        >
          <polygon v-if="points" class="outline" :class="role" :points />
          <path v-else class="empty" :d="`M${x - 6} ${y - 6}l12 12m0 -12l-12 12`" />
        </g>
        <text v-if="drawing.pointed" :x="drawing.pointed.x + 14" :y="drawing.pointed.y - 14">
          {{ drawing.pointed.name }}
        </text>
      </g>
    </svg>
    <MetaballBar />
    <ul v-if="faults.length" class="floating faults" role="status" aria-label="Faults of the design">
      <li v-for="{ text, metaball } in faults.slice(0, MOST_FAULTS)" :key="metaball ?? text">
        <TriangleAlert :size="14" />
        <span>{{ text }}</span>
        <PushButton v-if="metaball" label="Select it" @click="show(metaball)" />
      </li>
      <li v-if="faults.length > MOST_FAULTS" class="note">And {{ faults.length - MOST_FAULTS }} more.</li>
    </ul>
  </template>
</template>

<style scoped>
.anatomy {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: none;
  stroke-linejoin: round;
  pointer-events: none;
}

.bone {
  fill: #e9edf3c8;
  stroke: #000a;
}

.joint {
  fill: #fff;
  stroke: #000c;
}

.bone.chosen,
.joint.chosen {
  fill: var(--chosen);
}

.outline {
  stroke: #fff;
  stroke-width: 1.2;
  filter: drop-shadow(0 0 1px #000);
}

.outline.chosen {
  stroke: var(--chosen);
  stroke-width: 1.8;
}

.outline.twin {
  stroke: var(--chosen);
  stroke-dasharray: 3 4;
}

.empty {
  stroke: var(--fault);
  stroke-width: 2.5;
}

text {
  fill: #fff;
  stroke: #000b;
  stroke-width: 3;
  font-weight: 600;
  paint-order: stroke;
}

.faults {
  position: absolute;
  bottom: 10px;
  left: 8px;
  max-width: min(420px, 100% - 16px);
  margin: 0;
  padding: 4px 10px;
  list-style: none;
}

.faults li {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 4px 0;
}

.faults span {
  flex: 1;
  overflow-wrap: anywhere;
}

.faults svg {
  color: var(--warning);
}
</style>
