<script setup lang="ts">
import { Vector2 } from 'three';
import { computed } from 'vue';
import { counted } from '../../../../src-core/wording';
import PushButton from '../../../controls/PushButton.vue';
import { runAction } from '../../../shell/actions';
import { useViewport } from '../../../viewport/use-viewport';
import { modeActions, switchActions } from './actions';
import { displayActions, orthographicAction } from './display';
import { useEditor } from './editor';
import { sketch } from './picking';

const [editor, viewport] = [useEditor(), useViewport()];

const drawn = computed(() => {
  const { left, top } = viewport.element.getBoundingClientRect();
  const corner = new Vector2(left, top);
  const points = sketch.value?.points.map((point) =>
    viewport.magnifier.toLens(point.clone().add(corner)).sub(corner),
  );
  return points?.map(({ x, y }) => `${x},${y}`).join(' ');
});

const chosen = computed(() => {
  const { kind, members } = editor.selection;
  return `${counted(members.length, kind, kind === 'vertex' ? 'vertices' : undefined)} selected`;
});
</script>

<template>
  <svg v-if="sketch" class="sketch" aria-hidden="true">
    <component :is="sketch.closed ? 'polygon' : 'polyline'" :points="drawn" />
  </svg>
  <div v-if="editor.open" class="bar modes" role="toolbar" aria-label="Selection">
    <template v-for="(group, index) in [modeActions, switchActions]" :key="index">
      <span v-if="index" class="rule" />
      <PushButton
        v-for="action in group"
        :key="action.label"
        icon-only
        :label="action.label"
        :icon="action.icon"
        :shortcut="action.shortcut"
        :pressed="action.checked!()"
        @click="runAction(action)"
      />
    </template>
    <span v-if="editor.mesh" class="words" role="status" aria-label="Selected">{{ chosen }}</span>
  </div>
  <div class="bar display" role="toolbar" aria-label="Display">
    <PushButton
      v-for="action in [orthographicAction, ...displayActions]"
      :key="action.label"
      icon-only
      side="left"
      :label="action.label"
      :icon="action.icon"
      :shortcut="action.shortcut"
      :pressed="action.checked!()"
      @click="runAction(action)"
    />
  </div>
  <div v-if="editor.readout" class="readout floating" role="status" aria-label="Operation">
    <strong>{{ editor.readout.text }}</strong>
    <span class="note">{{ editor.readout.keys }}</span>
  </div>
</template>

<style scoped>
.sketch {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: #ffffff14;
  fill-rule: evenodd;
  stroke: #fff;
  stroke-dasharray: 4 3;
  stroke-width: 1.25;
  filter: drop-shadow(0 0 1px #000);
  pointer-events: none;
}

.bar {
  position: absolute;
  display: flex;
  align-items: center;
  gap: 1px;
  padding: 2px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--panel) 72%, transparent);
}

.bar :deep(.button:not(:hover, [aria-pressed='true'])) {
  background: none;
  color: var(--text-soft);
}

.modes {
  top: 8px;
  left: 8px;
}

/* Beside the Devices panel, the views may need the whole top row. */
@container viewport (width < 480px) {
  .modes {
    top: 44px;
  }
}

.modes :deep(.lucide-dot) {
  stroke-width: 7;
}

.display {
  top: 44px;
  right: 8px;
}

.rule {
  width: 1px;
  height: 14px;
  margin: 0 3px;
  background: var(--line-strong);
}

.words {
  position: absolute;
  top: 100%;
  padding: 5px 4px;
  color: var(--text-soft);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
  pointer-events: none;
}

.readout {
  position: absolute;
  bottom: 12px;
  left: 50%;
  display: flex;
  flex-direction: column;
  align-items: center;
  padding: 6px 14px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
  transform: translateX(-50%);
  pointer-events: none;
}
</style>
