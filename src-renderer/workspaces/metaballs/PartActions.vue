<script setup lang="ts">
import PushButton from '../../controls/PushButton.vue';
import { runAction } from '../../shell/actions';
import type { Action } from '../../shell/workspace';

defineProps<{ actions: Action[] }>();
</script>

<template>
  <PushButton
    v-for="action in actions"
    :key="action.label"
    :label="action.label"
    :icon="action.icon"
    :shortcut="action.shortcut"
    icon-only
    @click="runAction(action)"
  />
</template>
