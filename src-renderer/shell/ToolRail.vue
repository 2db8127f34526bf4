<script setup lang="ts">
import PushButton from '../controls/PushButton.vue';
import { useWorkspaces } from '../stores/workspaces';

const workspaces = useWorkspaces();
</script>

<template>
  <nav class="rail" role="toolbar" aria-label="Tools" aria-orientation="vertical">
    <div v-if="workspaces.active?.modes" class="modes" role="group" aria-label="Modes">
      <PushButton
        v-for="{ id, label, icon, help } in workspaces.active.modes"
        :key="id"
        icon-only
        side="right"
        :label="`${label} mode`"
        :icon
        :help
        shortcut="Tab"
        :pressed="id === workspaces.mode?.id"
        @click="workspaces.useMode(id)"
      />
    </div>
    <PushButton
      v-for="tool in workspaces.tools"
      :key="tool.id"
      icon-only
      side="right"
      :label="tool.label"
      :icon="tool.icon"
      :help="tool.help"
      :shortcut="tool.shortcut"
      :pressed="tool.id === workspaces.tool?.id"
      @click="workspaces.useTool(tool.id)"
    />
  </nav>
</template>

<style scoped>
.rail {
  --control-height: 34px;
  display: flex;
  flex-direction: column;
  gap: 3px;
  padding: 0 6px;
  overflow-y: auto;
  scrollbar-width: none;
}

.rail > :deep(*) {
  flex: none;
}

.modes {
  display: flex;
  flex-direction: column;
  margin-bottom: 7px;
  border-radius: var(--radius);
  background: var(--field);
}

.modes :deep([aria-pressed='true']),
.modes :deep([aria-pressed='true']:hover) {
  background: var(--accent);
  color: var(--on-accent);
}

.rail :deep(svg) {
  width: 18px;
  height: 18px;
}
</style>
