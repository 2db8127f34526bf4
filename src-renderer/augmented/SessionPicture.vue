<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import { figureGestures } from './gestures';
import type { Session } from './session';

const { session } = defineProps<{ session: Session }>();
const { state } = session;
const gestures = figureGestures(session.options.settings, () => session.togglePlaying());
const surface = useTemplateRef('surface');
onMounted(() => surface.value!.append(session.canvas));

const messages = {
  tracking: 'Marker found',
  held: 'Marker lost: holding its place',
  searching: 'No marker in sight. Show all of it, well lit.',
};
const message = computed(() => {
  const tracking = state.tracking?.state;
  return tracking === 'tracking' && !state.figure && !state.figureFault
    ? 'Marker found. Preparing the character…'
    : tracking && messages[tracking];
});
const progress = computed(() => {
  const [recorded, duration] = [state.recorded ?? 0, state.feed?.duration];
  return `${recorded.toFixed(1)} s${duration ? ` of ${duration.toFixed(1)} s` : ''}`;
});
</script>

<template>
  <div class="session-picture">
    <div
      v-show="state.feed"
      ref="surface"
      class="surface"
      role="img"
      aria-label="The figure in the room"
      v-on="gestures"
    />
    <div v-if="!state.feed" class="empty"><slot /></div>
    <div class="chips">
      <span v-if="message" class="chip" :class="state.tracking?.state" role="status" aria-label="Marker">{{
        message
      }}</span>
      <span v-if="state.recorded !== undefined" class="chip recording" role="timer"
        >Recording {{ progress }}</span
      >
      <span v-if="state.fault" class="chip fault" role="alert">{{ state.fault }}</span>
      <span v-if="state.figureFault" class="chip fault" role="alert">{{ state.figureFault }}</span>
    </div>
  </div>
</template>

<style scoped>
.session-picture {
  position: relative;
  overflow: hidden;
  background: var(--chrome);
}

.surface,
.empty {
  position: absolute;
  inset: 0;
}

.surface {
  cursor: grab;
  touch-action: none;
}

.surface > :deep(canvas) {
  width: 100%;
  height: 100%;
  object-fit: contain;
}

.empty {
  display: grid;
  place-content: center;
  padding: 24px;
}

.chips {
  position: absolute;
  inset: max(10px, env(safe-area-inset-top)) 10px auto;
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 6px;
  pointer-events: none;
}

.chip {
  padding: 5px 12px;
  border-radius: 14px;
  background: #17181bd9;
  color: #fff;
  font-variant-numeric: tabular-nums;
}

.chip::before {
  content: '';
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 7px;
  border-radius: 50%;
  background: var(--dot, #e9bd62);
}

.tracking {
  --dot: #7cc596;
}

.recording,
.fault {
  --dot: #f4534d;
}
</style>
