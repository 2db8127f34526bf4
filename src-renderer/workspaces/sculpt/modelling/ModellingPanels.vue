<script setup lang="ts">
import PanelSection from '../../../controls/PanelSection.vue';
import { copyFigureAction } from '../actions';
import ActionButton from '../../../shell/ActionButton.vue';
import DisplayPanel from './DisplayPanel.vue';
import EditPanel from './EditPanel.vue';
import { useEditor } from './editor';
import { WHY_NOT_ON_A_FIGURE } from './jobs';
import MeshPanel from './MeshPanel.vue';
import ObjectPanel from './ObjectPanel.vue';

const editor = useEditor();
</script>

<template>
  <template v-if="editor.object">
    <EditPanel v-if="editor.mesh" />
    <MeshPanel :key="editor.object.id" :object="editor.object" />
    <ObjectPanel :object="editor.object" />
  </template>
  <PanelSection v-else-if="editor.open" title="Polygon tools">
    <p class="note">{{ WHY_NOT_ON_A_FIGURE }}</p>
    <ActionButton :action="copyFigureAction" />
    <p class="note">Or start from a shape or a file, under Add ▸ Mesh.</p>
  </PanelSection>
  <DisplayPanel />
</template>
