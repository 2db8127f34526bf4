<script setup lang="ts">
import { FileOutput, LayoutPanelTop, Printer } from '@lucide/vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { usePatternEditor } from '../editor';
import { exportPattern } from './files';

const editor = usePatternEditor();
</script>

<template>
  <PanelSection v-if="editor.pieces.length" title="Cutting room">
    <div class="row">
      <PushButton
        label="Print"
        :icon="Printer"
        shortcut="Mod+P"
        help="At full size, tiled or on one sheet."
        @click="exportPattern('pdf')"
      />
      <PushButton
        label="Marker"
        :icon="LayoutPanelTop"
        help="Lays the pieces on cloth, and gives the length needed."
        @click="exportPattern('marker')"
      />
      <PushButton
        label="Export"
        :icon="FileOutput"
        help="DXF, SVG, HPGL, GarmentCode or a measurement sheet."
        @click="exportPattern('dxf')"
      />
    </div>
  </PanelSection>
</template>
