<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { shallowRef } from 'vue';
import type { Recovery } from '../../src-core/host/contract';
import ModalDialog from '../controls/ModalDialog.vue';
import PushButton from '../controls/PushButton.vue';
import { host } from '../host/connection';
import { ask } from '../shell/dialogs/ask';
import FileList from './FileList.vue';

const props = defineProps<{ recoveries: Recovery[] }>();
const emit = defineEmits<{ close: [recovery?: Recovery] }>();
const remaining = shallowRef(props.recoveries);

async function discard(recovery: Recovery): Promise<void> {
  if (
    !(await ask(`Discard the unsaved work on “${recovery.name}”?`, 'It cannot be brought back.', ['Discard']))
  )
    return;
  await host.discardRecovery(recovery.id);
  remaining.value = remaining.value.filter((each) => each !== recovery);
  if (!remaining.value.length) emit('close');
}
</script>

<template>
  <ModalDialog
    title="Recover unsaved work"
    message="Galatea closed before these changes were saved. They are kept until you recover or discard them."
    :width="500"
    @close="emit('close')"
  >
    <FileList
      v-slot="{ entry }"
      :entries="remaining"
      :time-of="(entry) => entry.time"
      @pick="emit('close', $event)"
    >
      <PushButton icon-only label="Discard" :icon="Trash2" @click="discard(entry)" />
    </FileList>
    <template #buttons>
      <PushButton label="Later" @click="emit('close')" />
      <PushButton
        :label="remaining.length > 1 ? 'Recover the newest' : 'Recover'"
        primary
        @click="emit('close', remaining[0])"
      />
    </template>
  </ModalDialog>
</template>
