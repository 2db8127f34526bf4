<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import type { FileEntry } from '../../src-core/host/contract';
import ModalDialog from '../controls/ModalDialog.vue';
import PushButton from '../controls/PushButton.vue';
import FileList from './FileList.vue';

defineProps<{ folder: string; projects: FileEntry[] }>();
const emit = defineEmits<{ close: [choice?: FileEntry | 'browse'] }>();
</script>

<template>
  <ModalDialog title="Open a project" :message="`In ${folder}`" :width="500" @close="emit('close')">
    <FileList :entries="projects" :time-of="(entry) => entry.modified" @pick="emit('close', $event)" />
    <template #buttons>
      <PushButton
        label="Browse…"
        :icon="FolderOpen"
        style="margin-right: auto"
        @click="emit('close', 'browse')"
      />
      <PushButton label="Cancel" @click="emit('close')" />
    </template>
  </ModalDialog>
</template>
