<script setup lang="ts">
import { tissues, type Tissue } from '../../../src-core/metaballs/design';
import { inWords } from '../../../src-core/wording';
import { tissueColours } from './looks';

defineProps<{ label: string; pressed: readonly Tissue[] }>();
defineEmits<{ pick: [tissue: Tissue] }>();
</script>

<template>
  <div class="tissues" role="group" :aria-label="label">
    <button
      v-for="tissue in tissues"
      :key="tissue"
      type="button"
      :aria-pressed="pressed.includes(tissue)"
      @click="$emit('pick', tissue)"
    >
      <i :style="{ background: tissueColours[tissue] }" />{{ inWords(tissue) }}
    </button>
  </div>
</template>

<style scoped>
.tissues {
  display: flex;
  flex: 1;
  gap: 2px;
}

button {
  display: flex;
  flex: 1 1 auto;
  align-items: center;
  justify-content: center;
  gap: 5px;
  height: var(--control-height);
  padding: 0 6px;
  border-radius: var(--radius);
  color: var(--text-faint);
}

button:hover {
  background: var(--hover);
}

button[aria-pressed='true'] {
  background: var(--field);
  color: var(--text);
}

i {
  width: 8px;
  height: 8px;
  border-radius: 50%;
  box-shadow: 0 0 0 1px var(--line-strong);
}

[aria-pressed='false'] i {
  opacity: 0.35;
}
</style>
