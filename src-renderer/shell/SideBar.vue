<script setup lang="ts">
import { useWorkspaces } from '../stores/workspaces';
const workspaces = useWorkspaces();
</script>

<template>
  <aside style="width: 340px; overflow-y: auto; background: var(--panel)">
    <component :is="panel" v-for="(panel, index) in workspaces.active?.panels" :key="`${workspaces.active?.id}${index}`" />
  </aside>
</template>
