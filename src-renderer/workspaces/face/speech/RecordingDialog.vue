<script setup lang="ts">
import { ref } from 'vue';
import ModalDialog from '../../../controls/ModalDialog.vue';
import PushButton from '../../../controls/PushButton.vue';

defineProps<{ fileName: string }>();
const emit = defineEmits<{ close: [text?: string] }>();
const text = ref('');
</script>

<template>
  <ModalDialog
    :title="`What is said in ${fileName}?`"
    message="Type its words in English, with a comma wherever the speaker pauses."
    @close="emit('close')"
  >
    <textarea v-model="text" class="field" aria-label="Its words" rows="5" />
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Find the timings" primary :disabled="!text.trim()" @click="emit('close', text)" />
    </template>
  </ModalDialog>
</template>

<style scoped>
textarea {
  width: 100%;
  height: auto;
  padding: 8px;
  border: none;
  color: inherit;
  font: inherit;
  resize: vertical;
}
</style>
