<script setup lang="ts">
import { computed } from 'vue';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import { useEditor } from './editor';
import ReferencePanel from './ReferencePanel.vue';
import ShapePanel from './ShapePanel.vue';

/** What was just added or chosen, which goes above the tools' panels. */
const [document, editor, selection] = [useDocument(), useEditor(), useSelection()];
const reference = computed(() => document.scene.references.find(({ id }) => id === selection.current?.id));
</script>

<template>
  <ReferencePanel v-if="reference" :key="reference.id" :reference />
  <ShapePanel v-else-if="editor.object" :object="editor.object" />
</template>
