<script setup lang="ts">
import PushButton from '../../../controls/PushButton.vue';
import { isEnabled, runAction } from '../../../shell/actions';
import type { Action } from '../../../shell/workspace';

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
