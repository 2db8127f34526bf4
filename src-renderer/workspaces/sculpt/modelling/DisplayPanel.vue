<script setup lang="ts">
import HoverTip from '../../../controls/HoverTip.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useSettings } from '../../../stores/settings';
import { matcaps, paintMatcap } from '../../../viewport/matcaps';
import { display } from './display';

const settings = useSettings();
const SIDE = 64;

const balls = Object.entries(matcaps).map(([name, matcap]) => {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  canvas
    .getContext('2d', { willReadFrequently: true })!
    .putImageData(new ImageData(paintMatcap(matcap, SIDE), SIDE), 0, 0);
  return { name, label: matcap.label, picture: canvas.toDataURL() };
});

const shadings = [
  { value: 'automatic', label: 'Flat if coarse' },
  { value: 'smooth', label: 'Smooth' },
  { value: 'flat', label: 'Flat' },
] as const;
</script>

<template>
  <PanelSection title="Display">
    <div class="matcaps" role="group" aria-label="Matcap">
      <HoverTip v-for="{ name, label, picture } in balls" :key="name" :label side="top">
        <button
          type="button"
          :aria-label="label"
          :aria-pressed="name === settings.matcap"
          @click="settings.matcap = name"
        >
          <img :src="picture" alt="" />
        </button>
      </HoverTip>
    </div>
    <SelectField v-model="display.shading" label="Shading" :options="shadings" />
    <SwitchField v-model="display.wireframe" label="Wireframe" />
  </PanelSection>
</template>

<style scoped>
.matcaps {
  display: flex;
  justify-content: space-between;
  margin-bottom: 4px;
}

button {
  padding: 2px;
  border: 1.5px solid transparent;
  border-radius: 50%;
}

button[aria-pressed='true'] {
  border-color: var(--accent);
}

/* A matcap's rows run upwards. */
img {
  display: block;
  width: 30px;
  border-radius: 50%;
  transform: scaleY(-1);
}
</style>
