<script setup lang="ts">
import ModalDialog from '../../controls/ModalDialog.vue';
import PushButton from '../../controls/PushButton.vue';

defineProps<{ title: string; message: string; answers: readonly string[] }>();
const emit = defineEmits<{ close: [answer?: string] }>();
</script>

<template>
  <ModalDialog :title :message @close="emit('close')">
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton
        v-for="answer in answers.toReversed()"
        :key="answer"
        :label="answer"
        :primary="answer === answers[0]"
        @click="emit('close', answer)"
      />
    </template>
  </ModalDialog>
</template>
