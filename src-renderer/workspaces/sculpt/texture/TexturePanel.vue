<script setup lang="ts">
import { Download, ImagePlus, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { blankPaint } from '../../../../src-core/texture/canvas';
import {
  changeTexture,
  PAINT_SIZES,
  USUAL_PAINT_SIZE,
  type SurfaceTexture,
} from '../../../../src-core/texture/texture';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { pickAndImport } from '../../../project/browser-files';
import { useDocument } from '../../../stores/document';
import { useBrushOptions } from '../brush-options';
import { useSubject } from '../subject';
import { exportSubjectTexture, textureImporter } from './files';

const [document, options, subject] = [useDocument(), useBrushOptions(), useSubject()];
const owner = computed(() => subject.mesh ?? (subject.recipe && subject.character));
const texture = computed(() => owner.value?.texture);
const sizes = PAINT_SIZES.map((value) => ({ value, label: `${value} × ${value}` }));

const change = (label: string, parts: SurfaceTexture): void =>
  document.execute(changeTexture(label, owner.value!.id, parts));
</script>

<template>
  <PanelSection v-if="owner && options.brush === 'paint'" :title="subject.mesh ? 'Texture' : 'Skin texture'">
    <p v-if="subject.mesh && !subject.mesh.mesh.uvs" class="note">
      This mesh has no UVs, so the brush colours its vertices. Unwrap it to paint finer than they are.
    </p>
    <template v-else>
      <FieldRow
        label="Picture"
        help="A PNG or JPEG file on the UVs. The figure’s are MakeHuman’s, so its skins fit."
      >
        <template v-if="texture?.image">
          <span class="clipped value">{{ texture.image.name }}</span>
          <PushButton
            icon-only
            label="Remove picture"
            :icon="Trash2"
            @click="change('Remove picture', { image: undefined })"
          />
        </template>
        <PushButton
          v-else
          class="value"
          label="Load…"
          :icon="ImagePlus"
          @click="pickAndImport(textureImporter)"
        />
      </FieldRow>
      <FieldRow
        v-if="texture?.paint"
        label="Paint"
        help="It lies over the picture, and erasing uncovers that again."
      >
        <span class="value">{{ texture.paint.size }} × {{ texture.paint.size }}</span>
        <PushButton
          icon-only
          label="Remove paint"
          :icon="Trash2"
          @click="change('Remove paint', { paint: undefined })"
        />
      </FieldRow>
      <SelectField
        v-else
        label="Paint"
        help="The size of the layer that the brush paints into."
        :placeholder="
          subject.mesh && !texture ? 'On the vertices' : `${USUAL_PAINT_SIZE} × ${USUAL_PAINT_SIZE}`
        "
        :model-value="0"
        :options="sizes"
        @update:model-value="change('Add paint layer', { paint: blankPaint($event) })"
      />
      <PushButton
        v-if="texture || !subject.mesh"
        label="Export as PNG"
        :icon="Download"
        @click="exportSubjectTexture"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.value,
:deep(.value) {
  flex: 1;
}
</style>
