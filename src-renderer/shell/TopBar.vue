<script setup lang="ts">
import { useWorkspaces } from '../stores/workspaces';
const workspaces = useWorkspaces();
</script>

<template>
  <header role="menubar" style="height: 42px; display: flex; gap: 20px; justify-content: center">
    <button v-for="each in workspaces.all" :key="each.id" role="tab" @click="workspaces.open(each.id)">
      {{ each.label }}
    </button>
  </header>
</template>
