<script setup lang="ts">
import PushButton from '../controls/PushButton.vue';
import { isEnabled, runAction } from './actions';
import type { Action } from './workspace';

defineProps<{ action: Action; help?: string }>();
</script>

<template>
  <PushButton
    :label="action.label"
    :shortcut="action.shortcut"
    :help
    :disabled="!isEnabled(action)"
    @click="runAction(action)"
  />
</template>
