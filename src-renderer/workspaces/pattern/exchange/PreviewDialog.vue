<script setup lang="ts">
import ModalDialog from '../../../controls/ModalDialog.vue';
import PushButton from '../../../controls/PushButton.vue';

defineProps<{
  title: string;
  verb: string;
  ready: boolean;
  busy: boolean;
  summary?: string;
  fault?: string;
  warnings: string[];
}>();
const emit = defineEmits<{ close: []; confirm: [] }>();
</script>

<template>
  <ModalDialog :title :width="860" @close="emit('close')">
    <div class="halves">
      <div class="choices">
        <slot />
        <p v-if="fault" class="note error" role="alert">{{ fault }}</p>
        <p v-for="warning in warnings" :key="warning" class="note warning" role="alert">{{ warning }}</p>
        <slot name="remedy" />
      </div>
      <figure aria-label="Preview" :aria-busy="busy">
        <div class="picture"><slot name="preview" /></div>
        <figcaption>{{ summary }}</figcaption>
      </figure>
    </div>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton :label="verb" primary :disabled="!ready" @click="emit('confirm')" />
    </template>
  </ModalDialog>
</template>

<style scoped>
.halves {
  display: flex;
  gap: 18px;
  height: 420px;
  min-height: 0;
}

.choices {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 6px;
  width: 290px;
  overflow-y: auto;
}

.choices > :deep(*) {
  flex: none;
}

figure {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 8px;
  min-width: 0;
  margin: 0;
}

.picture {
  flex: 1;
  min-height: 0;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--chrome);
}

.picture > :deep(svg) {
  display: block;
}

[aria-busy='true'] .picture {
  opacity: 0.6;
}

figcaption {
  min-height: 1.4em;
  color: var(--text-soft);
  text-align: center;
}

.note.warning {
  color: var(--warning);
}

.note.error {
  color: var(--error);
}
</style>
