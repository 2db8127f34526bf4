<script setup lang="ts">
import { computed } from 'vue';
import PushButton from '../controls/PushButton.vue';
import { useWorkspaces } from '../stores/workspaces';

const workspaces = useWorkspaces();
const groups = computed(() => new Set(workspaces.tools.map(({ group }) => group)));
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
    <div
      v-for="group in groups"
      :key="group ?? ''"
      :class="['tools', { paired: group }]"
      role="group"
      :aria-label="group"
    >
      <PushButton
        v-for="tool in workspaces.tools.filter((each) => each.group === group)"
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
    </div>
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

.tools {
  display: grid;
  gap: 3px;
}

.paired {
  --control-height: 32px;
  grid-template-columns: auto auto;
  gap: 2px;
}

.tools + .tools {
  margin-top: 2px;
  padding-top: 5px;
  border-top: 1px solid var(--line);
}

.modes {
  display: flex;
  flex-direction: column;
  align-self: center;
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
