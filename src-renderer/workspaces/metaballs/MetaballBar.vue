<script setup lang="ts">
import { FlipHorizontal2 } from '@lucide/vue';
import { tissues, type Tissue } from '../../../src-core/metaballs/design';
import PushButton from '../../controls/PushButton.vue';
import { useWorkspaces } from '../../stores/workspaces';
import { useMetaballTab, viewLabels } from './state';
import TissuePicker from './TissuePicker.vue';

const [tab, workspaces] = [useMetaballTab(), useWorkspaces()];

function toggle(tissue: Tissue): void {
  const hidden = tab.hiddenTissues;
  tab.hiddenTissues = hidden.includes(tissue)
    ? hidden.filter((each) => each !== tissue)
    : [...hidden, tissue];
}
</script>

<template>
  <div class="bar">
    <div class="floating" role="toolbar" aria-label="What is shown">
      <PushButton
        v-for="(label, view) in viewLabels"
        :key="view"
        :label
        shortcut="Z"
        :pressed="tab.view === view"
        @click="tab.view = view"
      />
    </div>
    <div class="floating">
      <PushButton
        label="Edit both sides"
        help="Whatever is added, changed or deleted on one side is on the other too."
        shortcut="Shift+X"
        :icon="FlipHorizontal2"
        icon-only
        :pressed="tab.mirror"
        @click="tab.mirror = !tab.mirror"
      />
      <template v-if="workspaces.tool?.id === 'add'">
        <span class="note">Add</span>
        <TissuePicker label="Tissue to add" :pressed="[tab.tissue]" @pick="tab.tissue = $event" />
      </template>
      <template v-else>
        <span class="note">Show</span>
        <TissuePicker
          label="Shown tissues"
          :pressed="tissues.filter((each) => !tab.hiddenTissues.includes(each))"
          @pick="toggle"
        />
      </template>
    </div>
  </div>
</template>

<style scoped>
.bar {
  position: absolute;
  top: 8px;
  left: 8px;
  display: flex;
  flex-direction: column;
  align-items: start;
  gap: 4px;
  pointer-events: none;
}

.floating {
  display: flex;
  align-items: center;
  gap: 2px;
  padding: 2px;
  box-shadow: none;
  pointer-events: auto;
}

.note {
  padding: 0 4px 0 8px;
}
</style>
