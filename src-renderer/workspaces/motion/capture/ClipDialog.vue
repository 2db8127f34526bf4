<script setup lang="ts">
import { ref } from 'vue';
import type { ImportedMotion } from '../../../../src-core/formats/motion/motion-file';
import { capturedFrames } from '../../../../src-core/motion/capture/captured';
import ModalDialog from '../../../controls/ModalDialog.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';

const props = defineProps<{ fileName: string; clips: ImportedMotion['clips'] }>();
const emit = defineEmits<{ close: [index?: number] }>();
const chosen = ref(0);
const options = props.clips.map(({ name, capture: { motion } }, value) => ({
  value,
  label: name,
  detail: `${((capturedFrames(motion) - 1) * motion.frameTime).toFixed(1)} s`,
}));
</script>

<template>
  <ModalDialog :title="`Import “${fileName}”`" @close="emit('close')">
    <SelectField v-model="chosen" label="Animation" :options />
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Import" primary @click="emit('close', chosen)" />
    </template>
  </ModalDialog>
</template>
