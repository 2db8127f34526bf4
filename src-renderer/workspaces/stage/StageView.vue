<script setup lang="ts">
import { Eye, Focus, Maximize, ScanEye } from '@lucide/vue';
import { computed, nextTick, onMounted, onUnmounted, ref, useTemplateRef, watch, watchEffect } from 'vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSettings } from '../../stores/settings';
import { backdrops } from '../../viewport/backdrops';
import GraphicsFailure from '../../viewport/GraphicsFailure.vue';
import { frameChoice, frameStage, lookFromAbove, toggleEyes } from './actions';
import { casting } from './cast';
import { useChoice } from './choice';
import { Marks } from './marks';
import { usePlay } from './play';
import { sensed } from './senses';
import { useTheatre } from './theatre';

const [document, settings, play, choice, theatre] = [
  useDocument(),
  useSettings(),
  usePlay(),
  useChoice(),
  useTheatre(),
];
const root = useTemplateRef('root');
const settled = ref(false);
const marks = new Marks();
const background = computed(
  () => `radial-gradient(farthest-corner at 50% 42%, ${backdrops[settings.dark ? 'dark' : 'light'].join()})`,
);

theatre.onSettled = (now) => (settled.value = now);
theatre.troupe.onFault = useNotices().report;
theatre.overlay.add(marks.lines);
onUnmounted(() => marks.dispose());

watchEffect(() => {
  theatre.lighting.setDark(settings.dark);
  theatre.lighting.show(document.scene.lights, play.stage.daylight);
  theatre.invalidate();
});
watchEffect(() => {
  if (play.eyes) marks.lines.visible = false;
  else marks.show(play.state, document.scene.lights, choice.id, sensed.value?.agent);
  theatre.invalidate();
});
watch(
  () => play.eyes && play.state.actors.find(({ id }) => id === choice.id)?.id,
  (id) => {
    theatre.eyes = play.eyes = id || undefined;
    theatre.invalidate();
  },
);

onMounted(async () => {
  if (!theatre.orbit.moved) void nextTick(() => frameStage(false));
  await theatre.mount(root.value!);
});
</script>

<template>
  <section
    ref="root"
    class="stage"
    aria-label="Stage view"
    :aria-busy="casting || !settled"
    :style="{ background }"
  >
    <GraphicsFailure :painter="theatre.painter" />
    <div class="views" role="toolbar" aria-label="Views">
      <PushButton label="Top" shortcut="7" @click="lookFromAbove" />
      <PushButton icon-only label="Frame all" shortcut="Home" :icon="Maximize" @click="frameStage()" />
      <PushButton icon-only label="Frame selection" shortcut="F" :icon="Focus" @click="frameChoice" />
      <PushButton
        icon-only
        label="Through the actor’s eyes"
        shortcut="0"
        :icon="Eye"
        :pressed="!!play.eyes"
        :disabled="!choice.actor"
        @click="toggleEyes"
      />
      <PushButton
        icon-only
        label="Show senses"
        help="Of the selected actor."
        shortcut="I"
        :icon="ScanEye"
        :pressed="choice.showsSenses"
        @click="choice.showsSenses = !choice.showsSenses"
      />
    </div>
  </section>
</template>

<style scoped>
.stage {
  position: absolute;
  inset: 0;
}

.views {
  position: absolute;
  top: 8px;
  right: 8px;
  display: flex;
  padding: 2px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--panel) 72%, transparent);
}

.views :deep(.button:not(:hover, [aria-pressed='true'])) {
  background: none;
  color: var(--text-soft);
}
</style>
