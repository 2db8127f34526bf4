<script setup lang="ts">
import { Check, Copy } from '@lucide/vue';
import { useClipboard } from '@vueuse/core';
import type { Advice } from '../../src-core/devices/contract';
import PushButton from '../controls/PushButton.vue';

defineProps<{ advice: Advice }>();
const { copy, copied } = useClipboard({ legacy: true });
</script>

<template>
  <div class="advice" role="note">
    <p>{{ advice.text }}</p>
    <template v-if="advice.commands">
      <pre>{{ advice.commands }}</pre>
      <PushButton
        :label="copied ? 'Copied' : 'Copy the commands'"
        :icon="copied ? Check : Copy"
        @click="copy(advice.commands)"
      />
    </template>
  </div>
</template>

<style scoped>
.advice {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding-left: 9px;
  border-left: 2px solid var(--warning);
  color: var(--text-soft);
  font-size: 12px;
  overflow-wrap: anywhere;
  user-select: text;
}

p,
pre {
  margin: 0;
}

pre {
  padding: 6px 8px;
  border-radius: var(--radius);
  background: var(--chrome);
  font-size: 10.5px;
  white-space: pre-wrap;
}
</style>
