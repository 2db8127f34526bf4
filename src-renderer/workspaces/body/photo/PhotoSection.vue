<script setup lang="ts">
import { ImagePlus, ScanFace, Trash2 } from '@lucide/vue';
import { changePhoto, removePhoto } from '../../../../src-core/photo/commands';
import { photoParameters } from '../../../../src-core/photo/photo';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import { pickAndImport } from '../../../project/browser-files';
import { useDocument } from '../../../stores/document';
import { frameFace } from '../../../viewport/view-actions';
import { useBodyTab } from '../state';
import { photoImporter } from './files';
import { usePhoto } from './state';

const tab = useBodyTab();
const state = usePhoto();
const choose = (): Promise<void> => pickAndImport(photoImporter);
const remove = (): void => useDocument().execute(removePhoto(tab.id));

function toggleEditor(): void {
  state.editing = !state.editing;
  if (state.editing) frameFace();
}
</script>

<template>
  <PanelSection title="Photo">
    <template v-if="state.photo">
      <div class="portrait">
        <img :src="state.address" alt="" />
        <span class="clipped">{{ state.photo.name }}</span>
        <PushButton label="Replace photo" :icon="ImagePlus" icon-only @click="choose" />
        <PushButton label="Remove photo" :icon="Trash2" icon-only @click="remove" />
      </div>
      <ParameterSlider
        v-for="parameter in photoParameters"
        :key="parameter.name"
        :parameter
        :model-value="state.photo[parameter.name]"
        :command="
          (value) => changePhoto(`Change photo’s ${parameter.name}`, tab.id, { [parameter.name]: value })
        "
      />
      <PushButton label="Correct landmarks" :icon="ScanFace" :pressed="state.editing" @click="toggleEditor" />
    </template>
    <PushButton
      v-else
      label="Face from a portrait…"
      :icon="ImagePlus"
      help="Or drop a PNG or JPEG on the window. It never leaves this computer."
      @click="choose"
    />
  </PanelSection>
</template>

<style scoped>
.portrait {
  display: flex;
  align-items: center;
  gap: 6px;
}

img {
  width: 44px;
  height: 44px;
  border-radius: var(--radius);
}

span {
  flex: 1;
}
</style>
