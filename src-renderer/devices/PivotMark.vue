<script setup lang="ts">
import { computed } from 'vue';
import { useViewport } from '../viewport/use-viewport';
import { useNavigation } from './navigation';

const navigation = useNavigation();
const viewport = useViewport();
const style = computed(() => {
  const spot = navigation.pivot && viewport.project(navigation.pivot.toArray());
  if (!spot?.inFront) return undefined;
  const { left, top } = viewport.element.getBoundingClientRect();
  return { translate: `${spot.x - left}px ${spot.y - top}px` };
});
</script>

<template>
  <span v-if="style" class="pivot" :style />
</template>

<style scoped>
.pivot {
  position: absolute;
  top: -4px;
  left: -4px;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--accent);
  box-shadow:
    0 0 0 1.5px #fffc,
    0 0 0 2.5px #0006;
  pointer-events: none;
}
</style>
