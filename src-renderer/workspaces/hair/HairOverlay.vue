<script setup lang="ts">
import { ArrowDownToLine, FlipHorizontal2, Pause, Play, Vibrate } from '@lucide/vue';
import { useElementBounding } from '@vueuse/core';
import { Vector3 } from 'three';
import { computed } from 'vue';
import { inWorld } from '../../../src-core/hair/surroundings';
import PushButton from '../../controls/PushButton.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { isEnabled } from '../../shell/actions';
import { useHairSimulation } from '../../simulation/hair';
import { useSimulation } from '../../simulation/session';
import { useViewport } from '../../viewport/use-viewport';
import { letGoAction, selectNoneAction, shakeAction } from './actions';
import { useHolding } from './brush/holding';
import { useHair } from './state';

const [hair, simulation, cloth, viewport] = [useHair(), useHairSimulation(), useSimulation(), useViewport()];
const holding = useHolding();
const { left, top } = useElementBounding(viewport.element);

const radius = computed(() => {
  void viewport.viewRevision.value;
  const centre = hair.head && inWorld(hair.head.pose, new Vector3(...hair.head.scalp.centre));
  return centre ? hair.options.radius / (viewport.pixelSize(centre.toArray()) || 1) : 0;
});
</script>

<template>
  <svg v-if="hair.cursor && (holding.bed ?? 'fingers') === 'fingers'" class="cursor" aria-hidden="true">
    <g :transform="`translate(${-left} ${-top})`">
      <line
        v-if="hair.cursor.from"
        :x1="hair.cursor.from.x"
        :y1="hair.cursor.from.y"
        :x2="hair.cursor.x"
        :y2="hair.cursor.y"
      />
      <circle v-else :cx="hair.cursor.x" :cy="hair.cursor.y" :r="radius" />
    </g>
  </svg>
  <div v-if="hair.groom" class="floating bar" role="toolbar" aria-label="Hair physics">
    <PushButton
      :label="cloth.playing ? 'Pause' : 'Play'"
      shortcut="Space"
      :icon="cloth.playing ? Pause : Play"
      icon-only
      @click="cloth.setPlaying(!cloth.playing)"
    />
    <PushButton
      label="Gravity"
      help="Without it, hair stays where you put it, and is set to stay there when it is back on."
      :icon="ArrowDownToLine"
      icon-only
      :pressed="simulation.gravity"
      @click="simulation.gravity = !simulation.gravity"
    />
    <ActionButton :action="shakeAction" :icon="Vibrate" icon-only />
    <PushButton
      label="Work on both sides"
      shortcut="Shift+X"
      :icon="FlipHorizontal2"
      icon-only
      :pressed="hair.options.mirror"
      @click="hair.options.mirror = !hair.options.mirror"
    />
    <template v-for="action in [letGoAction, selectNoneAction]" :key="action.label">
      <ActionButton v-if="isEnabled(action)" :action />
    </template>
    <span class="note" role="status" aria-label="Hair state">{{ simulation.label }}</span>
    <span v-if="simulation.onGpu" class="note"
      >· {{ simulation.onGpu.toLocaleString('en') }} strands on the GPU</span
    >
  </div>
</template>

<style scoped>
.cursor {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: none;
  stroke: #fff;
  stroke-width: 1.25;
  filter: drop-shadow(0 0 1px #000);
  pointer-events: none;
}

line {
  stroke-dasharray: 7 4;
}

.bar {
  position: absolute;
  bottom: 10px;
  left: 50%;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  gap: 2px;
  width: max-content;
  max-width: calc(100% - 20px);
  padding: 3px;
  white-space: nowrap;
  translate: -50%;
}

.force-bar ~ .bar {
  bottom: 56px;
}

.note {
  min-width: 62px;
  padding: 0 8px;
}
</style>
