<script setup lang="ts">
import { FilePlus2, Grid3x3, Magnet, Maximize, RulerDimensionLine, SquareDashed } from '@lucide/vue';
import { computed } from 'vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useSelection } from '../../../stores/selection';
import { usePatternEditor } from '../editor';
import { startPattern } from '../garments';
import { frameAll } from './framing';
import { usePage } from './view';

const [editor, selection, page] = [usePatternEditor(), useSelection(), usePage()];
const garments = computed(
  () => selection.character?.garments.map(({ id, name }) => ({ value: id, label: name })) ?? [],
);
</script>

<template>
  <div class="bar left" role="toolbar" aria-label="Patterns">
    <SelectField
      v-if="editor.garment"
      label="Garment on the page"
      :model-value="editor.garment.id"
      :options="garments"
      @update:model-value="selection.select({ kind: 'garment', id: $event })"
    />
    <PushButton
      label="New pattern"
      :icon="FilePlus2"
      :icon-only="garments.length > 0"
      @click="startPattern()"
    />
  </div>
  <div class="bar right" role="toolbar" aria-label="Page view">
    <PushButton
      icon-only
      label="Show lengths"
      shortcut="Shift+L"
      :icon="RulerDimensionLine"
      :pressed="page.shows.lengths"
      @click="page.shows.lengths = !page.shows.lengths"
    />
    <PushButton
      icon-only
      label="Show allowances"
      :icon="SquareDashed"
      :pressed="page.shows.allowances"
      @click="page.shows.allowances = !page.shows.allowances"
    />
    <PushButton
      icon-only
      label="Snap to points"
      help="And to edges and guides. Hold Ctrl to snap to nothing."
      :icon="Magnet"
      :pressed="page.snaps.points"
      @click="page.snaps.points = !page.snaps.points"
    />
    <PushButton
      icon-only
      label="Snap to the grid"
      :icon="Grid3x3"
      :pressed="page.snaps.grid"
      @click="page.snaps.grid = !page.snaps.grid"
    />
    <PushButton icon-only label="Frame the pattern" shortcut="Home" :icon="Maximize" @click="frameAll()" />
  </div>
</template>

<style scoped>
.bar {
  position: absolute;
  top: 28px;
  display: flex;
  gap: 2px;
  padding: 2px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--panel) 85%, transparent);
}

.left {
  left: 28px;
  max-width: calc(100% - 190px);
}

.left :deep(.field-row) {
  min-width: 0;
}

.left :deep(.field-label) {
  display: none;
}

.right {
  right: 8px;
}
</style>
