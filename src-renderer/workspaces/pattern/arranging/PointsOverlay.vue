<script setup lang="ts">
import { useElementBounding } from '@vueuse/core';
import { computed, ref } from 'vue';
import { arrangementPoints, mirroredPoint, type PointName } from '../../../../src-core/pattern/points';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';
import { usePlacing } from './placing';

const [editor, placing] = [usePatternEditor(), usePlacing()];
const root = ref<HTMLElement>();
const { left, top, width, height } = useElementBounding(root);

const panel = computed(
  () => editor.pattern?.panels.find(({ id }) => id === placing.carried) ?? editor.touchedPanels.at(-1),
);
const taken = computed(
  () =>
    new Set(
      editor.pattern?.panels.flatMap(({ placement: { point } = {}, pair }) =>
        point ? [point, pair ? mirroredPoint(point) : point] : [],
      ),
    ),
);
const points = computed(() => (void width.value, void height.value, placing.onScreen()));

function choose(point: PointName): void {
  if (!panel.value) return useNotices().inform('Select a panel first', 'Then click the place where it goes.');
  const first = !panel.value.placement;
  placing.place(panel.value.id, point);
  if (first) placing.selectNext();
}
</script>

<template>
  <div
    v-if="placing.toolInUse || placing.carried"
    ref="root"
    class="points"
    role="group"
    aria-label="Arrangement points"
  >
    <button
      v-for="{ name, x, y, far } in points"
      :key="name"
      type="button"
      :class="{ far, taken: taken.has(name), aimed: placing.aimedAt === name }"
      :style="{ translate: `${x - left}px ${y - top}px` }"
      :aria-label="arrangementPoints[name].label"
      :aria-pressed="panel?.placement?.point === name"
      @click="choose(name)"
    >
      <span class="floating">{{ arrangementPoints[name].label }}</span>
    </button>
    <p class="floating" role="status">
      <template v-if="panel">
        <b>{{ panel.name }}</b>: {{ placing.carried ? 'drop it on' : 'click' }} a point. Rings are on the far
        side.
      </template>
      <template v-else>Select a panel, or drag it here from the page.</template>
    </p>
  </div>
</template>

<style scoped>
.points {
  position: absolute;
  inset: 0;
  overflow: hidden;
  pointer-events: none;
}

button {
  --tint: #35c0d6;
  position: absolute;
  top: -7px;
  left: -7px;
  width: 14px;
  height: 14px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: var(--tint);
  box-shadow: 0 1px 3px #0008;
  pointer-events: auto;
}

button.taken {
  --tint: #6b7480;
}

button:is(:hover, :focus-visible, .aimed, [aria-pressed='true']) {
  --tint: var(--accent);
  z-index: 1;
}

button.far {
  top: -5.5px;
  left: -5.5px;
  width: 11px;
  height: 11px;
  padding: 0;
  border-color: var(--tint);
  background: #0004;
}

span {
  position: absolute;
  bottom: 16px;
  left: 50%;
  display: none;
  padding: 2px 7px;
  white-space: nowrap;
  pointer-events: none;
  translate: -50%;
}

button:is(:hover, :focus-visible, .aimed) span {
  display: block;
}

p {
  position: absolute;
  bottom: 8px;
  left: 50%;
  width: max-content;
  max-width: 92%;
  margin: 0;
  padding: 4px 10px;
  color: var(--text-soft);
  translate: -50%;
}

b {
  color: var(--text);
}
</style>
