<script setup lang="ts">
import { computed } from 'vue';
import type { SavedPose } from '../../../../src-core/motion/posing/schema';
import { useMotionTab } from '../state';
import { drawPose } from './picture';

const props = defineProps<{ pose: SavedPose; mirrored: boolean }>();
const strokes = computed(() => drawPose(useMotionTab().rig!, props.pose));
const shade = (nearness: number): string =>
  `color-mix(in srgb, currentcolor ${45 + 55 * nearness}%, var(--field))`;
</script>

<template>
  <button class="tile" type="button" :aria-label="pose.name">
    <svg viewBox="0 0 100 100" :class="{ mirrored }">
      <path
        v-for="({ path, width, nearness }, index) in strokes"
        :key="index"
        :d="path"
        :stroke-width="width"
        :style="{ stroke: shade(nearness) }"
      />
    </svg>
    <span>{{ pose.name }}</span>
  </button>
</template>

<style scoped>
.tile {
  display: grid;
  width: 100%;
  padding: 3px 2px;
  border-radius: var(--radius);
  background: var(--field);
  color: var(--text);
}

.tile:hover {
  color: var(--accent);
}

svg {
  width: 100%;
  stroke-linecap: round;
}

.mirrored {
  scale: -1 1;
}

span {
  overflow: hidden;
  color: var(--text-soft);
  font-size: 11px;
  text-align: center;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
