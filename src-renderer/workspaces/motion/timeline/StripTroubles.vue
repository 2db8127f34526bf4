<script setup lang="ts">
import { computed } from 'vue';
import { useMotionTab } from '../state';

const tab = useMotionTab();
const report = computed(() => tab.strip && tab.animation?.strips[tab.strip.id]);
</script>

<template>
  <div v-if="report?.fault || report?.warnings.length" class="troubles" role="alert">
    <p v-if="report.fault" class="fault">{{ report.fault }}</p>
    <p v-for="warning in report.warnings" :key="warning">{{ warning }}</p>
  </div>
</template>

<style scoped>
.troubles {
  display: grid;
  gap: 4px;
  padding: 10px 12px;
  border-bottom: 1px solid var(--line);
  color: var(--warning);
}

.fault {
  color: var(--error);
}
</style>
