<script setup lang="ts">
import { TooltipProvider } from 'reka-ui';
import SideBar from './SideBar.vue';
import StatusBar from './StatusBar.vue';
import ToolRail from './ToolRail.vue';
import TopBar from './TopBar.vue';
import ViewportArea from './ViewportArea.vue';
</script>

<template>
  <TooltipProvider :delay-duration="500" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="window">
      <TopBar />
      <div class="middle">
        <ToolRail />
        <ViewportArea />
        <SideBar />
      </div>
      <StatusBar />
    </div>
  </TooltipProvider>
</template>

<style scoped>
.window {
  display: flex;
  flex-direction: column;
  height: 100%;
}

.middle {
  display: flex;
  flex: 1;
  min-height: 0;
}
</style>
