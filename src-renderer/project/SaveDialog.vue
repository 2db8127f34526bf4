<script setup lang="ts">
import { ref } from 'vue';
import type { FileEntry } from '../../src-core/host/contract';
import { InputError } from '../../src-core/input-error';
import ModalDialog from '../controls/ModalDialog.vue';
import PushButton from '../controls/PushButton.vue';
import { host } from '../host/connection';

const props = defineProps<{ folder: string; name: string }>();
const emit = defineEmits<{ close: [file?: FileEntry] }>();

const typed = ref(props.name);
const fault = ref('');

async function submit(): Promise<void> {
  if (!typed.value.trim()) return;
  try {
    emit('close', await host.nameProject(typed.value));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fault.value = error.reason;
  }
}
</script>

<template>
  <ModalDialog title="Save the project" :message="`In ${folder}`" @close="emit('close')">
    <input
      v-model="typed"
      class="field"
      aria-label="Name"
      maxlength="120"
      @input="fault = ''"
      @keydown.enter.prevent="submit"
    />
    <p v-if="fault" role="alert" class="fault">{{ fault }}</p>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Save" primary :disabled="!typed.trim()" @click="submit" />
    </template>
  </ModalDialog>
</template>

<style scoped>
.dialog > .fault {
  color: var(--error);
}

.fault::first-letter {
  text-transform: uppercase;
}
</style>
