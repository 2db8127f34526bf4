<script setup lang="ts">
import { computed } from 'vue';
import { useWorkspaces } from '../../stores/workspaces';
import PosePanel from '../body/PosePanel.vue';
import DesignPanel from './DesignPanel.vue';
import JointPanel from './JointPanel.vue';
import MetaballPanel from './MetaballPanel.vue';
import MorphPanel from './MorphPanel.vue';
import PartsPanel from './PartsPanel.vue';
import ScalingsPanel from './ScalingsPanel.vue';
import { useMetaballTab } from './state';

const [tab, workspaces] = [useMetaballTab(), useWorkspaces()];
const posing = computed(() => workspaces.tool?.id === 'pose');
</script>

<template>
  <template v-if="tab.design">
    <PosePanel v-if="posing" />
    <PartsPanel v-else :design="tab.design" />
    <JointPanel v-if="tab.onSkeleton && tab.joint" :joint="tab.joint" :design="tab.design" />
    <MetaballPanel
      v-else-if="!tab.onSkeleton && !posing && tab.metaball"
      :metaball="tab.metaball"
      :design="tab.design"
    />
    <ScalingsPanel :design="tab.design" />
    <MorphPanel :recipe="tab.recipe!" />
  </template>
  <DesignPanel />
</template>
