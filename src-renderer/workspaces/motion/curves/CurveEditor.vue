<script setup lang="ts">
import { onUnmounted } from 'vue';
import { ROOT_SHIFT } from '../../../../src-core/body/pose';
import type { TimeAxis } from '../contribution';
import { labelOf } from '../joints';
import CurvePlot from './CurvePlot.vue';
import { useCurves } from './state';

defineProps<{ axis: TimeAxis }>();
const editor = useCurves();

// Delete must not mean keys that are out of sight.
onUnmounted(() => (editor.places = []));
</script>

<template>
  <div class="editor">
    <div class="joints" role="group" aria-label="Keyed joints">
      <button
        v-for="joint in editor.joints"
        :key="joint"
        type="button"
        class="clipped"
        :aria-pressed="joint === editor.joint"
        @click="editor.showJoint(joint)"
      >
        {{ joint === ROOT_SHIFT ? 'Position' : labelOf(joint) }}
      </button>
    </div>
    <CurvePlot v-if="editor.strip && editor.joint" :axis :strip="editor.strip" />
    <p v-else class="note">Pose the figure and press I, and its joints’ curves are shown here.</p>
  </div>
</template>

<style scoped>
.editor {
  display: flex;
  height: 100%;
}

.joints {
  flex: 0 0 var(--gutter);
  min-width: 0;
  overflow: hidden auto;
}

button {
  display: block;
  width: 100%;
  height: 22px;
  padding: 0 12px;
  color: var(--text-soft);
  text-align: left;
}

button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}

.note {
  margin: 18px 24px;
}
</style>
