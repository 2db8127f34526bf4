<script setup lang="ts">
import { Pause, PinOff, Play, Spool } from '@lucide/vue';
import { computed } from 'vue';
import { releaseAll } from '../../../src-core/dressing/commands';
import PushButton from '../../controls/PushButton.vue';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { sew } from './wearing';

/** Leaves out the words, where the view is narrow. */
defineProps<{ brief?: boolean }>();

const [document, simulation] = [useDocument(), useSimulation()];
const inStage = (wanted: string) =>
  computed(() => simulation.garments.find(({ stage }) => stage === wanted)?.garment);
const [arranged, sewing] = [inStage('arranging'), inStage('sewing')];
</script>

<template>
  <div
    class="play-bar floating"
    :class="{ lowered: brief && (arranged || sewing) }"
    role="toolbar"
    aria-label="Simulation"
  >
    <PushButton
      :label="simulation.playing ? 'Pause' : 'Play'"
      :icon="simulation.playing ? Pause : Play"
      :pressed="simulation.playing ? undefined : true"
      icon-only
      shortcut="Space"
      @click="simulation.setPlaying(!simulation.playing)"
    />
    <template v-if="arranged">
      <span v-if="!brief" class="words clipped">Click a panel to move it</span>
      <PushButton :label="`Sew ${arranged.name}`" :icon="Spool" primary @click="sew(arranged)" />
    </template>
    <template v-else-if="sewing">
      <span v-if="!brief" class="words clipped">Sewing {{ sewing.name }}</span>
      <progress :value="simulation.sewingProgress" aria-label="Seams closed" />
    </template>
    <PushButton
      v-if="document.scene.pins.length + document.scene.elastics.length"
      label="Release all pins and elastics"
      :icon="PinOff"
      icon-only
      @click="document.execute(releaseAll)"
    />
  </div>
</template>

<style scoped>
.play-bar {
  position: absolute;
  top: 8px;
  left: 8px;
  display: flex;
  align-items: center;
  gap: 4px;
  max-width: 55%;
  padding: 2px;
  box-shadow: none;
}

/* Clear of the view buttons. */
.lowered {
  top: 46px;
  max-width: 90%;
}

.words {
  padding: 0 4px;
  color: var(--text-soft);
}

progress {
  width: 72px;
  height: 6px;
  margin-right: 8px;
  accent-color: var(--accent);
}
</style>
