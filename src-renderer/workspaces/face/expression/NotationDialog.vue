<script setup lang="ts">
import { ref, useTemplateRef } from 'vue';
import { TextError } from '../../../../src-core/face/names';
import { writeSnapshots } from '../../../../src-core/face/notation';
import ModalDialog from '../../../controls/ModalDialog.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useSnapshots } from './state';

const emit = defineEmits<{ close: [] }>();
const snapshots = useSnapshots();
const text = ref(writeSnapshots([snapshots.current]));
const fault = ref<string>();
const field = useTemplateRef('field');

function keep(): void {
  try {
    snapshots.read(text.value, 'The text');
    emit('close');
  } catch (error) {
    if (!(error instanceof TextError)) throw error;
    const { line, column } = error.at;
    fault.value = `Line ${line}, column ${column}: ${error.reason}`;
    const caret = text.value.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    field.value?.focus();
    field.value?.setSelectionRange(caret, caret + text.value.slice(caret).search(/[\s\]]|$/));
  }
}
</script>

<template>
  <ModalDialog
    title="Snapshots as text"
    message="Copy this face, change it, or paste any number of expressions and phonemes."
    :width="520"
    @close="emit('close')"
  >
    <textarea ref="field" v-model="text" class="field" aria-label="Snapshots" rows="14" spellcheck="false" />
    <p v-if="fault" role="alert">{{ fault }}</p>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Keep" primary @click="keep" />
    </template>
  </ModalDialog>
</template>

<style scoped>
textarea {
  width: 100%;
  height: auto;
  padding: 8px;
  font-family: ui-monospace, monospace;
  line-height: 1.5;
  resize: vertical;
}

[role='alert'] {
  color: var(--error);
}
</style>
