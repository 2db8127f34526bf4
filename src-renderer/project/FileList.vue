<script setup lang="ts" generic="Entry extends { id: string; name: string }">
import { FileBox } from '@lucide/vue';

defineProps<{ entries: Entry[]; timeOf: (entry: Entry) => number | undefined }>();
const emit = defineEmits<{ pick: [entry: Entry] }>();

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
</script>

<template>
  <ul>
    <li v-for="entry in entries" :key="entry.id">
      <button type="button" class="menu-item" data-first @click="emit('pick', entry)">
        <span class="menu-icon"><FileBox :size="15" /></span>
        <span class="clipped">{{ entry.name }}</span>
        <span class="menu-end">{{ dates.format(timeOf(entry)) }}</span>
      </button>
      <slot :entry />
    </li>
  </ul>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 4px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 9px;
}

li {
  display: flex;
  align-items: center;
}

.menu-item {
  flex: 1;
  min-width: 0;
  height: 32px;
  white-space: nowrap;
}

.menu-item:hover,
.menu-item:focus {
  background: var(--accent-soft);
}
</style>
