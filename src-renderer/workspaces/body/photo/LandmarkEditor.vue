<script setup lang="ts">
import { X } from '@lucide/vue';
import { ref } from 'vue';
import type { Feature } from '../../../../src-core/photo/landmarks';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import LandmarkPicture from './LandmarkPicture.vue';
import { usePhoto } from './state';

const state = usePhoto();
const picture = ref<InstanceType<typeof LandmarkPicture>>();
const closeUps: Record<string, Feature[]> = {
  Face: ['outline'],
  Eyes: ['rightEye', 'leftEye', 'rightBrow', 'leftBrow'],
  Nose: ['bridge', 'nose'],
  Mouth: ['lips'],
};
</script>

<template>
  <section
    v-if="state.photo && state.editing"
    class="floating editor"
    aria-label="Landmarks"
    @pointerdown.stop
  >
    <header>
      <PushButton v-for="(shown, label) in closeUps" :key="label" :label @click="picture?.frame(shown)" />
      <PushButton class="close" label="Close landmarks" :icon="X" icon-only @click="state.editing = false" />
    </header>
    <LandmarkPicture ref="picture" :key="state.address" :photo="state.photo" />
    <SwitchField v-model="state.neighboursFollow" label="Neighbours follow" />
    <p class="note">Drag a point. The wheel zooms.</p>
  </section>
</template>

<style scoped>
.editor {
  position: absolute;
  bottom: 10px;
  right: 10px;
  display: grid;
  gap: 6px;
  width: clamp(250px, 33%, 50vh);
  padding: 8px;
  pointer-events: auto;
  --label-width: 130px;
}

header {
  display: flex;
  gap: 3px;
}

.close {
  margin-left: auto;
}

p {
  margin: 0;
}
</style>
