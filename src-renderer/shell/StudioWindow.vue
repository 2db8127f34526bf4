<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { TooltipProvider } from 'reka-ui';
import DevicesPanel from '../devices/DevicesPanel.vue';
import { useDevices } from '../devices/store';
import { useDialogs } from '../stores/dialogs';
import { useWorkspaces } from '../stores/workspaces';
import { handleKey, notePointer } from './keyboard';
import SideBar from './SideBar.vue';
import StatusBar from './StatusBar.vue';
import ToolRail from './ToolRail.vue';
import TopBar from './TopBar.vue';
import ViewportArea from './ViewportArea.vue';

const devices = useDevices();
const dialogs = useDialogs();
const workspaces = useWorkspaces();
useEventListener('keydown', handleKey);
useEventListener('pointerdown', notePointer, { capture: true });
</script>

<template>
  <TooltipProvider :delay-duration="500" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="window">
      <TopBar />
      <div class="middle">
        <ToolRail />
        <div class="views">
          <ViewportArea />
          <component :is="workspaces.active.pane" v-if="workspaces.active?.pane" />
        </div>
        <DevicesPanel v-if="devices.panelOpen" />
        <SideBar />
      </div>
      <StatusBar />
    </div>
    <component
      :is="dialog.component"
      v-for="dialog in dialogs.stack"
      :key="dialog.id"
      v-bind="dialog.props"
      @close="dialog.close"
    />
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

.views {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}

.views > :first-child {
  min-height: 0;
}
</style>
