<script setup lang="ts">
import PivotMark from '../devices/PivotMark.vue';
import ForceBar from '../haptics/ForceBar.vue';
import StylusOverlay from '../haptics/StylusOverlay.vue';
import { useWorkspaces } from '../stores/workspaces';
import FileDrop from './FileDrop.vue';
import ViewportPanel from '../viewport/ViewportPanel.vue';
import NoticeList from './NoticeList.vue';

const workspaces = useWorkspaces();
</script>

<template>
  <main class="viewport-area">
    <ViewportPanel />
    <StylusOverlay />
    <ForceBar />
    <component :is="workspaces.active.overlay" v-if="workspaces.active?.overlay" />
    <PivotMark />
    <NoticeList />
    <FileDrop />
  </main>
</template>

<style scoped>
.viewport-area {
  container: viewport / inline-size;
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: hidden;
  border-radius: 9px;
  background: var(--viewport);
}
</style>
