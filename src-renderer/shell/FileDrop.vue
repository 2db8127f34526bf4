<script setup lang="ts">
import { FileDown } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { ref } from 'vue';
import { readPicked } from '../project/browser-files';
import { importers, importFile } from '../project/importing';
import { useNotices } from '../stores/notices';

/** Entering a child comes before leaving its parent, so the count reaches zero only outside the window. */
const depth = ref(0);
const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

useEventListener('dragenter', (event) => carriesFiles(event) && depth.value++);
useEventListener('dragleave', () => (depth.value = Math.max(0, depth.value - 1)));
useEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
useEventListener('drop', async (event) => {
  depth.value = 0;
  if (!carriesFiles(event)) return;
  event.preventDefault();
  for (const file of [...event.dataTransfer!.files])
    await readPicked(file).then(importFile).catch(useNotices().report);
});
</script>

<template>
  <div v-if="depth" class="drop">
    <div class="floating card">
      <FileDown :size="26" />
      <strong>Drop to open or add</strong>
      <span class="note">{{ ['Project', ...importers().map(({ label }) => label)].join(' · ') }}</span>
    </div>
  </div>
</template>

<style scoped>
.drop {
  position: absolute;
  inset: 0;
  z-index: 15;
  display: grid;
  place-items: center;
  border: 2px solid var(--accent);
  border-radius: inherit;
  background: var(--accent-soft);
  pointer-events: none;
}

.card {
  display: grid;
  justify-items: center;
  gap: 4px;
  padding: 22px 30px;
}

svg {
  margin-bottom: 4px;
  color: var(--accent);
}
</style>
