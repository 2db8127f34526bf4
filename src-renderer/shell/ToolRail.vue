<script setup lang="ts">
import PushButton from '../controls/PushButton.vue';
import { useWorkspaces } from '../stores/workspaces';

const workspaces = useWorkspaces();
</script>

<template>
  <nav class="rail" role="toolbar" aria-label="Tools" aria-orientation="vertical">
    <PushButton
      v-for="tool in workspaces.active?.tools"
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
}

.rail :deep(svg) {
  width: 18px;
  height: 18px;
}
</style>
