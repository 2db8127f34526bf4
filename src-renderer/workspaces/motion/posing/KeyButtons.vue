<script setup lang="ts">
import { CircleDot } from '@lucide/vue';
import PushButton from '../../../controls/PushButton.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { poseActions } from './actions';
import { usePosing } from './state';

const posing = usePosing();
</script>

<template>
  <PushButton
    label="Auto-key"
    help="Every change of the pose sets keys at the playhead."
    :icon="CircleDot"
    icon-only
    :pressed="posing.autoKey"
    @click="poseActions.autoKey.run()"
  />
  <ActionButton :action="poseActions.insertKey" :icon="poseActions.insertKey.icon" icon-only />
  <ActionButton :action="poseActions.deleteKey" :icon="poseActions.deleteKey.icon" icon-only />
</template>
