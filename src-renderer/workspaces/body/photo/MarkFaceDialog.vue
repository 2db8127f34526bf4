<script setup lang="ts">
import { computed, shallowRef, toRef } from 'vue';
import type { Pixel } from '../../../../src-core/photo/pictures';
import ModalDialog from '../../../controls/ModalDialog.vue';
import PushButton from '../../../controls/PushButton.vue';
import { usePictureAddress } from './state';

const props = defineProps<{ name: string; picture: Uint8Array }>();
const emit = defineEmits<{ close: [marks?: Pixel[]] }>();

const address = usePictureAddress(toRef(props, 'picture'));
const marks = shallowRef<Pixel[]>([]);
const steps = ['Click one eye.', 'Click the other eye.', 'Click the middle of the mouth.'];
const complete = computed(() => marks.value.length === steps.length);

function mark({ currentTarget, clientX, clientY }: MouseEvent): void {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  marks.value = [
    ...(complete.value ? [] : marks.value),
    [(clientX - left) / width, (clientY - top) / height],
  ];
}
</script>

<template>
  <ModalDialog
    :title="`No face was found in ${name}`"
    message="A sharp picture from the front works best. If this one does show a face, you can place its landmarks by hand."
    :width="460"
    @close="emit('close')"
  >
    <svg viewBox="0 0 1 1" role="img" aria-label="Picture to mark" @click="mark">
      <image :href="address" width="1" height="1" />
      <circle v-for="([x, y], index) in marks" :key="index" :cx="x" :cy="y" r="0.009" />
    </svg>
    <p role="status">{{ steps[marks.length] ?? 'Click again to start over.' }}</p>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton label="Place landmarks" primary :disabled="!complete" @click="emit('close', marks)" />
    </template>
  </ModalDialog>
</template>

<style scoped>
svg {
  display: block;
  flex: none;
  width: min(100%, 48vh);
  margin: 10px auto 0;
  border-radius: var(--radius);
  cursor: crosshair;
}

circle {
  fill: #ffd466;
  stroke: #3a2c0a;
  stroke-width: 0.003;
}

p {
  margin: 8px 0 0;
  text-align: center;
}
</style>
