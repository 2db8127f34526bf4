<script setup lang="ts">
import { computed } from 'vue';
import { useWorkspaces } from '../../stores/workspaces';
import PosePanel from './PosePanel.vue';
import RigPanel from './scan/RigPanel.vue';
import ShapePanel from './ShapePanel.vue';
import TapesPanel from './TapesPanel.vue';

const workspaces = useWorkspaces();
const panels = { shape: ShapePanel, measure: TapesPanel, pose: PosePanel };
/** Every panel is always there; the active tool's comes first. */
const order = computed(() =>
  Object.entries(panels).sort(
    ([a], [b]) => Number(b === workspaces.tool?.id) - Number(a === workspaces.tool?.id),
  ),
);
</script>

<template>
  <RigPanel v-if="workspaces.tool?.id === 'joints' || workspaces.tool?.id === 'weights'" />
  <component :is="panel" v-for="[tool, panel] in order" :key="tool" />
</template>
