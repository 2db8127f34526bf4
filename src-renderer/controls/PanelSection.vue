<script lang="ts">
import { reactive } from 'vue';

/** By title, so that a section stays as it was left when its tab or selection comes back. */
const opened = reactive(new Map<string, boolean>());
</script>

<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { computed } from 'vue';

const props = defineProps<{ title: string; collapsed?: boolean }>();
const open = computed(() => opened.get(props.title) ?? !props.collapsed);
</script>

<template>
  <section class="section" :aria-label="title">
    <header>
      <button type="button" class="title" :aria-expanded="open" @click="opened.set(title, !open)">
        <ChevronRight :size="13" />
        <span class="clipped">{{ title }}</span>
      </button>
      <slot name="actions" />
    </header>
    <div v-if="open" class="content"><slot /></div>
  </section>
</template>

<style scoped>
.section {
  border-bottom: 1px solid var(--line);
}

header {
  display: flex;
  align-items: center;
  padding-right: 8px;
}

.title {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 5px;
  min-width: 0;
  height: 34px;
  padding-left: 9px;
  font-weight: 600;
}

.title svg {
  color: var(--text-faint);
  transition: rotate 0.12s;
}

.title[aria-expanded='true'] svg {
  rotate: 90deg;
}

.content {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 0 12px 12px;
}
</style>
